"""The pause menu."""

from collections.abc import Callable
from functools import partial

from game.scripting.pi.port import ScriptingPort
from game.ui.pages import Page
from game.ui.screen import Host
from game.ui.settings_pages import SettingsPage
from game.ui.widgets import ACCENT, FAINT, PLAIN, Button, Label
from game.view.devices import Event, Kind

BUTTON_SIZE = (0.5, 0.068)
FIRST_BUTTON_Y, BUTTON_SPACING = 0.114, 0.084


class PausePage(Page):
    def __init__(
        self,
        host: Host,
        name: str,
        seed: int,
        port: ScriptingPort,
        actions: tuple[Callable[[], None], Callable[[], None], Callable[[], None]],
    ) -> None:
        """`actions` switch scripting, save, and leave."""
        super().__init__(host, (0.58, 0.594))
        self._port, (switch_scripting, save, leave) = port, actions
        self.add_panel()
        title = Label(self.node, (0, 0.242), size=0.038)
        title.show(title.shortened(name, BUTTON_SIZE[0]))
        Label(self.node, (0, 0.19), f"Seed {seed}", colour=FAINT, size=0.023)
        choices = {
            "Resume": self.dismiss,
            "Settings": self.opener(partial(SettingsPage, host)),
            "Scripting": switch_scripting,
            "Save": save,
            "Save and quit to menu": leave,
        }
        for row, (text, on_click) in enumerate(choices.items()):
            at, colour = (0, FIRST_BUTTON_Y - row * BUTTON_SPACING), PLAIN if row else ACCENT
            self.buttons.append(Button(self.node, at, BUTTON_SIZE, text, on_click, colour))
        self._scripting = self.buttons[list(choices).index("Scripting")].label

    def draw(self) -> None:
        port = self._port
        self._scripting.show(
            f"Scripting: on port {port.number}" if port.is_open else "Scripting: off"
        )
        super().draw()


class WatchingPage(Page):
    """Frees the mouse and hides nothing, for a player who runs scripts from another window."""

    pauses = False

    def __init__(self, host: Host) -> None:
        super().__init__(host, (1.0, 1.0))
        Label(self.node, (0, -0.45), "Scripting is on. Click to play.", size=0.024).carded()

    def handle(self, event: Event) -> None:
        if event.kind is Kind.DOWN and event.name in ("mouse1", "escape"):
            self.dismiss()
