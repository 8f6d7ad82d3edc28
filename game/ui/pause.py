"""The pause menu."""

from collections.abc import Callable

from panda3d.core import NodePath

from game.ui.widgets import ACCENT, FAINT, PLAIN, SHADE, Button, Label, Rectangle

BUTTON_SIZE = (0.5, 0.068)
FIRST_BUTTON_Y, BUTTON_SPACING = 0.07, 0.084


class PauseMenu:
    def __init__(
        self, parent: NodePath, name: str, seed: int, choices: dict[str, Callable[[], None]]
    ) -> None:
        self.node = parent.attach_new_node("pause")
        Rectangle(self.node, (0, 0), (99, 99), (0, 0, 0, 0.35))
        Rectangle(self.node, (0, 0.04), (0.58, 0.42), SHADE)
        title = Label(self.node, (0, 0.196), size=0.038)
        title.show(title.shortened(name, BUTTON_SIZE[0]))
        Label(self.node, (0, 0.146), f"Seed {seed}", colour=FAINT, size=0.023)
        self.buttons = [
            Button(
                self.node,
                (0, FIRST_BUTTON_Y - row * BUTTON_SPACING),
                BUTTON_SIZE,
                text,
                on_click,
                PLAIN if row else ACCENT,
            )
            for row, (text, on_click) in enumerate(choices.items())
        ]
        self.node.hide()
