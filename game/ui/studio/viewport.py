"""The studio's picture, with its tabs."""

import math
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial

from panda3d.core import NodePath

from game.exchange.kinds import MAP_LAYERS
from game.space import HEIGHT, Spot
from game.studio.draft import Draft, Version
from game.studio.painter import Painter
from game.studio.previews import Framing, Tab, framing
from game.terrain.planet.schema import PlanetRecipe
from game.ui.slider import Slider
from game.ui.studio.flat_panes import MapPane, SlicePane
from game.ui.studio.panes import Lookout, Pane
from game.ui.studio.solid_panes import GlobePane, LandPane
from game.ui.widgets import ACCENT, FAINT, PLAIN, Button, Label, Place
from game.view.window import Window

TAB_SIZE, LAYER_SIZE, EDGE = (0.13, 0.046), (0.17, 0.038), 0.012
# The pointer may slip this far during a click.
CLICK_SLACK = 0.008
_LAYER_NAMES = {"a": "A: temperature", "b": "B: moisture", "c": "C: height", "base": "Base height"}


def _planet_of(version: Version) -> object:
    """All that a globe depends on."""
    recipe = version.recipe
    assert isinstance(recipe, PlanetRecipe)
    return version.seed, recipe.planet.model_copy(update={"landing": None})


