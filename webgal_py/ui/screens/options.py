"""The options, over a text box that shows their effect."""

from collections.abc import Mapping, Sequence
from functools import partial

from webgal_py.stage.geometry import Rect
from webgal_py.story.cues import Speak
from webgal_py.story.options import LANGUAGES, TEXT_SIZES
from webgal_py.story.state import Dialogue, Origin
from webgal_py.story.translation.language_codes import nearest_language
from webgal_py.story.translation.language_names import name_of
from webgal_py.story.translation.languages import ORIGINAL
from webgal_py.story.translation.second_language import with_second
from webgal_py.ui import theme
from webgal_py.ui.box_layout import choice_area
from webgal_py.ui.screens.actions import Action
from webgal_py.ui.screens.page import Control
from webgal_py.ui.screens.tabs import TabPage, Tabs, grid
from webgal_py.ui.story.textbox import TextBox
from webgal_py.ui.words import words_of

_COLUMNS = (
    (
        *("language", "text_speed", "auto_speed", "text_size"),
        *("font", "box_opacity", "high_contrast", "timed_choices", "skips_unread"),
    ),
    (
        *("main_volume", "voice_volume", "music_volume", "sound_volume"),
        *("interface_volume", "interrupts_voice", "fullscreen", "reduced_motion"),
    ),
)
_STORY_LANGUAGES = ("story_language", "second_language")  # only for a game with translations
_VALUE_WIDTH, _SIZE, _STEP, _TALLEST_ROW = 580.0, 40.0, 5, 140.0
_IN_ORDER = {Action.UP: Action.PREVIOUS_CONTROL, Action.DOWN: Action.NEXT_CONTROL}


