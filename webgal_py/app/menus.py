"""Opens the title, the pause menu and the tabs, and wires their buttons."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from PIL import Image

from webgal_py.app.data_actions import DataActions
from webgal_py.app.player import Mode
from webgal_py.app.saver import Saver, slot_of_scene
from webgal_py.app.story_control import StoryControl
from webgal_py.script.typed_text import reveal
from webgal_py.script.values import to_text
from webgal_py.story.backlog import backlog_of
from webgal_py.story.translation import labels
from webgal_py.ui.flowchart.charts import Chart, read_flowcharts
from webgal_py.ui.screens.backlog import BacklogPage
from webgal_py.ui.screens.data import DataPage
from webgal_py.ui.screens.dialog import Callback, ask
from webgal_py.ui.screens.flowchart import FlowchartPage
from webgal_py.ui.screens.gallery import GalleryPage
from webgal_py.ui.screens.music import MusicPage
from webgal_py.ui.screens.options import OptionsPage
from webgal_py.ui.screens.page import UiContext
from webgal_py.ui.screens.pause import PausePage
from webgal_py.ui.screens.saves import SavesPage
from webgal_py.ui.screens.shortcuts import ShortcutsPage
from webgal_py.ui.screens.splash import LandingPage, LogoPage
from webgal_py.ui.screens.tabs import BlurredBackground, TabPage, Tabs
from webgal_py.ui.screens.title import CONFIG, TitlePage

PageFactories = dict[str, Callable[[Tabs], TabPage]]


class Menus:
    def __init__(
        self,
        ui: UiContext,
        story_control: StoryControl,
        saver: Saver,
        picture: Callable[[], Image.Image],
    ) -> None:
        self.wants_to_quit = False
        self.data_actions = DataActions(ui, saver, self.show_title)
        self.blurred = BlurredBackground()
        self._ui, self._story_control, self._saver = ui, story_control, saver
        self._picture = picture
        self.read_charts()

    def read_charts(self) -> None:
        charts, problems = read_flowcharts(self._ui.library)
        for problem in problems:
            self._ui.report(problem)
        self._charts = () if self.setting("Enable_flowchart") == "false" else charts
        self._saver.chart_scenes = {node.scene for chart in self._charts for node in chart.nodes}

    def setting(self, key: str) -> str:
        """From config.txt, unless a script has set a global of that name."""
        return reveal(to_text(self._ui.profile.globals.get(key, "")))

    @property
    def game_name(self) -> str:
        name = self.setting("Game_name") or self._ui.library.game.title
        return self._ui.translator.name(labels.GAME, name)

    @property
    def can_reopen(self) -> bool:
        return all(isinstance(each, TitlePage | PausePage | OptionsPage) for each in self._ui.pages)

    @contextmanager
    def reopened(self) -> Iterator[None]:
        """Close the pages while the look that they were made with changes."""
        ui, pages = self._ui, list(self._ui.pages)
        ui.close_all()
        yield
        for page in pages:
            if isinstance(page, TitlePage):
                self.show_title()
            elif isinstance(page, PausePage):
                ui.open(self._pause_page())
            else:
                ui.open(Tabs(ui, self.blurred, self._tabs(), "options").page())
            ui.pages[-1].focus = page.focus

    def show_title(self, *, with_logos: bool = False) -> None:
        ui = self._ui
        ui.fade()
        ui.close_all()
        self._story_control.leave()
        ui.open(TitlePage(ui, self.game_name, self.setting("Title_img"), self._title_buttons))
        ui.play_music(self.setting("Title_bgm"), CONFIG)
        logos = self._backgrounds(self.setting("Game_Logo").split("|"))
        landing = self._backgrounds([self.setting("Landing_img")])

        def show_logos() -> None:
            if logos:
                ui.open(LogoPage(ui, logos))

        if with_logos and landing:
            ui.open(LandingPage(ui, landing[0], show_logos))
        elif with_logos:
            show_logos()

    def _backgrounds(self, names: list[str]) -> list[str]:
        """Those that are there; the others are reported."""
        library = self._ui.library
        names = list(filter(None, map(str.strip, names)))
        for problem in (p for name in names for p in library.missing("background", name)):
            self._ui.report(problem.at(*CONFIG))
        return [name for name in names if library.game.files.has("background", name)]

    def show_pause(self) -> None:
        self._prepare()
        self._ui.open(self._pause_page())

    def _pause_page(self) -> PausePage:
        names = [name for name in self._tabs() if name not in ("data", "controls")]
        buttons: dict[str, Callback] = {"resume": self._ui.close_page}
        buttons |= {name: partial(self.show_tab, name) for name in names}
        buttons |= {"title": self.ask_for_title, "exit": self.ask_to_quit}
        return PausePage(self._ui, self.blurred, buttons)

    def show_tab(self, name: str) -> None:
        extras = self._extras()
        pages = extras if name in extras and not self._story_control.player else self._tabs()
        if name in pages:
            self._prepare()
            self._ui.open(Tabs(self._ui, self.blurred, pages, name).page())

    def ask_for_title(self) -> None:
        ask(self._ui, "title?", self.show_title)

    def ask_to_quit(self) -> None:
        def quit_() -> None:
            self.wants_to_quit = True

        ask(self._ui, "exit?", quit_)

    def _prepare(self) -> None:
        self._ui.fade()
        self.blurred.show(self._picture())
        if self._story_control.player:
            self._story_control.player.set_mode(Mode.READ, self._ui.now)

    def _title_buttons(self) -> Mapping[str, Callback | None]:
        buttons: dict[str, Callback | None] = {"start": self._story_control.start}
        slots = self._saver.store.slots()
        if self.setting("Enable_Continue") != "false":
            slot = self._saver.continue_slot
            buttons["continue"] = partial(self._story_control.load, slot) if slot else None
        buttons |= {name: partial(self.show_tab, name) for name in ("load", "options")}
        if extras := self._extras():
            kinds = {kind for kind, _ in self._ui.profile.gallery}
            has_flowchart = any(slot.startswith("node-") for slot in slots)
            filled = {"gallery": "cg" in kinds, "music": "bgm" in kinds, "flowchart": has_flowchart}
            first = next((name for name in extras if filled[name]), None)
            buttons["extras"] = partial(self.show_tab, first) if first else None
        return buttons | {"exit": self.ask_to_quit}

    def _tabs(self) -> PageFactories:
        saver, player, store = self._saver, self._story_control.player, self._saver.store

        def save(slot: str) -> None:
            saver.save(slot, overwrites_unreadable=slot in store.slots())  # The page has asked.

        slots = partial(SavesPage, store=store, watch=saver.watch)
        pages: PageFactories = {"save": partial(slots, use=save, saves=True)} if player else {}
        pages["load"] = partial(slots, use=self._story_control.load, saves=False)
        if player:
            pages["backlog"] = lambda tabs: BacklogPage(
                tabs,
                backlog_of(player.playthrough.past, self._ui.translator.backlog_words),
                self._story_control.return_to,
            )
        if player and self._charts:
            pages["flowchart"] = self._flowchart
        pages["options"] = OptionsPage
        pages["data"] = partial(
            DataPage, buttons=self.data_actions.buttons, folder=str(store.folder)
        )
        return pages | {"controls": ShortcutsPage}

    def _extras(self) -> PageFactories:
        pages: PageFactories = {}
        if self.setting("Enable_Appreciation") == "true":
            pages = {"gallery": GalleryPage, "music": MusicPage}
        return pages | {"flowchart": self._flowchart} if self._charts else pages

    def _translated(self, chart: Chart) -> Chart:
        name = partial(self._ui.translator.name, labels.FLOWCHART)
        nodes = tuple(replace(node, label=name(node.label)) for node in chart.nodes)
        return replace(chart, name=name(chart.name), nodes=nodes)

    def _flowchart(self, tabs: Tabs) -> FlowchartPage:
        slots, player = self._saver.store.slots(), self._story_control.player
        return FlowchartPage(
            tabs,
            tuple(map(self._translated, self._charts)),
            {
                scene
                for scene in self._saver.chart_scenes
                if scene and slot_of_scene(scene) in slots
            },
            self.setting("Flowchart_Locked_Node_Visibility"),
            lambda node: self._story_control.load(slot_of_scene(node.scene), "replay?"),
            player.batch.state.cursor.scene if player else "",
        )
