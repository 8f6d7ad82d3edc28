"""One recipe in the studio: its controls on the left, and its picture on the right."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from game.errors import OverhangError
from game.seeds import random_seed, resolve_seed
from game.studio.controls import Control
from game.studio.previews import Tab
from game.studio.recipe_file import RecipeFile
from game.ui import keys
from game.ui.choice_page import ChoicePage
from game.ui.pages import Page
from game.ui.screen import Host
from game.ui.studio import rows
from game.ui.studio.inspector import Inspector
from game.ui.studio.save_page import SavePage
from game.ui.studio.viewport import Viewport
from game.ui.text_box import TextBox, is_shortcut
from game.ui.widgets import ACCENT, FAINT, LEFT, RIGHT, WARNING, Button, Label, Rectangle
from game.view.block_art import block_art
from game.view.devices import Event, Kind

PANEL_WIDTH = rows.WIDTH + 0.03
# Down from the top of the panel, and up from its bottom.
TOOLS_Y, SEED_Y, FIRST_ROW_Y, HELP_Y, PLAY_Y = -0.086, -0.136, -0.19, 0.15, 0.04
TOOLS = ("Open", "Save", "Undo", "Redo", "Reset")
_NIGHT = (0.05, 0.07, 0.1, 1)
_LEFT = -rows.WIDTH / 2


def tool_x(name: str) -> float:
    return (TOOLS.index(name) - 2) * 0.121


class Actions(NamedTuple):
    """What the editor leaves to its screen."""

    browse: Callable[[], None]
    reset: Callable[[], None]
    play: Callable[[], None]
    leave: Callable[[], None]


class Editor(Page):
    def __init__(
        self,
        host: Host,
        file: RecipeFile,
        actions: Actions,
    ) -> None:
        super().__init__(host, (4 / 3, 0.7))
        self.file, draft = file, file.draft
        self.viewport = Viewport(host.window, self.node, draft)
        self._pointer = host.window.interface.attach_new_node("pointer")
        self._panel = Rectangle(self.node, (0, 0), (1, 1), _NIGHT)
        self._top, self._bottom = top, bottom = [self.node.attach_new_node("end") for _ in range(2)]
        self._title = Label(top, (_LEFT, -0.034), "", LEFT, size=0.032)
        self._trail = Label(top, (-_LEFT, -0.036), "", RIGHT, FAINT, 0.019)
        self._save = self.opener(partial(SavePage, host, file))
        tools = (actions.browse, self._save, draft.undo, draft.redo, actions.reset)
        Label(top, (_LEFT, SEED_Y), "Seed", LEFT, FAINT, rows.TEXT)
        self._seed = TextBox(top, (-0.05, SEED_Y), (0.36, 0.04), "", rows.TEXT)
        self._seed.on_click = self._type_seed
        self._play = Button(bottom, (0.085, PLAY_Y), (0.43, 0.056), "", actions.play, ACCENT)
        self._own_buttons = [
            *(
                Button(top, (tool_x(name), TOOLS_Y), (0.116, 0.042), name, act, text_size=0.023)
                for name, act in zip(TOOLS, tools, strict=True)
            ),
            self._seed,
            Button(top, (0.22, SEED_Y), (0.16, 0.04), "New seed", self._roll_seed, text_size=0.022),
            Button(bottom, (-0.22, PLAY_Y), (0.16, 0.056), "Back", actions.leave),
            self._play,
        ]
        self._reset = self._own_buttons[TOOLS.index("Reset")]
        self.inspector = Inspector(top, draft, self._choose)
        self.inspector.node.set_y(FIRST_ROW_Y)
        self._help = Label(bottom, (_LEFT, HELP_Y), "", LEFT, FAINT, 0.02, wrap=rows.WIDTH)
        self._banner = self.node.attach_new_node("banner")
        self._problem = Label(self._banner, (0, 0), colour=WARNING, size=0.022, wrap=0.64).carded(
            _NIGHT
        )
        self._complaint, self._has_news = "", False

    @property
    def is_still(self) -> bool:
        return not (self.viewport.is_busy or self.host.devices.held or self._has_news)

    def complain(self, problem: str) -> None:
        self._complaint = problem

    @contextmanager
    def complaining(self) -> Iterator[None]:
        try:
            yield
        except OverhangError as error:
            self.complain(str(error))

    def handle(self, event: Event) -> None:
        self._pointer.set_pos(*self.host.devices.pointer, 0)
        kind, name, _ = event
        box = self.inspector.typing.box if self.inspector.typing else self.focus
        with self.complaining():
            if kind is Kind.DOWN and name.startswith(("mouse", "wheel")):
                self._complaint = ""
                self._finish_typing()
                self._press(event)
            elif box is None:
                self._shortcut(event)
            elif event[:2] in (
                (Kind.STROKE, "enter"),
                (Kind.STROKE, "tab"),
                (Kind.DOWN, keys.BACK),
            ):
                self._finish_typing(keep=name != keys.BACK)
            else:
                box.handle(event)

    def draw(self) -> None:
        devices, draft = self.host.devices, self.file.draft
        self._pointer.set_pos(*devices.pointer, 0)
        height = self._lay_out()
        is_held = not devices.held.isdisjoint(("mouse1", "mouse2", "mouse3"))
        with self.complaining():
            draft.drag(True)
            self.inspector.drag(is_held, self._pointer)
        draft.drag(is_held)
        for step in (partial(self.viewport.drag, is_held, self._pointer), self.file.follow):
            with self.complaining():
                step()
        self.viewport.look_for(self._opened_biome)
        with self.complaining():
            self.viewport.draw(self._pointer)
        self.inspector.draw(height + FIRST_ROW_Y - HELP_Y)
        self.buttons = [*self.viewport.buttons, *self._own_buttons, *self.inspector.buttons]
        super().draw()

        if self.focus is None:
            self._seed.replace(str(draft.version.seed))
        self._seed.draw(self.focus is not None)
        unsaved = ", unsaved" * self.file.is_unsaved
        self._title.show(self._title.shortened(self.file.name, 0.2 if unsaved else 0.32) + unsaved)
        self._play.label.show("Land here" if self.viewport.tab is Tab.GLOBE else "Play here")
        self._help.show(self.inspector.help_for(self.aimed))
        self._reset.label.show("Discard" if self.file.can_discard else "Reset")
        names = [key.replace("_", " ") for key in self.inspector.opened if isinstance(key, str)]
        self._trail.show(self._trail.shortened(" / ".join(names[-3:]), 0.26))
        self._complaint, self.file.news = self.file.news or self._complaint, ""
        self._has_news = self._problem.show(self._complaint or self.file.fault)

    def close(self) -> None:
        self.viewport.close()
        self.host.window.begin_view_at(0)
        self._pointer.remove_node()
        super().close()

    @property
    def _opened_biome(self) -> str | None:
        opened = self.inspector.opened
        opened = opened[1:] if opened[:1] == ("land",) else opened
        return str(opened[1]) if len(opened) > 1 and opened[0] in ("biomes", "zones") else None

    def _lay_out(self) -> float:
        """Returns the page's height."""
        scale = self.host.scale_for(self.size)
        width, height = self.host.window.aspect / scale, 1 / scale
        middle = (PANEL_WIDTH - width) / 2
        self._panel.place((middle, 0), (PANEL_WIDTH, height))
        self._top.set_pos(middle, height / 2, 0)
        self._bottom.set_pos(middle, -height / 2, 0)
        self._banner.set_pos(PANEL_WIDTH / 2, height / 2 - 0.1, 0)
        self.viewport.place((PANEL_WIDTH / 2, 0), (width - PANEL_WIDTH, height))
        self.host.window.begin_view_at(PANEL_WIDTH / width)
        return height

    def _press(self, event: Event) -> None:
        is_over_panel = self._pointer.get_x(self._top) < PANEL_WIDTH / 2
        if event.name.startswith("wheel"):
            steps = -1 if event.name == "wheel_up" else 1
            self.inspector.scroll(3 * steps) if is_over_panel else self.viewport.zoom(steps)
        elif self.aimed is not None and (is_over_panel or self.aimed in self.viewport.buttons):
            super().handle(event)
        elif not is_over_panel:
            self.viewport.grab(self._pointer, is_second_button=event.name != "mouse1")

    def _shortcut(self, event: Event) -> None:
        draft, shifted = self.file.draft, not event.held.isdisjoint(("lshift", "rshift"))
        actions = {"z": draft.redo if shifted else draft.undo, "y": draft.redo, "s": self._save}
        if is_shortcut(event) and event.name in actions:
            actions[event.name]()

    def _finish_typing(self, keep: bool = True) -> None:
        was_seed, self.focus = self.focus is not None, None
        if was_seed and keep:
            self.file.draft.reseed(resolve_seed(self._seed.text))
        self.inspector.finish_typing(keep)

    def _type_seed(self) -> None:
        self.focus = self._seed
        self._seed.replace(self._seed.text, selected=True)

    def _roll_seed(self) -> None:
        self.file.draft.reseed(random_seed())

    def _choose(self, control: Control) -> None:
        def chosen(value: str) -> None:
            with self.complaining():
                self.file.draft.set(control.address, value)

        names = {name.replace("_", " "): name for name in control.choices(self.file.draft.tables)}
        self.next_page = ChoicePage(
            self.host,
            "Choose a block" if control.is_block else f"Choose the {control.label}",
            names,
            chosen,
            lambda name: block_art().icon(name) if control.is_block and name != "air" else None,
        )