class OptionsPage(TabPage):
    def __init__(self, tabs: Tabs) -> None:
        super().__init__(tabs)
        ui = self.ui
        self._sample = TextBox(ui.library, ui.story_brush, ui.styling)
        self._type_sample()
        (first, *left), right = _COLUMNS
        self._columns: Sequence[Sequence[str]] = _COLUMNS
        if len(ui.game_languages) > 1:
            self._columns = ((first, *_STORY_LANGUAGES, *left[:-1]), (*right, left[-1]))

    @property
    def veil(self) -> theme.PanelStyle:
        return self.ui.pen.theme.thin_veil

    @property
    def moves_until(self) -> float:
        return max(super().moves_until, self._sample.moves_until)

    def next_change(self) -> float:
        """While a speed has the focus, the sample starts again when auto mode would go on."""
        if self.ui.options.reduced_motion or self.focus not in ("text_speed", "auto_speed"):
            return super().next_change()
        return max(self._typed_from, self._sample.typed_at) + self.ui.options.auto_pause + 500

    def update(self) -> bool:
        if is_due := self.ui.now >= self.next_change():
            self._type_sample()
        return is_due

    def content(self) -> list[Control]:
        controls = []
        bottom = choice_area(self.ui.pen.stage).bottom - (30 if self.is_upright else 0)
        room = self.room.grown(20)._replace(top=186, bottom=bottom)
        columns = grid(room, 1, 2, 30) if self.is_upright else grid(room, 2, 1, 60)
        rows = max(map(len, self._columns))
        for names, column in zip(self._columns, columns, strict=True):
            column = column._replace(bottom=min(column.bottom, column.top + _TALLEST_ROW * rows))
            for name, area in zip(names, grid(column, 1, rows, 8), strict=False):
                value = area._replace(left=area.right - _VALUE_WIDTH - 30, right=area.right - 30)
                controls.append(self._row(name, area, value))
        return controls

    def draw_content(self) -> None:
        self._sample.draw(self.ui.now)

    def act(self, action: Action) -> None:
        # Left and right are taken, so up and down lead through both columns.
        is_on_a_row = any(self.focus in names for names in self._columns)
        super().act(_IN_ORDER.get(action, action) if is_on_a_row else action)

    def close(self) -> None:
        self._sample.close()

    def _row(self, name: str, area: Rect, place: Rect) -> Control:
        value, choices = getattr(self.ui.options, name), self._choices(name)
        track = place._replace(left=place.left + 20, right=place.right - 120)

        def draw(glow: float) -> None:
            pen = self.ui.pen
            if glow:
                pen.panel(area, pen.theme.row, glow)
            label = area._replace(left=area.left + 30, right=place.left - 20)
            pen.write(self.ui.word(name), _SIZE, pen.theme.text, label, "left")
            if choices:
                self._draw_stepper(choices[self._current(name, choices)], place, glow)
            elif isinstance(value, bool):
                self._draw_switch(value, place)
            else:
                self._draw_slider(value, track, place)

        def adjust(step: int) -> None:
            if choices:
                values = list(choices)
                index = values.index(self._current(name, choices)) + step
                self._set(name, values[index % len(values)])
            elif isinstance(value, bool):
                self._set(name, step > 0)  # Not a toggle, or a held key would make it flicker.
            else:
                self._set(name, min(100, max(0, (round(value / _STEP) + step) * _STEP)))

        def click(x: float, y: float) -> None:
            if choices:
                adjust(-1 if place.left <= x < place.left + place.width / 3 else 1)
            else:
                self._set(name, min(100, max(0, round((x - track.left) / track.width * 100))))

        if isinstance(value, bool):
            return Control(name, area, draw, partial(self._set, name, not value), adjust)
        if choices:
            return Control(name, area, draw, partial(adjust, 1), adjust, click)
        grip = place._replace(left=place.left - 40)
        return Control(name, area, draw, None, adjust, click, grip)

    def _choices(self, name: str) -> Mapping[object, str]:
        word = self.ui.word
        if name == "language":
            return {language: words_of(language)["own-name"] for language in LANGUAGES}
        if name in _STORY_LANGUAGES:
            own = {"": word("off"), ORIGINAL: word("original")}
            known = self.ui.game_languages
            if name == "second_language":
                known = ["", *(each for each in known if each != self.ui.languages[0])]
            return {language: own.get(language) or name_of(language) for language in known}
        if name == "text_size":
            return {size: word(size) for size in TEXT_SIZES}
        if name == "font":
            return {family: family for family in self.ui.styling.fonts}
        return {False: word("read-text"), True: word("all-text")} if name == "skips_unread" else {}

    def _current(self, name: str, choices: Mapping[object, str]) -> object:
        shown = {"language": self.ui.language, **self._story_languages()}
        value = shown.get(name, getattr(self.ui.options, name))
        return value if value in choices else next(iter(choices))

    def _set(self, name: str, value: object) -> None:
        pinned = self._story_languages() if name in _STORY_LANGUAGES else {}
        if name == "story_language" and value == pinned["second_language"]:
            pinned["second_language"] = pinned[name]
        self.ui.change(**{**pinned, name: value})
        if name in ("language", "text_speed"):
            self._type_sample()

    def _story_languages(self) -> dict[str, str]:
        """Those that show, which may come from `--language` or from the interface's."""
        return dict(zip(_STORY_LANGUAGES, self.ui.languages, strict=True))

    def _type_sample(self) -> None:
        ui = self.ui
        shown = ui.languages if len(ui.game_languages) > 1 else ("", "")
        first, second = (nearest_language(each, LANGUAGES) for each in shown)
        words = words_of(first or ui.language)
        text = with_second(words["sample"], words_of(second)["sample"] if second else "", shown[1])
        dialogue = Dialogue(words["sample-name"], text)
        self._typed_from = ui.now
        self._sample.say(dialogue, Speak(dialogue, Origin()), ui.now)

    def _draw_stepper(self, text: str, place: Rect, glow: float) -> None:
        pen, well = self.ui.pen, _band(place, 68)
        pen.panel(well, pen.theme.well)
        pen.write(text, 36, pen.theme.accent, well.grown(-70))
        color = pen.theme.accent if glow else pen.theme.muted
        pen.icon("left", 36, color, well._replace(right=well.left + 70))
        pen.icon("right", 36, color, well._replace(left=well.right - 70))

    def _draw_switch(self, is_on: bool, place: Rect) -> None:
        pen, track = self.ui.pen, _band(place._replace(left=place.right - 112), 56)
        pen.panel(track, pen.theme.accent_fill if is_on else pen.theme.track)
        left = track.right - 50 if is_on else track.left + 6
        pen.panel(_band(track._replace(left=left, right=left + 44), 44), pen.theme.knob)
        state = self.ui.word("on" if is_on else "off")
        color = pen.theme.accent if is_on else pen.theme.muted
        pen.write(state, 36, color, place._replace(right=track.left - 24), "right")

    def _draw_slider(self, level: int, track: Rect, place: Rect) -> None:
        pen, x = self.ui.pen, track.left + track.width * level / 100
        pen.panel(_band(track, 12), pen.theme.track)
        pen.panel(_band(track._replace(right=x), 12), pen.theme.accent_fill)
        pen.panel(_band(track._replace(left=x - 20, right=x + 20), 40), pen.theme.knob)
        pen.write(str(level), 36, pen.theme.accent, place._replace(left=track.right), "right")


def _band(area: Rect, height: float) -> Rect:
    middle = (area.top + area.bottom) / 2
    return area._replace(top=middle - height / 2, bottom=middle + height / 2)
