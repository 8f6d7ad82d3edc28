"""The command line, and the replies above it."""

import math
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from panda3d.core import NodePath

from game.errors import OverhangError
from game.scripting.commands import Commands
from game.scripting.jobs import Reply
from game.scripting.pi.port import ScriptingPort
from game.ui.pages import Page
from game.ui.screen import Host
from game.ui.widgets import FAINT, LEFT, WARNING, WHITE, Colour, Label, put
from game.view.devices import Event, Kind

WIDTH, TALLNESS, TEXT_SIZE = 1.1, 1.0, 0.023
# Up from the bottom of the window: the line, its suggestions, and the newest reply.
LINE_Y, SUGGESTIONS_Y, LOG_Y = 0.135, 0.187, 0.225
REPLY_SECONDS, SLOW_SECONDS, POSTS_PER_FRAME = 8.0, 0.4, 2
MOST_ROWS, MOST_REMEMBERED = 16, 100


def _to_corner(host: Host, node: NodePath) -> None:
    put(node, (0.02 - host.window.aspect / 2, -0.5), host.scale_for((WIDTH + 0.04, TALLNESS)))


class Console:
    """What lasts while the command line is closed."""

    def __init__(
        self, host: Host, parent: NodePath, commands: Commands, port: ScriptingPort
    ) -> None:
        self.commands, self._port = commands, port
        self.history: deque[str] = deque(maxlen=MOST_REMEMBERED)
        self._host, self._node = host, parent.attach_new_node("log")
        # The newest first, each with the time at which it goes.
        self._replies: deque[tuple[Label, float]] = deque()
        # Replies to come: each with where it is to be shown, and when it has been long in coming.
        self._awaited: dict[Future[str], tuple[Callable[[str], None], float]] = {}

    def run(self, line: str) -> None:
        if line not in list(self.history)[-1:]:
            self.history.append(line)
        if self._port.connections and not line.startswith("/"):
            self._port.post(line)
            self.say(f"You: {line}")
        else:
            self.answer(partial(self.commands.run, line), self.say)

    def answer(self, ask: Callable[[], Reply], show: Callable[[str], None]) -> None:
        """Calls `ask`, and shows its reply, now or when it comes. A mistake goes to the log."""
        try:
            reply = ask()
        except OverhangError as error:
            self.say(str(error), WARNING)
            return
        if isinstance(reply, Future):
            self._awaited[reply] = show, time.monotonic() + SLOW_SECONDS
        elif reply:
            show(reply)

    def say(self, text: str, colour: Colour = WHITE) -> None:
        label = Label(self._node, (0.012, 0), text, LEFT, colour, TEXT_SIZE, wrap=WIDTH).carded()
        self._replies.appendleft((label, time.monotonic() + REPLY_SECONDS + len(text) / 60))
        while len(self._replies) > 1 and sum(kept.rows for kept, _ in self._replies) > MOST_ROWS:
            self._replies.pop()[0].node.remove_node()
        y = LOG_Y
        for label, _ in self._replies:
            label.node.set_y(y + label.height - TEXT_SIZE)
            y += label.height + 0.012

    def draw(self, is_open: bool) -> None:
        for reply, (show, is_slow_at) in list(self._awaited.items()):
            if reply.done():
                del self._awaited[reply]
                self.answer(reply.result, show)
            elif time.monotonic() > is_slow_at:
                self._awaited[reply] = show, math.inf
                show("Working…")
        for _ in range(min(len(self._port.messages), POSTS_PER_FRAME)):
            self.say(self._port.messages.popleft())
        if self._replies:
            _to_corner(self._host, self._node)
        for label, goes in self._replies:
            (label.node.show if is_open or time.monotonic() < goes else label.node.hide)()


class ConsolePage(Page):
    pauses = False

    def __init__(self, host: Host, console: Console, start: str) -> None:
        super().__init__(host, (WIDTH, TALLNESS))
        self._console = console
        self._line = self.focus = self.add_box(self.node, (WIDTH / 2, LINE_Y), WIDTH, "Try /help")
        self._line.replace(start)
        self._suggestions = Label(
            self.node, (0.012, SUGGESTIONS_Y), "", LEFT, FAINT, TEXT_SIZE
        ).carded()
        # How far back in the history the line is, and what Tab is going through.
        self._back = 0
        self._completions: deque[str] = deque()

    def handle(self, event: Event) -> None:
        key, before = event.name if event.kind is Kind.STROKE else "", self._line.text
        if key == "tab":
            self._complete()
            return
        if key == "enter":
            if before.strip("/ "):
                self._console.run(before.strip())
            self.dismiss()
        elif key in ("arrow_up", "arrow_down"):
            history = self._console.history
            self._back = min(max(self._back + (1 if key == "arrow_up" else -1), 0), len(history))
            self._line.replace(history[-self._back] if self._back else "/")
        else:
            super().handle(event)
        if self._line.text != before:
            self._completions.clear()

    def draw(self) -> None:
        super().draw()
        _to_corner(self.host, self.node)
        choices = self._completions or self._console.commands.completions(self._line.text)
        offer = "Tab:  " + "   ".join(list(choices)[:14]) if choices else ""
        self._suggestions.show(self._suggestions.shortened(offer, WIDTH - 0.024))

    def _complete(self) -> None:
        self._completions.rotate(-1)
        if not self._completions:
            self._completions.extend(self._console.commands.completions(self._line.text))
        if self._completions:
            before, space, _ = self._line.text.rpartition(" ")
            self._line.replace((before + space or "/") + self._completions[0])
            if len(self._completions) == 1:
                self._line.insert(" ")
                self._completions.clear()
