"""The start menu."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.errors import DamageError, OverhangError
from game.seeds import random_seed, resolve_seed
from game.studio.shelf import Shelf
from game.ui.choice_page import ChoicePage
from game.ui.loading import Engine
from game.ui.pages import ROW_HEIGHT, Page, Pages
from game.ui.screen import WHOLE, Backdrop, Host, Screen, add_logo
from game.ui.settings_pages import SettingsPage
from game.ui.widgets import ACCENT, FAINT, LEFT, SHADE, WARNING, Button, Label, Rectangle
from game.ui.world_list import TITLE_Y, WorldList
from game.ui.world_page import WorldPage
from game.ui.world_types import WorldTypes
from game.view.devices import Event, Kind
from game.world.choice import WorldChoice
from game.world.saves import SavedWorld, new_world_path, saved_worlds, unused_name

PANEL = (0.62, 0.66)
NEW_WORLD_AT, SAVED_WORLDS_AT = (-0.325, -0.005), (0.325, -0.005)
RANDOM_AT = (0.212, 0.15)
STUDIO_AT, SETTINGS_AT, QUIT_AT = ((x, -0.456) for x in (-0.27, 0, 0.27))
_INSIDE = PANEL[0] - 0.06


class StartPage(Page):
    def __init__(
        self,
        host: Host,
        saves: Path,
        engine: Engine,
        enter: Callable[[WorldChoice], None],
        open_studio: Callable[[], None],
        quit_game: Callable[[], None],
    ) -> None:
        super().__init__(host, WHOLE)
        self._saves, self._enter = saves, enter
        add_logo(self.node, 0.405)
        new, saved = self.node.attach_new_node("new"), self.node.attach_new_node("saved")
        left = -_INSIDE / 2
        for panel, at, title in (
            (new, NEW_WORLD_AT, "New world"),
            (saved, SAVED_WORLDS_AT, "Saved worlds"),
        ):
            panel.set_pos(*at, 0)
            Rectangle(panel, (0, 0), PANEL, SHADE)
            Label(panel, (left, TITLE_Y), title, LEFT, size=0.036)

        Label(new, (left, 0.215), "Name", LEFT, FAINT, 0.024)
        self._name = self.focus = self.add_box(new, (0.04, 0.215), 0.48, unused_name(saves))
        Label(new, (left, RANDOM_AT[1]), "Seed", LEFT, FAINT, 0.024)
        self._seed = self.add_box(new, (-0.032, RANDOM_AT[1]), 0.336, "A number or any text")
        self._seed_note = Label(new, (-0.2, 0.104), "", LEFT, FAINT, 0.021)
        # What an empty box stands for, drawn now so that the preview shows the world to come.
        self._random_seed = random_seed()
        self._types = WorldTypes(new, _INSIDE, engine, Shelf(saves), self._browse)
        self._list = WorldList(saved, _INSIDE, self._load, self._manage)
        self._list.show(saved_worlds(saves))
        settings = self.opener(partial(SettingsPage, host))
        self.buttons += [
            Button(new, RANDOM_AT, (0.136, ROW_HEIGHT), "Random", self._roll_seed, text_size=0.025),
            Button(new, (0, -0.268), (_INSIDE, 0.068), "Create world", self._create, ACCENT),
            Button(self.node, STUDIO_AT, (0.24, ROW_HEIGHT), "Terrain studio", open_studio),
            Button(self.node, SETTINGS_AT, (0.24, ROW_HEIGHT), "Settings", settings),
            Button(self.node, QUIT_AT, (0.24, ROW_HEIGHT), "Quit", quit_game),
            *self._types.buttons,
            *self._list.buttons,
        ]
        self._problem = Label(self.node, (0, -0.36), colour=WARNING, size=0.023, wrap=1.22)
        self._problem.carded(SHADE)
        self._recipe_fault = ""

    @property
    def is_still(self) -> bool:
        return self._types.is_still

    def dismiss(self) -> None:
        """There is nothing to go back to."""

    def complain(self, problem: str) -> None:
        self._problem.show(problem)

    def handle(self, event: Event) -> None:
        if event.kind is Kind.DOWN and event.name in ("wheel_up", "wheel_down"):
            self._list.scroll(-1 if event.name == "wheel_up" else 1)
        elif event[:2] == (Kind.STROKE, "enter"):
            self._create()
        else:
            super().handle(event)

    def draw(self) -> None:
        self._seed_note.show(f"Seed {self._chosen_seed}")
        self._types.draw(self._chosen_seed)
        if self._types.fault != self._recipe_fault:
            self._recipe_fault = self._types.fault
            self.complain(self._recipe_fault)
        super().draw()

    @property
    def _chosen_seed(self) -> int:
        own = self._types.own_seed
        return resolve_seed(self._seed.text, self._random_seed if own is None else own)

    def _browse(self) -> None:
        choices = Shelf(self._saves).menu(with_unsaved=False)
        self.next_page = ChoicePage(self.host, "Choose a recipe", choices, self._types.choose)

    def _roll_seed(self) -> None:
        self.focus = self._seed
        self._seed.replace(str(random_seed()))

    def _create(self) -> None:
        try:
            path = new_world_path(self._saves, self._name.text.strip() or unused_name(self._saves))
        except OverhangError as error:
            self.complain(str(error))
        else:
            self._enter(WorldChoice(path, self._chosen_seed, self._types.chosen))

    def _load(self, world: SavedWorld) -> None:
        if world.fault is None:
            self._enter(WorldChoice(world.path))
        else:
            self.complain(str(world.fault))
            if isinstance(world.fault, DamageError):
                self._manage(world)

    def _manage(self, world: SavedWorld) -> None:
        self.next_page = WorldPage(self.host, world, self._list_again)

    def _list_again(self) -> None:
        self._list.show(saved_worlds(self._saves))
        self._name.hint.show(unused_name(self._saves))


class Menu(Screen):
    def __init__(self, host: Host, start: StartPage) -> None:
        super().__init__(host)
        self._backdrop = Backdrop(host.window, self.root)
        self._start, self._pages = start, Pages(self.root)
        self._pages.push(start)
        host.window.set_title()

    @property
    def frame_cap(self) -> int:
        return 30

    @property
    def is_still(self) -> bool:
        return self._pages.top is not None and self._pages.top.is_still

    def update(self, seconds: float, events: list[Event]) -> None:
        self._backdrop.fit()
        for event in events:
            self._pages.handle(event)
        self._pages.draw()

    def report(self, problem: str) -> bool:
        self._start.complain(problem)
        return True
