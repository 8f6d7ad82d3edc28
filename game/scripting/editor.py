"""Editing at scale in a game: the selection, the clipboard, and where a paste would go."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from game.blocks.faces import beside
from game.errors import InvalidValueError
from game.exchange.build_meshes import LooseMesher
from game.meshing.vertices import Patch
from game.play.game import Game
from game.play.looking import Look
from game.play.surroundings import cell_of
from game.scripting.jobs import Jobs, Reply
from game.space import Cell
from game.world.boxes import WORLD, Box, told_size
from game.world.brushes import Brush
from game.world.rewrite import Rewrite

if TYPE_CHECKING:
    from game.exchange.build import Build

MOST_BLOCKS, MOST_CHUNKS = 2**26, 4096
# How far the crosshair reaches for a corner or a paste, and where in the open air a corner goes.
REACH, AIR_DISTANCE = 96.0, 6.0
# An edit of this many chunks is made in its own frame.
QUICK_CHUNKS = 4
# A build with more is shown only by its outline.
MOST_GHOST_QUADS, MOST_GHOST_CHUNKS = 150_000, 1024
MOST_REPLACEMENTS_TOLD = 8


class Clipboard(NamedTuple):
    build: "Build"
    # What it looks like, from its lowest corner, and how far up that is in the meshes.
    ghost: list[Patch]
    lift: int


def counted(blocks: int) -> str:
    return f"{blocks:,} block{'s' * (blocks != 1)}"


class Editor:
    def __init__(self, game: Game) -> None:
        self._game, self._world = game, game.world
        self.jobs = Jobs()
        # None, one while the second follows the crosshair, or two.
        self.corners: list[Cell] = []
        self.clipboard: Clipboard | None = None
        self.is_pasting = False
        # How far the player has raised the paste over where it is aimed.
        self.raised = 0

    @property
    def selection(self) -> Box | None:
        if len(self.corners) == 1:
            return Box.between(self.corners[0], self.aimed_cell())
        return Box.between(*self.corners) if self.corners else None

    def selected(self) -> Box:
        """Ends a selection that is being made."""
        if len(self.corners) == 1:
            self.corners.append(self.aimed_cell())
        if (box := self.selection) is None:
            raise InvalidValueError("Select a box first: press the Select key at two corners.")
        return box

    def aimed_cell(self, in_front: bool = False, distance: float = AIR_DISTANCE) -> Cell:
        game = self._game
        if hit := game.aim(reach=REACH):
            cell = beside(hit.cell, hit.side) if in_front else hit.cell
        else:
            x, y, z = (
                at + distance * way
                for at, way in zip(game.eye, game.player.look.forward, strict=True)
            )
            cell = cell_of((x, y, z))
        return Box.of_cell(cell).moved_into(WORLD).start

    def mark_corner(self) -> str:
        """The first, the second, and then none."""
        self.is_pasting = False
        self.corners = [] if len(self.corners) == 2 else [*self.corners, self.aimed_cell()]
        return ("Nothing is selected", "Now the opposite corner", "Selected")[len(self.corners)]

    def apply(self, brush: Brush, done: str) -> Reply:
        """One step to undo. `done` has a {} for how many blocks have changed."""
        brush.box.check_size("An edit", MOST_BLOCKS, MOST_CHUNKS)

        def prepare() -> Callable[[], str]:
            rewrite = Rewrite(self._world, brush)
            return lambda: done.format(counted(rewrite.commit()))

        return self.jobs.add(prepare, is_quick=len(brush.box.chunks()) <= QUICK_CHUNKS)

    def at_once(self, change: Callable[[], str]) -> Reply:
        """Or after the edits that are under way."""
        return self.jobs.add(lambda: change, is_quick=True)

    def undo(self) -> Reply:
        history = self._world.history
        return self.at_once(lambda: "Undone" if history.undo() else "There is nothing to undo.")

    def redo(self) -> Reply:
        history = self._world.history
        return self.at_once(lambda: "Redone" if history.redo() else "There is nothing to redo.")

    def copy(self) -> Reply:
        box = self.selected()
        return self._hold(lambda: self._cut(box), f"Copied {told_size(box.shape)}")

    def rotate(self, degrees: int = 90) -> Reply:
        return self._hold(lambda: self._held().rotated(degrees), f"Turned by {degrees}°")

    def mirror(self, axis: str | None = None) -> Reply:
        """By default, left and right change places."""
        chosen = axis or ("x" if self._game.player.look.compass in ("north", "south") else "z")
        return self._hold(lambda: self._held().mirrored(chosen), "Mirrored")

    def import_file(self, path: Path) -> Reply:
        def load() -> "Build":
            from game.exchange.build import Build

            build = Build.load(path)
            Box.at((0, 0, 0), build.shape).check_size("An edit", MOST_BLOCKS, MOST_CHUNKS)
            return build

        return self._hold(load, f"Imported {path.name}", is_import=True)

    def export_file(self, path: Path, pack: Path | None) -> Reply:
        box = self.selected()

        def save() -> Callable[[], str]:
            self._cut(box).save(path, pack)
            return lambda: f"Saved {path}"

        return self.jobs.add(save)

    def toggle_pasting(self) -> Reply:
        def toggle() -> str:
            self._held()
            self.is_pasting, self.raised = not self.is_pasting, 0
            return ""

        return self.at_once(toggle)

    def paste_box(self) -> Box | None:
        """It stands on what is aimed at, and reaches away from the player."""
        if not self.is_pasting or self.clipboard is None:
            return None
        width, _, depth = shape = self.clipboard.build.shape
        x, y, z = self.aimed_cell(in_front=True, distance=AIR_DISTANCE + max(shape))
        east, south = (
            round(way) for way in Look(round(self._game.player.look.yaw / 90) * 90).heading
        )
        x, z = x - (width - 1) * (1 - east) // 2, z - (depth - 1) * (1 - south) // 2
        return Box.at((x, y + self.raised, z), shape).moved_into(WORLD)

    def paste(self, corner: Cell, with_air: bool = True) -> Reply:
        def prepare() -> Callable[[], str]:
            brush = self._held().brush(self._world.registry, corner, with_air)
            rewrite = Rewrite(self._world, brush)
            return lambda: f"Pasted. {counted(rewrite.commit())} changed."

        self.is_pasting = False
        return self.jobs.add(prepare)

    def _held(self) -> "Build":
        if self.clipboard is None:
            raise InvalidValueError("Copy a selection first, or /import a file.")
        return self.clipboard.build

    def _cut(self, box: Box) -> "Build":
        from game.exchange.build import Build

        box.check_size("A selection", MOST_BLOCKS, MOST_CHUNKS)
        return Build.cut_from(self._world, box)

    def _hold(self, make: Callable[[], "Build"], done: str, is_import: bool = False) -> Reply:
        def prepare() -> Callable[[], str]:
            build = make()
            clipboard = self._with_ghost(build)

            def take() -> str:
                self.clipboard = clipboard
                if not is_import:
                    return done
                self.is_pasting, self.raised = True, 0
                return f"{done}: {told_size(build.shape)}.{_replacements(build)}"

            return take

        return self.jobs.add(prepare)

    def _with_ghost(self, build: "Build") -> Clipboard:
        registry, patches, quads = self._world.registry, [], 0
        if len(Box.at((0, 0, 0), build.shape).chunks()) > MOST_GHOST_CHUNKS:
            return Clipboard(build, [], 0)
        ids = build.visible_ids(registry)
        for patch in LooseMesher(registry).patches(ids):
            patches.append(patch)
            if (quads := quads + len(patch.mesh.quads)) > MOST_GHOST_QUADS:
                return Clipboard(build, [], 0)
        return Clipboard(build, patches, LooseMesher.lift_of(ids))


def _replacements(build: "Build") -> str:
    told, rest = build.replaced[:MOST_REPLACEMENTS_TOLD], build.replaced[MOST_REPLACEMENTS_TOLD:]
    more = f", and {len(rest)} rarer kinds, which `overhang import` lists" * bool(rest)
    return f" Replaced {', '.join(map(str, told))}{more}." if told else ""
