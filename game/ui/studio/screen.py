"""The studio as a screen: it opens recipes, and leads into a world or back to the menu."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from game.errors import OverhangError
from game.space import Spot
from game.studio.controls import Address
from game.studio.previews import Tab
from game.studio.recipe_file import RecipeFile
from game.studio.shelf import Shelf
from game.terrain.recipes import PLANETS, Design
from game.ui.choice_page import ChoicePage
from game.ui.pages import Page, Pages
from game.ui.screen import Host, Screen
from game.ui.studio.editor import Actions, Editor
from game.ui.unsaved_page import leave_safely
from game.view.devices import Event
from game.world.choice import WorldChoice
from game.world.saves import WORLDS


class Visit(NamedTuple):
    """Where the user was in the studio, to go on from there."""

    file: RecipeFile
    opened: Address
    tab: Tab
    focus: Spot


class Studio(Screen):
    def __init__(
        self,
        host: Host,
        saves: Path,
        start: tuple[str | None, int | None] | Visit,
        enter: Callable[[WorldChoice], None],
        leave: Callable[[], None],
    ) -> None:
        """`start` may be a recipe and a seed. With no recipe, it opens the newest file."""
        super().__init__(host)
        self._saves, self._shelf, self._enter, self._leave = saves, Shelf(saves), enter, leave
        self._under = self.root.attach_new_node("editor")
        self._pages = Pages(self.root)
        self._title: object = None
        if isinstance(start, Visit):
            self.editor = self._editor_for(start.file)
            self.editor.inspector.opened = start.opened
            self.editor.viewport.resume(start.tab, start.focus)
            return
        recipe, seed = start
        try:
            source = recipe or next(iter(self._shelf.all()), PLANETS[0])
            self.editor = self._editor_for(RecipeFile(self._shelf, source, seed))
        except OverhangError as error:
            self.editor = self._editor_for(RecipeFile(self._shelf, PLANETS[0], seed))
            self.editor.complain(str(error))

    @property
    def visit(self) -> Visit:
        editor, viewport = self.editor, self.editor.viewport
        return Visit(editor.file, editor.inspector.opened, viewport.tab, viewport.lookout.spot)

    @property
    def is_still(self) -> bool:
        return self.editor.is_still

    def update(self, seconds: float, events: list[Event]) -> None:
        for event in events:
            if self._pages.top is not None:
                self._pages.handle(event)
                continue
            self.editor.handle(event)
            if self.editor.next_page is not None:
                self._pages.push(self.editor.next_page)
                self.editor.next_page = None
        self.editor.draw()
        self._pages.draw()
        if self._title != self.editor.file.name:
            self._title = self.editor.file.name
            self.host.window.set_title("studio", self.editor.file.name)

    def save_now(self) -> None:
        self.editor.file.keep_changes()

    def ask(self, page: Page) -> None:
        self._pages.clear()
        self._pages.push(page)

    def report(self, problem: str) -> bool:
        self.editor.complain(problem)
        return True

    def close(self) -> None:
        self._pages.clear()
        self.editor.close()
        super().close()
        if not self.is_abandoned:
            self.editor.file.keep_changes()

    def _editor_for(self, file: RecipeFile) -> Editor:
        editor = Editor(
            self.host,
            file,
            Actions(
                self._browse, self._reset, self._play, partial(leave_safely, self, self._leave)
            ),
        )
        editor.node.reparent_to(self._under)
        return editor

    def _browse(self) -> None:
        self.editor.file.keep_changes()
        self.editor.next_page = ChoicePage(
            self.host, "Open a recipe", self._shelf.menu(True), self._open
        )

    def _open(self, source: str | Path) -> None:
        with self.editor.complaining():
            file = RecipeFile(self._shelf, source)
            self.editor.file.keep_changes()
            self.editor.close()
            self.editor = self._editor_for(file)

    def _reset(self) -> None:
        file = self.editor.file
        if file.can_discard:
            file.discard()
            self._open(file.draft.version.recipe.generator)
        else:
            file.draft.reset()

    def _play(self) -> None:
        file, viewport = self.editor.file, self.editor.viewport
        file.keep_changes()
        recipe, seed = file.draft.version
        near = (0, 0) if viewport.tab is Tab.GLOBE else viewport.lookout.spot
        self._enter(
            WorldChoice(WORLDS.unused(self._saves, file.name), seed, Design(recipe, seed), near)
        )
