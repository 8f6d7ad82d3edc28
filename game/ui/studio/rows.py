"""One line of the inspector. It takes the shape of whichever control it is given."""

from collections.abc import Callable
from enum import Enum, auto
from functools import partial

from panda3d.core import NodePath
from PIL import ImageColor

from game.studio.controls import Control, Form
from game.ui.slider import Slider
from game.ui.text_box import TextBox
from game.ui.widgets import ACCENT, FAINT, LEFT, RIGHT, WELL, Button, Label, Rectangle

# Measured from the middle of the row.
WIDTH, HEIGHT, INDENT = 0.6, 0.042, 0.014
SLIDER_X, SLIDER_WIDTH, VALUE_X, VALUE_WIDTH = 0.07, 0.21, 0.24, 0.12
TEXT = 0.021
_INNER, _TOOL = HEIGHT - 0.008, 0.036
_POSITIONS = range(421)
_CLEAR, _HEADING, _OPEN = (0, 0, 0, 0), (0.16, 0.2, 0.25, 0.9), (0.2, 0.31, 0.42, 1)


class Press(Enum):
    OPEN = auto()
    SWITCH = auto()
    CHOOSE = auto()
    TYPE = auto()
    ADD = auto()
    REMOVE = auto()
    UP = auto()
    DOWN = auto()


TOOLS = {
    Press.ADD: "+",
    Press.REMOVE: "\N{MULTIPLICATION SIGN}",
    Press.DOWN: "\u2039",
    Press.UP: "\u203a",
}


def _tools_of(control: Control) -> list[Press]:
    """From the right."""
    index, parent = control.address[-1], control.parent
    tools = [Press.ADD] * control.has_room + [Press.REMOVE] * control.is_removable
    if isinstance(index, int) and parent is not None and control.form is Form.TABLE:
        tools += [Press.DOWN] * (index < len(parent.value) - 1) + [Press.UP] * (index > 0)
    return tools


def tool_x(slot: int) -> float:
    return (WIDTH - _TOOL) / 2 - slot * (_TOOL + 0.003)


class Row:
    def __init__(
        self,
        parent: NodePath,
        pressed: Callable[["Row", Press], None],
        dragged: Callable[["Row", float], None],
    ) -> None:
        self.node = node = parent.attach_new_node("row")
        self.control: Control | None = None

        def button(x: float, width: float, text: str, press: Press) -> Button:
            act = partial(pressed, self, press)
            return Button(node, (x, 0), (width, _INNER), text, act, text_size=TEXT)

        self.whole = button(0, WIDTH, "", Press.OPEN)
        self._arrow = Label(node, (0, 0), "\u203a", size=0.03)
        self._name = Label(node, (0, 0), "", LEFT, size=TEXT)
        self._glimpse = Label(node, (0, 0), "", RIGHT, FAINT, 0.018)
        self.slider = Slider(
            node,
            (SLIDER_X, 0),
            (SLIDER_WIDTH, _INNER - 0.008),
            _POSITIONS,
            lambda position: dragged(self, position / _POSITIONS[-1]),
        )
        self._swatch = Rectangle(node, (SLIDER_X, 0), (SLIDER_WIDTH, _INNER - 0.008))
        self.box = TextBox(node, (VALUE_X, 0), (VALUE_WIDTH, _INNER), "", TEXT)
        self.box.on_click = partial(pressed, self, Press.TYPE)
        self._switch = button(VALUE_X, VALUE_WIDTH, "", Press.SWITCH)
        self._choice = button(0.11, 0.29, "", Press.CHOOSE)
        self._tools = {press: button(0, _TOOL, sign, press) for press, sign in TOOLS.items()}
        for press in (Press.UP, Press.DOWN):
            self._tools[press].label.node.set_scale(0.036)
            _turn(self._tools[press].label.node)
        self.buttons = [self.whole, self.slider, self.box, self._switch, self._choice]
        self.buttons += self._tools.values()

    def show(self, control: Control, is_open: bool) -> None:
        self.control, form, tools = control, control.form, _tools_of(control)
        parts = {
            self._arrow.node: control.opens,
            self.slider.node: form is Form.NUMBER and control.limits is not None,
            self._swatch.node: form is Form.COLOUR,
            self.box.node: form in (Form.NUMBER, Form.COLOUR),
            self._switch.node: form is Form.SWITCH,
            self._choice.node: form is Form.CHOICE,
            **{button.node: press in tools for press, button in self._tools.items()},
        }
        for node, is_shown in parts.items():
            (node.show if is_shown else node.hide)()
        for slot, press in enumerate(tools):
            self._tools[press].node.set_x(tool_x(slot))
        self._show_name(control, is_open, tool_x(len(tools)) + 0.008)
        self._show_value(control)

    def _show_name(self, control: Control, is_open: bool, right: float) -> None:
        left = -WIDTH / 2 + 0.008 + INDENT * (len(control.address) - 1)
        is_heading = control.form in (Form.TABLE, Form.COLLECTION)
        self.whole.recolour(_OPEN if is_open else _HEADING if is_heading else _CLEAR)
        self._arrow.node.set_pos(left + 0.005, -0.008, 0)
        self._arrow.node.set_r(0)
        if is_open:
            _turn(self._arrow.node, left + 0.005, -1)
        left += 0.018 * control.opens
        self._name.node.set_x(left)
        wide = is_heading or control.form is Form.SWITCH
        name = self._name.shortened(control.label, (0.17 if wide else -0.04) - left)
        self._name.show(name)
        self._glimpse.node.set_x(right)
        room = right - left - self._name.width_of(name) - 0.03
        self._glimpse.show(self._glimpse.shortened(control.text, room) if is_heading else "")

    def _show_value(self, control: Control) -> None:
        if control.form in (Form.NUMBER, Form.COLOUR):
            self.box.replace(control.text)
        if control.form is Form.NUMBER and control.limits is not None:
            self.slider.show(round(control.share * _POSITIONS[-1]))
        elif control.form is Form.COLOUR:
            red, green, blue = (part / 255 for part in ImageColor.getrgb(control.value)[:3])
            self._swatch.node.set_color_scale(red, green, blue, 1)
        elif control.form is Form.SWITCH:
            self._switch.label.show("On" if control.value else "Off")
            self._switch.recolour(ACCENT if control.value else WELL)
        elif control.form is Form.CHOICE:
            self._choice.label.show(self._choice.label.shortened(control.text, 0.27))


def _turn(sign: NodePath, x: float = 0.0, way: int = 1) -> None:
    """A quarter turn about its own middle, to the left or, with a `way` of -1, to the right."""
    sign.set_r(-90 * way)
    sign.set_pos(x + way * 0.27 * sign.get_sx(), 0, 0)
