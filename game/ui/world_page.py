"""Renaming, duplicating and deleting a saved world."""

from collections.abc import Callable
from functools import partial

from game.errors import OverhangError
from game.ui.choice_page import ChoicePage
from game.ui.pages import ROW_HEIGHT, Page
from game.ui.screen import Host
from game.ui.widgets import DANGER, FAINT, LEFT, PLAIN, WARNING, Button, Label
from game.ui.world_list import Thumbnail, details_of
from game.view.devices import Event, Kind
from game.world.backups import backups_of, restore
from game.world.saves import SavedWorld, duplicate_world, rename_world, trash_world

RENAME_AT = (0.29, -0.12)
DUPLICATE_AT, RESTORE_AT, DELETE_AT, BACK_AT = ((x, -0.2) for x in (-0.29, -0.097, 0.097, 0.29))
CONFIRM_AT, CANCEL_AT = (-0.175, -0.08), (0.175, -0.08)


class ConfirmDeleting(Page):
    def __init__(self, host: Host, name: str, delete: Callable[[], None]) -> None:
        super().__init__(host, (0.74, 0.28))
        title = self.add_panel()
        title.show(f"Delete {title.shortened(name, 0.52)}?")
        note = "It goes to your system's trash, where you can get it back."
        Label(self.node, (-0.34, 0.015), note, LEFT, FAINT, 0.024)
        self._delete, size = delete, (0.33, ROW_HEIGHT)
        self.buttons += [
            Button(self.node, CONFIRM_AT, size, "Delete", self._confirm, DANGER),
            Button(self.node, CANCEL_AT, size, "Cancel", self.dismiss),
        ]

    def _confirm(self) -> None:
        self.dismiss()
        self._delete()


class WorldPage(Page):
    def __init__(self, host: Host, world: SavedWorld, changed: Callable[[], None]) -> None:
        super().__init__(host, (0.82, 0.66))
        title = self.add_panel()
        title.show(title.shortened(world.name, 0.76))
        Thumbnail(self.node, (-0.17, 0.09), 0.42).show(world)
        Label(self.node, (0.06, 0.19), details_of(world), LEFT, FAINT, 0.021)
        self._world, self._changed = world, changed
        self._name = self.focus = self.add_box(self.node, (-0.1, RENAME_AT[1]), 0.56, "Name")
        self._name.replace(world.name)
        self._problem = Label(self.node, (0, -0.26), colour=WARNING, size=0.022, wrap=0.76)
        self._problem.show(str(world.fault or ""))
        duplicate = partial(self._try, partial(duplicate_world, world.path))
        trash = partial(self._try, partial(trash_world, world.path))
        confirm, size = (
            self.opener(partial(ConfirmDeleting, host, world.name, trash)),
            (0.18, ROW_HEIGHT),
        )
        self.buttons += [
            Button(self.node, RENAME_AT, (0.18, ROW_HEIGHT), "Rename", self._rename),
            Button(self.node, DUPLICATE_AT, size, "Duplicate", duplicate),
            Button(self.node, RESTORE_AT, size, "Restore…", self._offer_backups),
            Button(self.node, DELETE_AT, size, "Delete…", confirm, DANGER),
            Button(self.node, BACK_AT, size, "Back", self.dismiss, PLAIN),
        ]

    def handle(self, event: Event) -> None:
        if event[:2] == (Kind.STROKE, "enter"):
            self._rename()
        else:
            super().handle(event)

    def _offer_backups(self) -> None:
        path = self._world.path
        if not (backups := backups_of(path)):
            self._problem.show("This world has no backup yet.")
            return
        self.next_page = ChoicePage(
            self.host,
            "Go back to a backup",
            {f"{backup.made:%Y-%m-%d %H:%M}  ({backup.number})": backup for backup in backups},
            lambda backup: self._try(partial(restore, path, backup.number)),
        )

    def _rename(self) -> None:
        self._try(partial(rename_world, self._world.path, self._name.text))

    def _try(self, change: Callable[[], object]) -> None:
        try:
            change()
        except OverhangError as error:
            self._problem.show(str(error))
        else:
            self._changed()
            self.dismiss()
