"""The tabs that show a flat picture: the map and the slice."""

import math
from typing import ClassVar

import numpy as np
from panda3d.core import NodePath

from game.blocks.registry import Registry
from game.exchange.kinds import WORKINGS_LAYERS
from game.studio.previews import Chart, Tab, View
from game.studio.section import Section
from game.terrain.overworld.stages import Overworld
from game.ui.studio.panes import Lookout, Pane
from game.ui.widgets import Place, Rectangle


class _FlatPane(Pane):
    """A picture that follows the pointer at once, while the next one is worked out."""

    tab: ClassVar[Tab]
    # Of the pane's height, which leaves room for the tabs and the hint.
    SIDE = 0.78

    def __init__(self, parent: NodePath, lookout: Lookout) -> None:
        self.root = parent.attach_new_node(self.tab)
        self._lookout, self._side = lookout, self.SIDE
        Rectangle(self.root, (0, 0), (99, 99), (0.07, 0.09, 0.12, 1))
        self._picture = Rectangle(self.root, (0, 0), (0, 0))

    @property
    def _scale(self) -> float:
        """Blocks in the pane's height."""
        return self._lookout.spans[self.tab] / self._side

    def zoom(self, steps: int) -> None:
        self._lookout.widen(self.tab, self._lookout.spans[self.tab] * 2.0**steps)

    def draw(self, width: float) -> None:
        self._side = min(self.SIDE, width - 0.04)


class MapPane(_FlatPane):
    tab = Tab.MAP
    hint = "Drag to move, wheel to zoom, click to centre the other tabs there."
    _chart: Chart | None = None

    def __init__(self, parent: NodePath, lookout: Lookout) -> None:
        super().__init__(parent, lookout)
        for grown, colour in ((0.003, (0, 0, 0, 0.7)), (0, (1, 1, 1, 1))):
            for size in ((0.026 + grown, 0.002 + grown), (0.002 + grown, 0.026 + grown)):
                Rectangle(self.root, (0, 0), size, colour)

    def show(self, view: View, preview: Chart) -> None:
        self._chart = preview
        self._picture.paint(preview.image, crisp=preview.view.step == 1)

    def draw(self, width: float) -> None:
        super().draw(width)
        if self._chart is not None:
            east, south = np.subtract(self._chart.view.centre, self._lookout.focus) / self._scale
            side = self._chart.view.size / self._scale
            self._picture.place((east, -south), (side, side))

    def drag(self, by: Place, is_second_button: bool) -> None:
        self._lookout.move(-by[0] * self._scale, by[1] * self._scale)

    def click(self, at: Place, width: float) -> None:
        self.drag((-at[0], -at[1]), False)

    def describe(self, at: Place) -> str:
        if self._chart is None or max(map(abs, at)) > self._side / 2:
            return ""
        (x, z), scale = self._lookout.focus, self._scale
        x, z = math.floor(x + at[0] * scale), math.floor(z - at[1] * scale)
        generator, layer = self._chart.generator, self._chart.view.layer
        value = f"y {generator.surface((x, z), 1, 1)['height'].item()}"
        if isinstance(generator, Overworld) and layer in WORKINGS_LAYERS:
            value = f"{layer} {generator.workings((x, z), 1, 1)[layer].item():.2f}"
        return f"{generator.biome(x, z).replace('_', ' ')}   x {x}, z {z}   {value}"


class SlicePane(_FlatPane):
    tab = Tab.SLICE
    hint = "Drag sideways to move east and west, up and down for north and south."
    _section: Section | None = None

    def show(self, view: View, preview: Section) -> None:
        self._section = preview
        self._picture.paint(preview.image, crisp=True)

    def draw(self, width: float) -> None:
        super().draw(width)
        if self._section is not None:
            across, up = self._section.blocks.shape
            east = self._section.corner[0] + across / 2 - self._lookout.focus[0]
            self._picture.place((east / self._scale, 0), (across / self._scale, up / self._scale))

    def drag(self, by: Place, is_second_button: bool) -> None:
        self._lookout.move(-by[0] * self._scale, by[1] * self._scale / 4)

    def describe(self, at: Place) -> str:
        if self._section is None:
            return ""
        (west, bottom), blocks = self._section.corner, self._section.blocks
        x, z = (
            math.floor(self._lookout.focus[0] + at[0] * self._scale),
            round(self._lookout.focus[1]),
        )
        y = math.floor(bottom + blocks.shape[1] / 2 + at[1] * self._scale)
        if not (0 <= x - west < blocks.shape[0] and 0 <= y - bottom < blocks.shape[1]):
            return ""
        return f"{Registry().names[blocks[x - west, y - bottom]]}   x {x}, y {y}, z {z}"
