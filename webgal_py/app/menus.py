"""Which screen leads to which."""

from collections.abc import Callable, Mapping
from functools import partial

from PIL import Image

from webgal_py.app.director import Director
from webgal_py.app.housekeeping import Housekeeping
from webgal_py.app.player import Mode
from webgal_py.app.saver import Saver, slot_of_scene
from webgal_py.script.values import to_text
from webgal_py.script.verbatim import reveal
from webgal_py.story.backlog import backlog_of
from webgal_py.story.flowchart import read_flowcharts
from webgal_py.story.state import Track
from webgal_py.ui.screens.backlog import BacklogPage
from webgal_py.ui.screens.data import DataPage
from webgal_py.ui.screens.dialog import Deed, ask
from webgal_py.ui.screens.flowchart import FlowchartPage
from webgal_py.ui.screens.gallery import GalleryPage
from webgal_py.ui.screens.kit import Kit
from webgal_py.ui.screens.landing import LandingPage
from webgal_py.ui.screens.logos import LogoPage
from webgal_py.ui.screens.music import Jukebox, MusicPage
from webgal_py.ui.screens.options import OptionsPage
from webgal_py.ui.screens.pause import PausePage
from webgal_py.ui.screens.saves import SavesPage
from webgal_py.ui.screens.shortcuts import ShortcutsPage
from webgal_py.ui.screens.tabs import Haze, TabPage, Tabs
from webgal_py.ui.screens.title import CONFIG, TitlePage

Makers = dict[str, Callable[[Tabs], TabPage]]


class Menus:
    def __init__(
        self, kit: Kit, director: Director, saver: Saver, picture: Callable[[], Image.Image]
    ) -> None:
        self.wants_to_quit = False
        self.housekeeping = Housekeeping(kit, saver, self.show_title)
        self.haze = Haze()
        self._kit, self._director, self._saver = kit, director, saver
        self._picture = picture
        self._jukebox = Jukebox()
        self.read_charts()

    def read_charts(self) -> None:
        charts, problems = read_flowcharts(self._kit.library)
        for problem in problems:
            self._kit.report(problem)
        self._charts = () if self.setting("Enable_flowchart") == "false" else charts
        self._saver.charted = {node.scene for chart in self._charts for node in chart.nodes}

    def setting(self, key: str) -> str:
        """From config.txt, unless a script has set a global of that name."""
        return reveal(to_text(self._kit.profile.globals.get(key, "")))

    @property
    def game_name(self) -> str:
        return self.setting("Game_name") or self._kit.library.game.title

    def show_title(self, *, with_logos: bool = False) -> None:
        kit = self._kit
        kit.before_change()
        kit.close_all()
        self._director.leave()
        kit.open(TitlePage(kit, self.game_name, self.setting("Title_img"), self._title_buttons))
        self._jukebox.file = music = self.setting("Title_bgm")
        kit.sound.play_music(Track(music, 100.0, CONFIG) if music else None, kit.now)
        logos = self._backgrounds(self.setting("Game_Logo").split("|"))
        landing = self._backgrounds([self.setting("Landing_img")])

        def show_logos() -> None:
            if logos:
                kit.open(LogoPage(kit, logos))

        if with_logos and landing:
            kit.open(LandingPage(kit, landing[0], show_logos))
        elif with_logos:
            show_logos()

    def _backgrounds(self, names: list[str]) -> list[str]:
        """Those that are there; the others are reported."""
        library = self._kit.library
        names = list(filter(None, map(str.strip, names)))
        for problem in (p for name in names for p in library.missing("background", name)):
            self._kit.report(problem.at(*CONFIG))
        return [name for name in names if library.game.files.has("background", name)]

    def show_pause(self) -> None:
        names = [name for name in self._tabs() if name not in ("data", "controls")]
        buttons: dict[str, Deed] = {"resume": self._kit.close_page}
        buttons |= {name: partial(self.show_tab, name) for name in names}
        buttons |= {"title": self.ask_for_title, "exit": self.ask_to_quit}
        self._prepare()
        self._kit.open(PausePage(self._kit, self.haze, buttons))

    def show_tab(self, name: str) -> None:
        extras = self._extras()
        pages = extras if name in extras and not self._director.player else self._tabs()
        if name in pages:
            self._prepare()
            self._kit.open(Tabs(self._kit, self.haze, pages, name).page())

    def ask_for_title(self) -> None:
        ask(self._kit, "title?", self.show_title)

    def ask_to_quit(self) -> None:
        def quit_() -> None:
            self.wants_to_quit = True

        ask(self._kit, "exit?", quit_)

    def _prepare(self) -> None:
        self._kit.before_change()
        self.haze.show(self._picture())
        if self._director.player:
            self._director.player.set_mode(Mode.READ, self._kit.now)

    def _title_buttons(self) -> Mapping[str, Deed | None]:
        buttons: dict[str, Deed | None] = {"start": self._director.start}
        slots = self._saver.store.slots()
        if self.setting("Enable_Continue") != "false":
            slot = self._saver.continue_slot
            buttons["continue"] = partial(self._director.load, slot) if slot else None
        buttons |= {name: partial(self.show_tab, name) for name in ("load", "options")}
        if extras := self._extras():
            kinds = {kind for kind, _ in self._kit.profile.gallery}
            has_flowchart = any(slot.startswith("node-") for slot in slots)
            filled = {"gallery": "cg" in kinds, "music": "bgm" in kinds, "flowchart": has_flowchart}
            first = next((name for name in extras if filled[name]), None)
            buttons["extras"] = partial(self.show_tab, first) if first else None
        return buttons | {"exit": self.ask_to_quit}

    def _tabs(self) -> Makers:
        saver, player, store = self._saver, self._director.player, self._saver.store

        def save(slot: str) -> None:
            saver.save(slot, overwrites_unreadable=slot in store.slots())  # The page has asked.

        slots = partial(SavesPage, store=store, watch=saver.watch)
        pages: Makers = {"save": partial(slots, use=save, saves=True)} if player else {}
        pages["load"] = partial(slots, use=self._director.load, saves=False)
        if player:
            pages["backlog"] = lambda tabs: BacklogPage(
                tabs, backlog_of(player.playthrough.past), self._director.return_to
            )
        if player and self._charts:
            pages["flowchart"] = self._flowchart
        pages["options"] = OptionsPage
        pages["data"] = partial(DataPage, deeds=self.housekeeping.deeds, folder=str(store.folder))
        return pages | {"controls": ShortcutsPage}

    def _extras(self) -> Makers:
        pages: Makers = {}
        if self.setting("Enable_Appreciation") == "true":
            pages = {"gallery": GalleryPage, "music": partial(MusicPage, jukebox=self._jukebox)}
        return pages | {"flowchart": self._flowchart} if self._charts else pages

    def _flowchart(self, tabs: Tabs) -> FlowchartPage:
        slots, player = self._saver.store.slots(), self._director.player
        return FlowchartPage(
            tabs,
            self._charts,
            {scene for scene in self._saver.charted if scene and slot_of_scene(scene) in slots},
            self.setting("Flowchart_Locked_Node_Visibility"),
            lambda node: self._director.load(slot_of_scene(node.scene), "replay?"),
            player.batch.state.cursor.scene if player else "",
        )
