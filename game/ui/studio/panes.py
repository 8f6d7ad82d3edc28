"""What each tab shows, and what the pointer does there.

Places are measured from the middle of the pane, which is 1 high.
"""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any, ClassVar

import numpy as np
from panda3d.core import NodePath

from game.blocks.registry import Registry
from game.exchange.map_layers import WORKINGS_LAYERS
from game.play.looking import Look
from game.space import EDGE, HEIGHT, Spot
from game.studio.diorama import Diorama
from game.studio.draft import Draft
from game.studio.previews import SPANS, Chart, Framing, Tab, View
from game.studio.section import Section
from game.terrain.overworld.stages import Overworld
from game.terrain.planet.globe import Globe
from game.terrain.planet.schema import Landing, PlanetRecipe
from game.ui.widgets import Place, Rectangle
from game.view.camera import Orbit
from game.view.globe import WHOLE_DISTANCE, GlobeScene, bulk_of, look_at
from game.view.scene import Scene, Viewpoint
from game.view.window import Window

DEGREES_PER_PANE, ZOOM_STEP = 200.0, 1.2
_FARTHEST_FOCUS = EDGE - 100_000


@dataclass
class Lookout:
    """Where the studio looks. All tabs share it."""

    focus: tuple[float, float] = (0.0, 0.0)
    spans: dict[Tab, int] = field(default_factory=dict)
    layer: str = "terrain"
    cut: int | None = None

    @property
    def spot(self) -> Spot:
        return round(self.focus[0]), round(self.focus[1])

    def view(self, tab: Tab) -> View:
        if tab is Tab.GLOBE:
            return View(tab)
        return View(tab, self.spot, self.spans[tab], self.layer, self.cut)

    def move(self, east: float, south: float) -> None:
        x, z = np.clip(
            np.add(self.focus, (east, south)), -_FARTHEST_FOCUS, _FARTHEST_FOCUS
        ).tolist()
        self.focus = (x, z)

    def widen(self, tab: Tab, span: float) -> None:
        self.spans[tab] = min(max(2 ** round(math.log2(span)), SPANS[tab][0]), SPANS[tab][1])


class Pane(ABC):
    hint: ClassVar[str]
    root: NodePath

    @abstractmethod
    def show(self, view: View, preview: Any) -> None: ...

    @abstractmethod
    def draw(self, width: float) -> None: ...

    @abstractmethod
    def drag(self, by: Place, is_second_button: bool) -> None: ...

    @abstractmethod
    def zoom(self, steps: int) -> None:
        """Outward."""

    def click(self, at: Place, width: float) -> None:  # noqa: B027
        pass

    def describe(self, at: Place) -> str:
        return ""

    def close(self) -> None:
        self.root.remove_node()


def _turned(look: Look, by: Place, speed: float = 1.0) -> Look:
    return look.turned(by[0] * DEGREES_PER_PANE * speed, -by[1] * DEGREES_PER_PANE * speed)


class GlobePane(Pane):
    hint = "Drag to turn, wheel to zoom, click where you want to land."

    def __init__(self, window: Window, draft: Draft, lookout: Lookout) -> None:
        self._scene, self._window, self._draft, self._lookout = (
            GlobeScene(window),
            window,
            draft,
            lookout,
        )
        self.root = self._scene.root
        self._orbit: Orbit | None = None
        self._landing: Landing | None = None
        self._bulk = 1.0

    def show(self, view: View, preview: Globe) -> None:
        self._scene.show(preview)
        before, self._bulk = self._bulk, bulk_of(preview)
        if self._orbit is not None:
            self._orbit = self._orbit._replace(distance=self._orbit.distance * self._bulk / before)

    def draw(self, width: float) -> None:
        if not isinstance(recipe := self._draft.version.recipe, PlanetRecipe):
            return
        radius, landing = self._bulk * recipe.planet.radius, recipe.planet.landing
        whole = WHOLE_DISTANCE * radius / min(1, width)
        orbit = self._orbit or Orbit((0, 0, 0), look_at(landing), whole)
        if landing != self._landing:
            self._landing, self._lookout.focus = landing, (0, 0)
            # A spot that was set with the sliders may lie on the far side.
            if np.dot(orbit.look.forward, landing.axes[1]) > -0.2:
                orbit = orbit._replace(look=look_at(landing))
        self._orbit = orbit._replace(distance=min(max(orbit.distance, 2 * radius), 2 * whole))
        self._scene.mark(landing)
        self._scene.look_from(self._orbit)

    def drag(self, by: Place, is_second_button: bool) -> None:
        if self._orbit is not None and self._scene.globe is not None:
            height = self._orbit.distance / self._scene.globe.planet.radius / self._bulk - 1
            self._orbit = self._orbit._replace(look=_turned(self._orbit.look, by, 0.17 * height))

    def zoom(self, steps: int) -> None:
        if self._orbit is not None:
            self._orbit = self._orbit._replace(
                distance=self._orbit.distance * ZOOM_STEP ** (steps / 2)
            )

    def click(self, at: Place, width: float) -> None:
        if self._orbit and (
            spot := self._scene.spot_under(self._orbit, 2 * at[0] / width, 2 * at[1])
        ):
            self._draft.set(("planet", "landing"), spot.model_dump())


class LandPane(Pane):
    hint = "Drag to turn, right-drag to move, wheel to zoom."
    FIELD_OF_VIEW, HOUR = 32.0, 10.0
    # From this many spans away, all of it is in view.
    WHOLE = 2.7

    def __init__(self, window: Window, lookout: Lookout) -> None:
        self.cut = HEIGHT
        self._scene, self._lookout = Scene(window), lookout
        self._scene.has_clouds = self._scene.has_haze = False
        self.root = self._scene.root
        self._look, self._distance, self._ground = Look(), 1.0, 0.0
        self._framed: object = None

    def frame(self, framing: Framing) -> None:
        self._distance = self.WHOLE * framing.width
        self._look = Look(160, 58) if framing.layer == "structures" else Look(150, 34)

    def show(self, view: View, preview: Diorama) -> None:
        self._scene.chunks.show_only(preview.patches)
        self.cut = preview.cut
        # Not after every change, or the camera would follow the land up and down.
        if self._framed != (view.focus, view.span) or abs(preview.ground - self._ground) > 40:
            self._framed, self._ground = (view.focus, view.span), preview.ground

    def draw(self, width: float) -> None:
        (x, z), span = self._lookout.focus, self._lookout.spans[Tab.LAND]
        distance = self._distance / min(1, width)
        eye = Orbit((x, self._ground - 0.08 * span, z), self._look, distance).eye
        self._scene.detail_distance = round(8 * distance)
        view = Viewpoint(eye, self._look, 8 * distance, hour=self.HOUR)
        self._scene.show(view._replace(field_of_view=self.FIELD_OF_VIEW, nearest=distance / 50), 0)

    def drag(self, by: Place, is_second_button: bool) -> None:
        if is_second_button:
            along = np.multiply(by[0], self._look.right[::2]) + np.multiply(
                by[1], self._look.heading
            )
            self._lookout.move(*(-0.6 * self._distance * along))
        else:
            yaw, pitch = _turned(self._look, by)
            self._look = Look(yaw, max(pitch, 0))

    def zoom(self, steps: int) -> None:
        least, most = SPANS[Tab.LAND]
        self._distance = min(max(self._distance * ZOOM_STEP**steps, least), 1.4 * self.WHOLE * most)
        self._lookout.widen(Tab.LAND, self._distance / self.WHOLE)

    def close(self) -> None:
        self._scene.close()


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
