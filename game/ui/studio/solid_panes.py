"""The tabs that show something to orbit: the globe and the land."""

import numpy as np

from game.play.looking import Look
from game.space import HEIGHT
from game.studio.diorama import Diorama
from game.studio.draft import Draft
from game.studio.previews import SPANS, Framing, Tab, View
from game.terrain.planet.globe import Globe
from game.terrain.planet.schema import Landing, PlanetRecipe
from game.ui.studio.panes import Lookout, Pane
from game.ui.widgets import Place
from game.view.camera import Orbit
from game.view.globe import WHOLE_DISTANCE, GlobeScene, bulk_of, look_at
from game.view.scene import Scene, Viewpoint
from game.view.window import Window

DEGREES_PER_PANE, ZOOM_STEP = 200.0, 1.2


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