class Viewport:
    def __init__(self, window: Window, parent: NodePath, draft: Draft) -> None:
        self.lookout = lookout = Lookout()
        self.tab, self.pictures_shown = Tab.GLOBE, 0
        # The first is 1 high and lies under the controls. The second is in the page's units.
        self._flat, self._tools = (parent.attach_new_node(name) for name in ("pane", "tools"))
        self._draft, self._painter = draft, Painter()
        self._finder = ThreadPoolExecutor(1, thread_name_prefix="finder")
        self._finding: Future[Framing] | None = None
        self._sought: object = None
        self._resumed_at: Spot | None = None
        self._layers: list[str] = []
        self._globe_version: Version | None = None
        self._land = LandPane(window, lookout)
        self._panes: dict[Tab, Pane] = {
            Tab.GLOBE: GlobePane(window, draft, lookout),
            Tab.LAND: self._land,
            Tab.MAP: MapPane(self._flat, lookout),
            Tab.SLICE: SlicePane(self._flat, lookout),
        }
        self._size: Place = (1.0, 1.0)
        # Where a drag began, and where it was last.
        self._grab: tuple[Place, Place] | None = None
        self._is_second_button = self._has_moved = False

        def button(size: Place, text: str, holder: object, name: str, value: object) -> Button:
            choose = partial(setattr, holder, name, value)
            return Button(self._tools, (0, 0), size, text, choose, text_size=0.55 * size[1] - 0.001)

        self._tabs = {tab: button(TAB_SIZE, tab.title(), self, "tab", tab) for tab in Tab}
        self._layer_buttons = {
            layer: button(
                LAYER_SIZE, _LAYER_NAMES.get(layer, layer.title()), lookout, "layer", layer
            )
            for layer in MAP_LAYERS
        }
        self._cutter = self._tools.attach_new_node("cut")
        cut = partial(setattr, lookout, "cut")
        self._cut = Slider(self._cutter, (0, 0), (0.24, TAB_SIZE[1]), range(2, HEIGHT + 1), cut)
        self._hint = Label(self._tools, (0, 0), colour=FAINT, size=0.02).carded()
        self.buttons = [*self._tabs.values(), *self._layer_buttons.values(), self._cut]

    @property
    def is_busy(self) -> bool:
        return self._finding is not None or self._painter.is_busy

    def place(self, centre: Place, size: Place) -> None:
        self._size = size
        self._flat.set_pos(*centre, 0)
        self._flat.set_scale(size[1])
        self._tools.set_pos(*centre, 0)

    def resume(self, tab: Tab, focus: Spot) -> None:
        self.tab, self._resumed_at = tab, focus

    def look_for(self, biome: str | None) -> None:
        """Moves to that biome, or to the start, each time that it or the seed has changed."""
        recipe, seed = version = self._draft.version
        sought, before = (recipe.generator, seed, biome), self._sought
        if sought == before:
            return
        self._sought = sought
        is_same_world = isinstance(before, tuple) and before[:2] == sought[:2]
        if is_same_world and biome is None:
            return
        if self._finding is not None:
            self._finding.cancel()
        start = self.lookout.spot if is_same_world and self._layers else None
        if self._resumed_at is not None:
            start, biome, self._resumed_at = self._resumed_at, None, None
        self._finding = self._finder.submit(framing, version, biome, start)
        if biome is not None and self.tab is Tab.GLOBE:
            self.tab = Tab.LAND

    def grab(self, pointer: NodePath, is_second_button: bool) -> None:
        at = self._in_pane(pointer)
        self._grab, self._is_second_button, self._has_moved = (at, at), is_second_button, False

    def zoom(self, steps: int) -> None:
        if self._layers:
            self._panes[self.tab].zoom(steps)

    def drag(self, is_held: bool, pointer: NodePath) -> None:
        if self._cut.is_held:
            self._cut.is_held = is_held
            self._cut.drag_to((pointer.get_x(self._cutter), 0))
        if self._grab is None or not self._layers:
            return
        (first, last), at, pane = self._grab, self._in_pane(pointer), self._panes[self.tab]
        self._has_moved |= math.dist(first, at) > CLICK_SLACK
        if self._has_moved:
            pane.drag((at[0] - last[0], at[1] - last[1]), self._is_second_button)
        self._grab = (first, at if self._has_moved else last) if is_held else None
        if not (is_held or self._has_moved or self._is_second_button):
            pane.click(at, self._size[0] / self._size[1])

    def draw(self, pointer: NodePath) -> None:
        if self._finding is not None and self._finding.done():
            finding, self._finding = self._finding, None
            self._adopt(finding.result())
        is_planet = isinstance(self._draft.version.recipe, PlanetRecipe)
        self.tab = Tab.LAND if self.tab is Tab.GLOBE and not is_planet else self.tab
        for tab, pane in self._panes.items():
            (pane.root.show if tab is self.tab else pane.root.hide)()
        self._draw_tools([tab for tab in Tab if is_planet or tab is not Tab.GLOBE])
        if not self._layers:
            return
        self._painter.want(self._version_to_paint(), self.lookout.view(self.tab))
        if (painted := self._painter.take()) is not None:
            self._panes[painted[0].tab].show(*painted)
            self.pictures_shown += 1
        pane = self._panes[self.tab]
        pane.draw(self._size[0] / self._size[1])
        self._hint.show(pane.describe(self._in_pane(pointer)) or pane.hint)

    def close(self) -> None:
        self._finder.shutdown(cancel_futures=True)
        self._painter.close()
        for pane in self._panes.values():
            pane.close()

    def _adopt(self, found: Framing) -> None:
        if found.layers != self._layers:
            self._layers, self.lookout.spans, self.lookout.layer = (
                found.layers,
                found.spans,
                found.layer,
            )
            self._land.frame(found)
        self.lookout.focus = found.focus

    def _version_to_paint(self) -> Version:
        version, before = self._draft.version, self._globe_version
        if self.tab is not Tab.GLOBE:
            return version
        if before is None or _planet_of(before) != _planet_of(version):
            self._globe_version = before = version
        return before

    def _in_pane(self, pointer: NodePath) -> Place:
        return pointer.get_x(self._flat), pointer.get_y(self._flat)

    def _draw_tools(self, tabs: list[Tab]) -> None:
        right, top = self._size[0] / 2 - EDGE, self._size[1] / 2 - EDGE
        for tab, button in self._tabs.items():
            (button.node.show if tab in tabs else button.node.hide)()
            button.recolour(ACCENT if tab is self.tab else PLAIN)
        for slot, tab in enumerate(tabs):
            x = -right + TAB_SIZE[0] / 2 + slot * (TAB_SIZE[0] + 0.004)
            self._tabs[tab].node.set_pos(x, top - TAB_SIZE[1] / 2, 0)
        layers = self._layers if self.tab is Tab.MAP else []
        for layer, button in self._layer_buttons.items():
            (button.node.show if layer in layers else button.node.hide)()
            button.recolour(ACCENT if layer == self.lookout.layer else PLAIN)
        for slot, layer in enumerate(layers):
            y = top - LAYER_SIZE[1] / 2 - slot * (LAYER_SIZE[1] + 0.004)
            self._layer_buttons[layer].node.set_pos(right - LAYER_SIZE[0] / 2, y, 0)
        (self._cutter.show if self.tab is Tab.LAND else self._cutter.hide)()
        self._cutter.set_pos(right - 0.12, 0.075 - top, 0)
        cut = self.lookout.cut or self._land.cut
        self._cut.show(cut)
        self._cut.label.show("Cut: none" if cut == HEIGHT else f"Cut at y = {cut}")
        self._hint.node.set_y(0.008 - top)
