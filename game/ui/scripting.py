"""The scripting port as a player meets it."""

from collections.abc import Callable

from game.errors import OverhangError
from game.play.game import Game
from game.scripting.pi.port import ScriptingPort
from game.ui.pages import Page
from game.ui.screen import Host
from game.ui.widgets import Label
from game.view.devices import Event, Kind


class ScriptingSwitch:
    def __init__(self, port: ScriptingPort, game: Game, report: Callable[[str], object]) -> None:
        self._port, self._game, self._report = port, game, report
        self._is_pressed = False

    def __str__(self) -> str:
        return f"Scripting: on port {self._port.number}" if self._port.is_open else "Scripting: off"

    def press(self) -> None:
        self._is_pressed = True

    def serve(self) -> None:
        """If the port is open."""
        if self._port.is_open:
            self._port.serve(self._game)
            print(f"Scripts can connect to port {self._port.number}", flush=True)

    def advance(self) -> None:
        """Once a frame, outside the game's turn: closing waits for the scripts to end."""
        if self._port.errors:
            raise self._port.errors.pop()
        was_pressed, self._is_pressed = self._is_pressed, False
        if was_pressed and self._port.is_open:
            self._port.close()
            self._game.is_immutable = False
        elif was_pressed:
            try:
                self._port.open()
            except OverhangError as error:
                self._report(str(error))
            self.serve()


class WatchingPage(Page):
    """Frees the mouse and hides nothing, for a player who runs scripts from another window."""

    pauses = False

    def __init__(self, host: Host) -> None:
        super().__init__(host, (1.0, 1.0))
        Label(self.node, (0, -0.45), "Scripting is on. Click to play.", size=0.024).carded()

    def handle(self, event: Event) -> None:
        if event.kind is Kind.DOWN and event.name in ("mouse1", "escape"):
            self.dismiss()
