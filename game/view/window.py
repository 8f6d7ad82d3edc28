"""Opens the window. All that differs between ursina 7 and 8, or needs working around, is here."""

import io
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, redirect_stdout
from typing import Any

from panda3d.core import (
    GraphicsPipeSelection,
    NodePath,
    PythonCallbackObject,
    Texture,
    TransparencyAttrib,
    WindowProperties,
    load_prc_file_data,
)
from PIL import Image

from game.errors import OverhangError
from game.paths import ASSETS


@contextmanager
def _quietly() -> Iterator[None]:
    """ursina chatters, and so do system libraries when there is no sound device or display."""
    errors = os.dup(2)
    with open(os.devnull, "wb") as nowhere, redirect_stdout(io.StringIO()):  # noqa: PTH123
        os.dup2(nowhere.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(errors, 2)
            os.close(errors)


# ursina searches the folder of argv[0] for assets, and runs a settings file if it finds one.
_program, sys.argv[0] = sys.argv[0], str(ASSETS / "shaders" / "overhang")
try:
    with _quietly():
        import ursina
finally:
    sys.argv[0] = _program

TITLE = "Overhang"
CLOSE_REQUEST = "close-request"
DEFAULT_SIZE = (1280, 720)
LONGEST_OPENING_SECONDS = 20
# With the default of 5 ms, a frame waits that long for the GIL each time a worker has it.
SWITCH_INTERVAL = 0.0002
# Panda3D's tasks run in this order, and it draws at 50.
_BEFORE_DRAWING, _AFTER_DRAWING = 49, 51
_NO_DISPLAY = (
    "There is no display to open a window on. Start Overhang from a desktop, or over SSH with -X."
)
_NO_OPENGL = (
    "Overhang needs OpenGL 3.2, which this computer does not offer. Update its graphics driver."
)


def _has_display() -> bool:
    with _quietly():
        pipe = GraphicsPipeSelection.get_global_ptr().make_default_pipe()
    return pipe is not None and pipe.get_display_width() > 0


class Window:
    """There is one for each process, as ursina allows no more."""

    def __init__(
        self, size: tuple[int, int] = DEFAULT_SIZE, offscreen: bool = False, vsync: bool = True
    ) -> None:
        sys.setswitchinterval(SWITCH_INTERVAL)
        settings = [
            # macOS has GLSL 150 only in a core profile. Asked for everywhere, so that it is tested.
            "gl-version 3 2",
            f"sync-video {vsync}",
            "depth-bits 24",
            # Mesa would first compile shaders for it, which slows the start by a tenth.
            "driver-generate-mipmaps false",
            # Or a letter at the edge of the font's texture gets a line along it.
            "text-wrap-mode clamp",
            # Show a frame as soon as it is drawn, not when the next one begins.
            "auto-flip true",
            # Each frame's camera makes new transforms. Caching them only leaves garbage.
            "transform-cache false",
            "default-directnotify-level error",
            "notify-level error",
            "notify-level-device fatal",
            "notify-level-audio fatal",
            "print-pipe-types false",
        ]
        load_prc_file_data("", "\n".join(settings))
        ursina.application.print_info = ursina.application.print_warnings = False
        try:
            with _quietly():
                self.app: Any = ursina.Ursina(
                    title=TITLE,
                    icon="",
                    size=size,
                    borderless=False,
                    fullscreen=False,
                    window_type="offscreen" if offscreen else "onscreen",
                )
        except Exception as error:  # Panda3D raises nothing narrower
            raise OverhangError(_NO_OPENGL if _has_display() else _NO_DISPLAY) from error
        graphics = self.app.win.gsg
        shaders = (graphics.driver_shader_version_major, graphics.driver_shader_version_minor)
        if shaders < (1, 50):
            raise OverhangError(_NO_OPENGL)
        # Each is entered before the window is replaced by a new one, and left after.
        self.around_reopening: list[Callable[[], AbstractContextManager[None]]] = []
        self._offscreen, self._vsync = offscreen, vsync
        # What to go back to from fullscreen.
        self._windowed: WindowProperties | None = None
        self.camera: NodePath = ursina.camera
        self.output: Any = self.app.win
        # Nodes under this are drawn flat over the scene: 0 is the centre, and the window is 1 high.
        self.interface: NodePath = ursina.camera.ui.attach_new_node("interface")
        self.drawing_seconds = self._drawing_began = self._frame_began = 0.0
        self._update: Callable[[], None] | None = None
        self._error: Exception | None = None
        self._switch_off_extras()
        self.app.taskMgr.add(self._before_drawing, "update the game", sort=_BEFORE_DRAWING)
        self.app.taskMgr.add(self._after_drawing, "time the drawing", sort=_AFTER_DRAWING)

    def _switch_off_extras(self) -> None:
        window, camera = ursina.window, ursina.camera
        for extra in (window.editor_ui, window.input_entity, ursina.application.hot_reloader):
            extra.enabled = False
        ursina.mouse.enabled = False
        # These three would each leave the scene black in a core profile.
        camera.overlay.enabled = False
        camera.ui.set_transparency(TransparencyAttrib.M_alpha, 1)
        camera.ui.set_shader_off(10)
        # The interface is drawn in the order in which it is made.
        camera.ui.set_bin("unsorted", 0, 10)
        camera.ui.set_depth_test(False, 10)
        window.update_aspect_ratio()
        self.output.set_clear_stencil_active(False)
        for unused in (self.app.cam2d, self.app.cam2dp):
            unused.node().get_display_region(0).active = False
        # They would look for entities, animations and collisions in every frame.
        for task in ("update", "ivalLoop", "collisionLoop", "resetPrevTransform"):
            self.app.taskMgr.remove(task)

    @property
    def size(self) -> tuple[int, int]:
        return self.output.get_x_size(), max(1, self.output.get_y_size())

    @property
    def aspect(self) -> float:
        width, height = self.size
        return width / height

    @property
    def view_aspect(self) -> float:
        """Of the part that shows the 3D scene."""
        region = self.app.camNode.get_display_region(0)
        return self.aspect * float(region.dimensions[1] - region.dimensions[0])

    def begin_view_at(self, share: float) -> None:
        """Leaves that share of the width, from the left, to the interface alone."""
        self.app.camNode.get_display_region(0).set_dimensions(share, 1, 0, 1)

    @property
    def busy_seconds(self) -> float:
        """How long this frame has taken so far."""
        return time.perf_counter() - self._frame_began

    @property
    def is_visible(self) -> bool:
        return self._offscreen or not self.output.get_properties().minimized

    @property
    def is_drawing(self) -> bool:
        """While this is False, the last picture stays and input is still read."""
        return bool(self.output.active)

    @is_drawing.setter
    def is_drawing(self, wanted: bool) -> None:
        self.output.active = wanted

    def set_fullscreen(self, wanted: bool) -> None:
        if wanted == (self._windowed is not None):
            return
        screen = (self.app.pipe.get_display_width(), self.app.pipe.get_display_height())
        self.output.request_properties(
            self._windowed or WindowProperties(fullscreen=True, size=screen)
        )
        # -2 is Panda3D's word for the middle of the screen.
        windowed = WindowProperties(fullscreen=False, size=self.size, origin=(-2, -2))
        self._windowed = windowed if wanted else None

    def set_vsync(self, wanted: bool) -> None:
        """Panda3D reads this only when it opens a window, so it is replaced by a new one."""
        if wanted == self._vsync:
            return
        self._vsync = wanted
        load_prc_file_data("", f"sync-video {wanted}")
        with ExitStack() as listeners:
            for listener in self.around_reopening:
                listeners.enter_context(listener())
            self._reopen()

    def _reopen(self) -> None:
        app, old = self.app, self.output
        properties = WindowProperties(old.get_properties())
        properties.clear_foreground()
        with _quietly():
            self.output = app.openWindow(props=properties, makeCamera=False, requireWindow=True)
        for region in old.get_active_display_regions() or old.get_display_regions():
            if region.camera:
                copy = self.output.make_display_region()
                copy.camera, copy.sort = region.camera, region.sort
                copy.set_clear_depth_active(region.get_clear_depth_active())
        self.output.set_close_request_event(old.get_close_request_event())
        app.closeWindow(old, keepCamera=True)
        app.win = self.output
        app.setupMouse(self.output)
        self._make_current()

    def _make_current(self) -> None:
        """Opens the OpenGL context for calls of our own, by drawing empty frames.

        The first ends by destroying the old context, which leaves none open. After it, Panda3D
        draws nothing until the window manager has placed the window.
        """
        drawn, deadline = list[object](), time.monotonic() + LONGEST_OPENING_SECONDS
        witness = self.output.make_display_region()
        witness.set_draw_callback(PythonCallbackObject(lambda _: drawn.append(True)))
        self.app.render.hide()
        while len(drawn) < 2 and time.monotonic() < deadline:
            self.app.graphicsEngine.render_frame()
            time.sleep(0.005)
        self.app.render.show()
        self.output.remove_display_region(witness)
        if len(drawn) < 2:
            raise OverhangError("The window could not be opened again. Restart Overhang.")

    def catch_close_requests(self) -> None:
        """The close button then sends the event CLOSE_REQUEST, and leaves the window open."""
        self.output.set_close_request_event(CLOSE_REQUEST)

    def fail(self, error: Exception) -> None:
        """Has `frame` raise it. From within Panda3D, it would be printed and stop a task."""
        self._error = error

    def set_title(self, *details: str) -> None:
        self.output.request_properties(WindowProperties(title=" - ".join([TITLE, *details])))

    def frame(self, update: Callable[[], None] | None = None) -> None:
        """Reads input, calls `update` and draws."""
        self._update, self._frame_began = update, time.perf_counter()
        try:
            # Not app.step(), which would replace our handler for Ctrl-C.
            self.app.taskMgr.mgr.poll()
        finally:
            self._update = None
        error, self._error = self._error, None
        if error is not None:
            raise error

    def picture(self) -> Image.Image:
        """Draws the scene as it is now."""
        engine = self.app.graphicsEngine
        self.is_drawing = True
        engine.auto_flip = False  # a flip would leave the buffer that we read undefined
        engine.render_frame()
        shot = self.output.get_screenshot()
        engine.auto_flip = True
        pixels = bytes(shot.get_ram_image_as("RGB"))
        image = Image.frombytes("RGB", (shot.get_x_size(), shot.get_y_size()), pixels)
        return image.transpose(Image.Transpose.FLIP_TOP_BOTTOM)

    def _before_drawing(self, task: Any) -> Any:
        try:
            if self._update is not None:
                self._update()
        except Exception as error:
            self.fail(error)
        self._drawing_began = time.perf_counter()
        return task.cont

    def _after_drawing(self, task: Any) -> Any:
        self.drawing_seconds = time.perf_counter() - self._drawing_began
        return task.cont


def unit_shape(name: str, parent: NodePath) -> NodePath:
    """ursina's "quad" or "cube" as a plain node. An Entity would cost time in every frame."""
    model: NodePath = ursina.load_model(name, ursina.application.internal_models_compressed_folder)
    return model.find("**/+GeomNode").copy_to(parent)


def texture_of(image: Image.Image) -> Texture:
    texture = Texture()
    texture.setup_2d_texture(*image.size, Texture.T_unsigned_byte, Texture.F_rgba8)
    texture.set_ram_image(image.convert("RGBA").tobytes("raw", "BGRA", 0, -1))
    texture.wrap_u = texture.wrap_v = Texture.WM_clamp
    return texture
