"""Keeps the chunks around the player on screen. Called from the main thread only."""

import math
import time
from collections.abc import Iterable
from functools import partial
from itertools import chain
from typing import Protocol

from game.meshing.vertices import DETAIL_DISTANCE, ChunkMesh
from game.space import CHUNK, ChunkKey, Point
from game.streaming.horizon import Horizon, TileDisplay
from game.streaming.plan import LINGER, Area, in_order
from game.streaming.right_of_way import RightOfWay
from game.streaming.workers import THREADS, Job, MeshWorkers, build_mesh, chunk_builder, mesher_for
from game.world.boxes import Box
from game.world.light.flood import BRIGHTEST
from game.world.open_world import OpenWorld

# Streaming stops this share of a frame's length into it, within these seconds.
BUDGET_SHARE, LEAST_BUDGET, MOST_BUDGET = 0.08, 0.0013, 0.0028
# On a slow machine, the rest of the frame can take all that. It still gets this long.
LEAST_SECONDS = 0.0005
# Seconds into a frame at which it stops while a whole view comes in.
CATCH_UP_BUDGET = 0.009
# The same while an edit of this many chunks comes in. Where drawing is slow, frames are few,
# so each may take this share of its patience.
REBUILDING_BUDGET, LARGE_EDIT, REBUILDING_SHARE = 0.013, 32, 0.12
# A view is still coming in while it is complete to less than this share of its distance.
CATCH_UP_SHARE = 0.8
# After a start or a jump, a whole view is coming in until only this many meshes are missing.
NEARLY_FULL = 64
HURRIED_DISTANCE = 80
# Chunks outside the view that may stay in memory.
STRAYS = 48
# One block changes at most four meshes. They are rebuilt in its own frame, all together.
MOST_REBUILT_AT_ONCE = 4
# The cosine of the turn after which waiting chunks are sorted again.
SAME_HEADING = 0.9


class Display(TileDisplay, Protocol):
    def show(self, key: ChunkKey, mesh: ChunkMesh) -> None:
        """Draws `mesh` from now on, in place of any earlier one for this chunk."""

    def hide(self, key: ChunkKey) -> None: ...


