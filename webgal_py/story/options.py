"""What the player has chosen on the options screen."""

from dataclasses import dataclass

# In the order of `$userData.optionData.language`.
LANGUAGES = ("zh_CN", "en", "ja", "fr", "de", "zh_TW", "pt_BR", "ko")
TEXT_SIZES = ("small", "medium", "large")


@dataclass(frozen=True, slots=True)
class Options:
    """Speeds, volumes and the opacity go from 0 to 100."""

    language: str = ""  # empty follows the game, else the system
    story_language: str = ""  # empty follows the interface, if the game has that language
    second_language: str = ""  # shown under the first
    text_speed: int = 50
    auto_speed: int = 50
    text_size: str = "medium"
    font: str = ""  # a family's name; empty is the first on offer
    box_opacity: int = 75
    main_volume: int = 100
    voice_volume: int = 100
    music_volume: int = 25  # WebGAL's games are mixed for this
    sound_volume: int = 100
    interface_volume: int = 50
    interrupts_voice: bool = False
    fullscreen: bool = False
    skips_unread: bool = False
    timed_choices: bool = True
    reduced_motion: bool = False
    high_contrast: bool = False
    bar_is_locked: bool = True
    save_page: int = 1

    @property
    def auto_pause(self) -> float:
        """How long auto mode waits once a line is over."""
        return 250.0 + 15 * (100 - self.auto_speed)
