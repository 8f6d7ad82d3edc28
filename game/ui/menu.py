"""The start menu."""

from collections.abc import Callable
from pathlib import Path

from game.errors import InvalidValueError, OverhangError
from game.seeds import random_seed, typed_seed
from game.ui.loading import Engine
from game.ui.screen import Backdrop, Screen, run_buttons
from game.ui.text_box import TextBox
from game.ui.widgets import ACCENT, FAINT, LEFT, SHADE, WARNING, Button, Label, Rectangle
from game.ui.world_list import TITLE_Y, WorldList
from game.ui.world_types import WorldTypes
from game.view.devices import Devices, Event, Kind
from game.view.window import Window
from game.world.choice import WorldChoice
from game.world.saves import saved_worlds, unused_name, world_path

PANEL = (0.62, 0.66)
NEW_WORLD_AT, SAVED_WORLDS_AT = (-0.325, -0.005), (0.325, -0.005)
RANDOM_AT, QUIT_AT = (0.212, 0.15), (0, -0.456)
_INSIDE = PANEL[0] - 0.06
_ROW = 0.054
_PASTE_MODIFIERS = {"lcontrol", "rcontrol", "lmeta", "rmeta"}


class Menu(Screen):
    frame_cap = 30

    def __init__(
        self,
        window: Window,
        devices: Devices,
        saves: Path,
        engine: Engine,
        enter: Callable[[WorldChoice], None],
        quit_game: Callable[[], None],
        problem: str = "",
    ) -> None:
        super().__init__(window)
        self._devices, self._saves, self._enter = devices, saves, enter
        self._backdrop = Backdrop(window, self.root, logo_y=0.405)
        front = self._backdrop.front
        new, saved = front.attach_new_node("new"), front.attach_new_node("saved")
        left = -_INSIDE / 2
        for panel, at, title in (
            (new, NEW_WORLD_AT, "New world"),
            (saved, SAVED_WORLDS_AT, "Saved worlds"),
        ):
            panel.set_pos(*at, 0)
            Rectangle(panel, (0, 0), PANEL, SHADE)
            Label(panel, (left, TITLE_Y), title, LEFT, size=0.036)

        Label(new, (left, 0.215), "Name", LEFT, FAINT, 0.024)
        self._name = TextBox(new, (0.04, 0.215), (0.48, _ROW), unused_name(saves), self._edit_name)
        Label(new, (left, RANDOM_AT[1]), "Seed", LEFT, FAINT, 0.024)
        self._seed = TextBox(
            new, (-0.032, RANDOM_AT[1]), (0.336, _ROW), "A number or any text", self._edit_seed
        )
        self._seed_note = Label(new, (-0.2, 0.104), "", LEFT, FAINT, 0.021)
        # What an empty box stands for, drawn now so that the preview shows the world to come.
        self._random_seed = random_seed()
        self._focus = self._name
        self._types = WorldTypes(new, _INSIDE, engine)
        self._list = WorldList(saved, _INSIDE, saved_worlds(saves), self._load, self._complain)
        self._buttons = [
            self._name,
            self._seed,
            Button(new, RANDOM_AT, (0.136, _ROW), "Random", self._roll_seed, text_size=0.025),
            Button(new, (0, -0.268), (_INSIDE, 0.068), "Create world", self._create, ACCENT),
            Button(front, QUIT_AT, (0.24, _ROW), "Quit", quit_game),
            *self._types.buttons,
            *self._list.buttons,
        ]
        self._problem = Label(front, (0, -0.36), problem, colour=WARNING, size=0.023, wrap=1.22)
        self._problem.text_node.set_card_color(SHADE)
        self._problem.text_node.set_card_as_margin(0.6, 0.6, 0.2, 0.2)
        self._complain(problem)
        window.set_title()

    def update(self, seconds: float, events: list[Event]) -> None:
        self._backdrop.fit()
        run_buttons(self.window, self._devices, self._buttons, None)
        for event in events:
            run_buttons(self.window, self._devices, self._buttons, event)
            self._on_key(event)
        for box in (self._name, self._seed):
            box.draw(box is self._focus)
        self._seed_note.show(f"Seed {self._chosen_seed}")
        self._types.draw(self._chosen_seed)

    @property
    def _chosen_seed(self) -> int:
        seed = typed_seed(self._seed.text)
        return self._random_seed if seed is None else seed

    def _on_key(self, event: Event) -> None:
        if event.kind is Kind.TEXT:
            self._focus.insert(event.name)
        elif event.kind is Kind.DOWN and event.name in ("wheel_up", "wheel_down"):
            self._list.scroll(-1 if event.name == "wheel_up" else 1)
        elif event.kind is not Kind.STROKE:
            return
        elif event.name == "tab":
            self._focus = self._seed if self._focus is self._name else self._name
        elif event.name == "enter":
            self._create()
        elif event.name == "v" and event.held & _PASTE_MODIFIERS:
            self._focus.paste()
        else:
            self._focus.stroke(event.name)

    def _edit_name(self) -> None:
        self._focus = self._name

    def _edit_seed(self) -> None:
        self._focus = self._seed

    def _roll_seed(self) -> None:
        self._focus = self._seed
        self._seed.replace(str(random_seed()))

    def _create(self) -> None:
        try:
            path = world_path(self._saves, self._name.text.strip() or unused_name(self._saves))
            if path.exists():
                raise InvalidValueError(f"There is already a world called {path.stem}.")
        except OverhangError as error:
            self._complain(str(error))
        else:
            self._enter(WorldChoice(path, self._chosen_seed, self._types.chosen))

    def _load(self, path: Path) -> None:
        self._enter(WorldChoice(path))

    def _complain(self, problem: str) -> None:
        self._problem.show(problem)
        self._problem.node.set_alpha_scale(bool(problem))
