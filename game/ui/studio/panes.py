"""What all tabs have in common: where they look, and what the pointer can do in them.

Places are measured from the middle of the pane, which is 1 high.
"""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any, ClassVar

import numpy as np
from panda3d.core import NodePath

from game.space import EDGE, Spot
from game.studio.previews import SPANS, Tab, View
from game.ui.widgets import Place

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
