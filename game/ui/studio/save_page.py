"""Asks for the name of a recipe."""

from pathlib import Path

from game.errors import OverhangError
from game.studio.recipe_file import RecipeFile
from game.ui.pages import ROW_HEIGHT, Page
from game.ui.screen import Host
from game.ui.widgets import ACCENT, FAINT, LEFT, WARNING, Button, Label
from game.view.devices import Event, Kind


class SavePage(Page):
    def __init__(self, host: Host, file: RecipeFile) -> None:
        super().__init__(host, (0.9, 0.4))
        self._file = file
        # The other recipe that the user has been warned of replacing.
        self._to_replace: Path | None = None
        self.add_panel("Save the recipe")
        self._name = self.focus = self.add_box(self.node, (0, 0.07), 0.84, "Name")
        self._name.replace(file.name if file.path else f"My {file.name}", selected=True)
        self._note = Label(self.node, (-0.42, 0.01), "", LEFT, FAINT, 0.021, wrap=0.84)
        self._note.show("It will appear in New world. Its one file is all that others need.")
        self.buttons += [
            Button(self.node, (0.11, -0.145), (0.2, ROW_HEIGHT), "Cancel", self.dismiss),
            Button(self.node, (0.32, -0.145), (0.2, ROW_HEIGHT), "Save", self._save, ACCENT),
        ]

    def handle(self, event: Event) -> None:
        if event[:2] == (Kind.STROKE, "enter"):
            self._save()
        else:
            super().handle(event)

    def _save(self) -> None:
        try:
            path = self._file.path_for(self._name.text)
            if path.exists() and path not in (self._file.path, self._to_replace):
                self._to_replace = path
                self._warn(
                    f"There is already a recipe called {path.stem}. Save again to replace it."
                )
                return
            self._file.save(path)
        except OverhangError as error:
            self._warn(str(error))
        else:
            self.dismiss()

    def _warn(self, problem: str) -> None:
        self._note.text_node.set_text_color(WARNING)
        self._note.show(problem)