class Streamer:
    def __init__(
        self,
        world: OpenWorld,
        display: Display,
        distance: int,
        horizon: int = 0,
        threads: int = THREADS,
    ) -> None:
        self.shown: set[ChunkKey] = set()
        # Chunks whose mesh is absent or outdated, most urgent first.
        self.pending: dict[ChunkKey, float] = {}
        self._world, self._display = world, display
        self._frames = RightOfWay()
        self._workers = MeshWorkers(partial(chunk_builder, world), threads, "chunks", self._frames)
        self.horizon = Horizon(world, display, self._frames)
        self._seeing: object = None
        self.see(distance, DETAIL_DISTANCE, horizon)
        self._mesher = mesher_for(world)
        self._heading = (0.0, 0.0)
        # Since the last frame: the chunks whose faces have changed, and those whose light may have.
        self._edited: set[ChunkKey] = set()
        self._relit: set[ChunkKey] = set()
        # The chunks of a large edit that have yet to show it.
        self._rebuilding: set[ChunkKey] = set()
        self._outdated: set[ChunkKey] = set()
        self._leaving: set[ChunkKey] = set()
        self._detailed: set[ChunkKey] = set()
        world.watchers.append(self._on_edit)

    def see(self, distance: int, detail_distance: int, horizon: int = 0) -> None:
        """How far there are chunks, detailed ones, and tiles."""
        if self._seeing != (distance, detail_distance, horizon):
            self._seeing, self.distance = (distance, detail_distance, horizon), distance
            self.horizon.see(distance, horizon)
            in_fours = self.horizon.distance > 0
            self._areas = {
                in_a_hurry: (
                    Area(CHUNK, far, LINGER, in_fours),
                    Area(CHUNK, near, LINGER * bool(near)),
                )
                for in_a_hurry, far, near in (
                    (False, distance, detail_distance),
                    (True, min(distance, HURRIED_DISTANCE) if in_fours else distance, 0),
                )
            }
            self._area, self._detail_area = self._areas[False]
            self._is_filling = True

    def hurry(self, in_a_hurry: bool) -> None:
        """For a player too fast to see details. Fewer chunks are made, and tiles stand in."""
        if self._area is not self._areas[in_a_hurry][0]:
            self._area, self._detail_area = self._areas[in_a_hurry]
            self._area.centre = self._detail_area.centre = None

    @property
    def is_complete(self) -> bool:
        return not self.pending and not self.horizon.pending

    @property
    def sight(self) -> float:
        """How far the land has no hole, in chunks or in tiles. Fog must be opaque from there."""
        if not self.horizon.distance:
            return self.clear_distance
        return self.horizon.clear_distance(from_a_jump=self._is_filling)

    @property
    def clear_distance(self) -> float:
        """How far the chunks are complete, in blocks."""
        holes = (away for key, away in self.pending.items() if key not in self.shown)
        return max(0.0, min(self.distance, min(holes, default=math.inf) - CHUNK * 0.75))

    def update(
        self, position: Point, heading: tuple[float, float], spent: float = 0, patience: float = 0
    ) -> None:
        """Once a frame, `spent` seconds into it. `heading` is the view's unit (x, z).

        While a whole view is coming in, it waits for the workers for up to `patience` seconds.
        """
        started = time.perf_counter() - spent
        self._frames.begin_frame(started)
        moved = self._follow(position)
        turned = heading[0] * self._heading[0] + heading[1] * self._heading[1] < SAME_HEADING
        if moved or (turned and self.pending):
            self._plan(position, heading)
        self.horizon.plan(position)
        # Without a horizon to stand in for them, late chunks bring the fog in.
        clear = self.clear_distance if self._is_filling or not self.horizon.distance else math.inf
        budget = self._budget(clear, patience)
        self._frames.is_waived = budget >= CATCH_UP_BUDGET
        # Before this frame's edits cancel them, or flowing water would keep any mesh from showing.
        self._swap_meshes(started + max(budget, spent + LEAST_SECONDS))
        self._rebuilding = {key for key in self._rebuilding if key in self.pending}
        if self._relit:
            self._rebuild_edited()
            self._plan(position, heading)
        self._wait_for_view(started + patience, was_clear=clear >= self.distance)

    def close(self) -> None:
        self._world.watchers.remove(self._on_edit)
        self._workers.close()
        self.horizon.close()

    def _budget(self, clear_distance: float, patience: float) -> float:
        if self._rebuilding:
            return max(REBUILDING_BUDGET, REBUILDING_SHARE * patience)
        if self._is_filling or clear_distance < CATCH_UP_SHARE * self.distance:
            return CATCH_UP_BUDGET
        return min(max(BUDGET_SHARE * self._frames.frame_seconds, LEAST_BUDGET), MOST_BUDGET)

    def _plan(self, position: Point, heading: tuple[float, float]) -> None:
        self._heading, self.pending = heading, in_order(self.pending, position, heading)
        self._workers.want((key, key in self._detailed) for key in self.pending)

    def _on_edit(self, box: Box) -> None:
        self.horizon.note_edits(box.chunks())
        # Faces look one block past a chunk's border.
        self._edited.update(box.chunks(margin=1))
        self._relit.update(box.chunks(margin=BRIGHTEST + 1))

    def _show(self, job: Job, mesh: ChunkMesh) -> None:
        key, _ = job
        self._display.show(key, mesh)
        self.shown.add(key)
        self._outdated.discard(key)
        self.pending.pop(key, None)

    def _swap_meshes(self, deadline: float) -> None:
        """One goes for each that comes, so that old meshes cannot pile up in slow frames."""
        # `|`, so that chunks and tiles take turns.
        while self._swap_one() | self.horizon.swap_one() and time.perf_counter() < deadline:
            pass

    def _wait_for_view(self, deadline: float, was_clear: bool) -> None:
        """Where the processor draws too, the view is complete sooner if it draws less."""
        while self._is_filling and time.perf_counter() < deadline and not self.is_complete:
            if not was_clear and self.clear_distance >= self.distance:
                break  # all that lies ahead can be shown
            time.sleep(0.004)
            self._swap_meshes(deadline)
        self._is_filling &= len(self.pending) + len(self.horizon.pending) > NEARLY_FULL

    def _swap_one(self) -> bool:
        if finished := self._workers.take():
            self._show(*finished)
        if not self._leaving:
            return finished is not None
        key = self._leaving.pop()
        self.shown.remove(key)
        self._outdated.discard(key)
        self._display.hide(key)
        return True

    def _outdate(self, keys: Iterable[ChunkKey]) -> None:
        """Their meshes, and any that are being made, must be made again."""
        for key in keys:
            self._workers.outdate(((key, False), (key, True)))
            if key in self.shown:
                self._outdated.add(key)
                if self._area.wants(key):
                    self.pending[key] = math.inf

    def _rebuild_edited(self) -> None:
        """The faces of a small edit change at once. The rest is left to the workers."""
        on_screen = (self._edited & self.shown) - self._leaving
        if len(on_screen) >= LARGE_EDIT:
            self._rebuilding |= on_screen
        self._outdate(self._relit)
        self._edited, self._relit = set(), set()
        for key in on_screen if len(on_screen) <= MOST_REBUILT_AT_ONCE else ():
            job = (key, key in self._detailed)
            self._show(job, build_mesh(self._world, self._mesher, job))

    def _follow(self, position: Point) -> bool:
        """Returns whether the player is in another chunk."""
        before, known = self._area.centre, chain(self.shown, self.pending)
        if (change := self._area.move_to(position, known)) is None:
            return False
        self._is_filling |= before is not None and len(change.wanted) > len(self._area.wanted) * 0.6
        for key in change.unwanted:
            self.pending.pop(key, None)
        self._let_go_of(change.dropped)
        self._leaving.difference_update(change.wanted)
        for key in change.wanted:
            if key not in self.shown or key in self._outdated:
                self.pending[key] = 0
        if detail := self._detail_area.move_to(position, self._detailed):
            changed = (set(detail.wanted) - self._detailed) | self._detailed.intersection(
                detail.dropped
            )
            self._detailed ^= changed
            self._outdate(changed)
        return True

    def _let_go_of(self, keys: list[ChunkKey]) -> None:
        gone, chunks, area = self.shown.intersection(keys), self._world.chunks, self._area
        self._leaving |= gone
        # Their blocks go now, so they must be built again even if the player turns straight back.
        self._outdated |= gone
        chunks.forget(keys)
        # Those that were busy or unsaved when their turn came, or that the horizon has read.
        if area.centre is not None and len(chunks) > len(area.kept) + chunks.unsaved_count + STRAYS:
            chunks.keep_only(set(area.kept.around(area.centre)))
