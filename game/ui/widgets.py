"""The pieces that screens are made of. Positions are from the centre of a window 1 high.

ursina's own Text, Button and InputField read markup in what they show, find the pointer a frame
late, and are destroyed differently in versions 7 and 8. These are plain nodes in its UI layer.
"""

from collections.abc import Callable
from typing import Final, Literal, Self, TypeAlias

from panda3d.core import NodePath, SamplerState, TextNode, Texture
from PIL import Image

from game.ui.fonts import marked_up, own_font, width_of
from game.view.window import texture_of, unit_shape

Place: TypeAlias = tuple[float, float]
Colour: TypeAlias = tuple[float, float, float, float]

WHITE: Colour = (1, 1, 1, 1)
FAINT: Colour = (0.72, 0.77, 0.82, 1)
WARNING: Colour = (1, 0.66, 0.55, 1)
SHADE: Colour = (0.04, 0.06, 0.09, 0.86)
WELL: Colour = (0.01, 0.02, 0.03, 0.85)
PLAIN: Colour = (0.22, 0.27, 0.33, 0.95)
ACCENT: Colour = (0.25, 0.52, 0.2, 1)
DANGER: Colour = (0.6, 0.2, 0.16, 1)
TEXT_SIZE = 0.028
LEFT: Final = TextNode.A_left
CENTRE: Final = TextNode.A_center
RIGHT: Final = TextNode.A_right
# The gap between a widget's edge and its text.
PADDING = 0.016


def put(node: NodePath, at: Place, scale: float) -> None:
    node.set_pos_hpr_scale(*at, 0, 0, 0, 0, scale, scale, scale)


def smooth_texture(image: Image.Image) -> Texture:
    texture = texture_of(image)
    texture.minfilter = SamplerState.FT_linear_mipmap_linear
    return texture


class Rectangle:
    def __init__(self, parent: NodePath, at: Place, size: Place, colour: Colour = WHITE) -> None:
        self.node = unit_shape("quad", parent)
        self.node.set_color_scale(colour)
        self.place(at, size)

    def place(self, at: Place, size: Place) -> None:
        self.node.set_pos(*at, 0)
        self.node.set_scale(max(size[0], 1e-6), size[1], 1)

    def paint(self, image: Image.Image, crisp: bool = False) -> None:
        texture = smooth_texture(image)
        if crisp:
            texture.magfilter = SamplerState.FT_nearest
        self.node.set_texture(texture, 1)


class Label:
    """Shows its text exactly as it is. `at` is level with the middle of the first line."""

    def __init__(
        self,
        parent: NodePath,
        at: Place,
        text: str = "",
        align: Literal[0, 1, 2] = CENTRE,
        colour: Colour = WHITE,
        size: float = TEXT_SIZE,
        wrap: float | None = None,
    ) -> None:
        self._size = size
        self._shown: str | None = None
        self.text_node = TextNode("label")
        self.text_node.set_font(own_font())
        self.text_node.set_align(align)
        self.text_node.set_text_color(colour)
        self.text_node.set_shadow(0.05, 0.05)
        self.text_node.set_shadow_color(0, 0, 0, 0.6)
        if wrap:
            self.text_node.set_wordwrap(wrap / size)
        self.node = parent.attach_new_node(self.text_node)
        self.node.set_pos(at[0], at[1] - 0.34 * size, 0)
        self.node.set_scale(size)
        self.show(text)

    @property
    def rows(self) -> int:
        return self.text_node.get_num_rows()

    @property
    def height(self) -> float:
        return self.text_node.get_height() * self._size

    def carded(self, colour: Colour = (0, 0, 0, 0.68)) -> Self:
        """On a ground of its own, so that it can be read over any picture."""
        self.text_node.set_card_color(colour)
        self.text_node.set_card_as_margin(0.5, 0.5, 0.1, 0.25)
        return self

    def show(self, text: str) -> bool:
        """Returns whether that is a change."""
        if text == self._shown:
            return False
        self._shown = text
        (self.node.show if text else self.node.hide)()
        self.text_node.set_wtext(marked_up(text))
        return True

    def width_of(self, text: str) -> float:
        return sum(map(width_of, text)) * self._size

    def shortened(self, text: str, width: float) -> str:
        if self.width_of(text) <= width:
            return text
        while text and self.width_of(f"{text}…") > width:
            text = text[:-1]
        return f"{text}…"


class Button:
    def __init__(
        self,
        parent: NodePath,
        at: Place,
        size: Place,
        text: str,
        on_click: Callable[[], None],
        colour: Colour = PLAIN,
        text_size: float = TEXT_SIZE,
    ) -> None:
        self.node = parent.attach_new_node("button")
        self.node.set_pos(*at, 0)
        self.on_click = on_click
        self.size, self._colour = size, colour
        self._face = Rectangle(self.node, (0, 0), size, colour)
        self.label = Label(self.node, (0, 0), text, size=text_size)

    def is_under(self, pointer: Place, interface: NodePath) -> bool:
        x, y, _ = self.node.get_relative_point(interface, (*pointer, 0))
        inside = abs(x) <= self.size[0] / 2 and abs(y) <= self.size[1] / 2
        return bool(inside and not self.node.is_hidden())

    def recolour(self, colour: Colour) -> None:
        self._colour = colour

    def highlight(self, lit: bool) -> None:
        red, green, blue, alpha = self._colour
        lift = 0.1 * lit
        self._face.node.set_color_scale(red + lift, green + lift, blue + lift, alpha)


class ProgressBar:
    SIZE = (0.7, 0.016)

    def __init__(self, parent: NodePath, at: Place) -> None:
        self._at = at
        Rectangle(parent, at, (self.SIZE[0] + 0.008, self.SIZE[1] + 0.008), WELL)
        self._done = Rectangle(parent, at, (0, self.SIZE[1]), (0.5, 0.8, 0.33, 1))

    def show(self, share: float) -> None:
        width, height = self.SIZE
        self._done.place(
            (self._at[0] - width * (1 - share) / 2, self._at[1]), (width * share, height)
        )
