"""Targets whose game is checked and drawn. OpenGL must have been started."""

# ruff: noqa: SIM905 (the dictionaries read best as words)

from contextlib import suppress

from measure.fuzz_targets.parsers import SCRIPTS, RichText, Scenes, Templates, staged_doll
from measure.fuzz_targets.target import STOPS, WORK_LIMIT, FileTarget, check_message
from webgal_py.diagnostics import GameError
from webgal_py.project.game import open_game
from webgal_py.story.library import Library
from webgal_py.story.route import Route
from webgal_py.story.runner import Start, Story
from webgal_py.tools.check.check_context import CheckContext
from webgal_py.tools.check.checker import OF_SCENES, OF_SIDE_FILES

_SCENE = "scene/start.txt"
_SHORT_SCENES = (
    "changeBg:hill.png -transition=iris -softness=0.4 -duration=600",
    "changeBg:hill.png -next\nchangeBg:room.png -transition=room.png -softness=0.2",
    "character:yuki -transition=wipe-right\ncharacter:yuki -clear -transition=iris",
    "changeFigure:cat.png -id=a -fit=none -next\nsetAnimation:float -target=a -loop",
    "character:yuki -framing=close -flip -next\ncharacter:yuki/winter -right -glide",
    "miniAvatar:yuki/+hat\nyuki:[Well](pause=600) [slowly](speed=0.3) [then](pause=click) on",
    "setVar:a=5\nshowText:{a} [G](style=color:red) -x=80 -y=60 -align=right -fontSize=large\n:A",
    "textMode:page\nyuki:One|two -notend\n: more -concat\ntextMode:clear\n:雪 -fontSize=large",
    "choose:[A](a):on|(1)[0]->B:on|C:on -timeout=5000 -default=1\nlabel:on",
    "character:yuki -next\nchoose:A:on|B:on|C:on -areas=[[0,0,900,400],yuki,none]\nlabel:on",
    "getUserInput:a -title=שלום -defaultValue=น้ำ -buttonText=⭐",
    *(f"{text}:{text}" for text in SCRIPTS),
    *(f"intro:{text} -animation=typingEffect -hold" for text in SCRIPTS),
)


class DrawnTarget(FileTarget):
    draws = True

    def exercise(self, path: str, choice: int) -> None:
        from webgal_py.tools.shot.drawing import draw_still  # once OpenGL has started

        game = open_game(self.game.root)
        context = CheckContext(game)
        for check in OF_SCENES if path == _SCENE else OF_SIDE_FILES:
            for problem in check(context):
                check_message(problem)
        with suppress(GameError):
            story = Story(Library(game), Start())
            story = story.trial_copy(story.profile, WORK_LIMIT)
            route, size = Route(stop=1 + choice % STOPS // 4), game.stage_size.fitted(320, 180)
            draw_still(story, route, size, check_message, at=(None, 0, 250)[choice // STOPS % 3])


class Screens(DrawnTarget):
    traced = ("script.", "story.commands.", "story.transitions", "ui.story.", "ui.text.layout")
    words = (*Scenes.words, *RichText.words, "room.png", "hill.png", "page", "iris", "[[", "]]")
    files = {_SCENE: ":Hi"}  # noqa: RUF012

    def seeds(self) -> list[bytes]:
        return [f"{_SCENE}\f{scene}".encode() for scene in _SHORT_SCENES]


class Settings(DrawnTarget):
    traced = ("character.", "project.config", "project.stage_size", "ui.template.theme", "ui.pal")
    words = (
        *Templates.words,
        *"colors panel text accent onAccent muted alert sounds focus font background".split(),
        *"backgroundVeil roundness a.png ivory #000 #0008 rgb(1,2,3) none true false".split(),
        *"Stage_Width: Stage_Height: Story_language: Line_height: Max_line: ; 100 16384".split(),
    )
    files = {  # noqa: RUF012
        _SCENE: "character:yuki -framing=near -next\nyuki:Hi|雪 -wear=face.sad\n"
        "character:yuki -flip -framing=close -next\nminiAvatar:yuki\nchoose:A:on\nlabel:on",
        "figure/yuki/figure.json": staged_doll(),
        "template/a.png": b"",
        "template/theme.json": {
            "colors": {"panel": "#5b2a55", "text": "ivory", "accent": "hsl(40, 80%, 60%)"},
            **{"font": "none", "background": "a.png", "backgroundVeil": 0.5, "roundness": 0.5},
            "sounds": {"focus": "none"},
        },
        "config.txt": "Game_name:Snow;\nStage_Width:1080;\nStage_Height:1920;\nLine_height:1.6;\n"
        "Max_line:3;\nSpeaker_avatar:true;\nSpeaker_highlight:true;\nStory_language:en;\n",
    }

    def seeds(self) -> list[bytes]:
        return [seed for seed in super().seeds() if not seed.startswith((b"scene", b"template/a"))]
