"""Asks before a user leaves work that cannot be saved."""

from collections.abc import Callable
from functools import partial

from game.errors import SaveError
from game.ui.pages import ROW_HEIGHT, Page
from game.ui.screen import Host, Screen
from game.ui.widgets import ACCENT, DANGER, LEFT, WARNING, Button, Label

STAY_AT, RETRY_AT, ABANDON_AT = ((x, -0.15) for x in (-0.33, 0, 0.33))


class UnsavedPage(Page):
    def __init__(
        self, host: Host, problem: str, retry: Callable[[], None], abandon: Callable[[], None]
    ) -> None:
        super().__init__(host, (1.04, 0.42))
        self.add_panel("Your latest changes are not saved")
        advice = "Make room on the disk or let the folder be written, and try again."
        Label(self.node, (-0.49, 0.08), f"{problem}\n{advice}", LEFT, WARNING, 0.024, wrap=0.98)
        size = (0.31, ROW_HEIGHT)
        self.buttons += [
            Button(self.node, STAY_AT, size, "Stay", self.dismiss),
            Button(self.node, RETRY_AT, size, "Try again", retry, ACCENT),
            Button(self.node, ABANDON_AT, size, "Leave without saving", abandon, DANGER),
        ]


def leave_safely(screen: Screen, leave: Callable[[], None]) -> None:
    """Calls `leave` once all is saved, or once the user has agreed to lose it."""

    def abandon() -> None:
        screen.is_abandoned = True
        leave()

    try:
        screen.save_now()
    except SaveError as error:
        screen.ask(
            UnsavedPage(screen.host, str(error), partial(leave_safely, screen, leave), abandon)
        )
    else:
        leave()
