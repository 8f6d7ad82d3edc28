"""The pause menu."""

from collections.abc import Callable
from functools import partial

from game.ui.pages import Page
from game.ui.screen import Host
from game.ui.scripting import ScriptingSwitch
from game.ui.settings_pages import SettingsPage
from game.ui.widgets import ACCENT, FAINT, PLAIN, Button, Label

BUTTON_SIZE = (0.5, 0.068)
FIRST_BUTTON_Y, BUTTON_SPACING = 0.114, 0.084


class PausePage(Page):
    def __init__(
        self,
        host: Host,
        name: str,
        seed: int,
        scripting: ScriptingSwitch,
        save: Callable[[], None],
        leave: Callable[[], None],
    ) -> None:
        super().__init__(host, (0.58, 0.594))
        self._switch = scripting
        self.add_panel()
        title = Label(self.node, (0, 0.242), size=0.038)
        title.show(title.shortened(name, BUTTON_SIZE[0]))
        Label(self.node, (0, 0.19), f"Seed {seed}", colour=FAINT, size=0.023)
        choices = {
            "Resume": self.dismiss,
            "Settings": self.opener(partial(SettingsPage, host)),
            "Scripting": scripting.press,
            "Save": save,
            "Save and quit to menu": leave,
        }
        for row, (text, on_click) in enumerate(choices.items()):
            at, colour = (0, FIRST_BUTTON_Y - row * BUTTON_SPACING), PLAIN if row else ACCENT
            self.buttons.append(Button(self.node, at, BUTTON_SIZE, text, on_click, colour))
        self._scripting = self.buttons[list(choices).index("Scripting")].label

    def draw(self) -> None:
        self._scripting.show(str(self._switch))
        super().draw()
