"""Keeps the chunks around the player on screen. Called from the main thread only."""

import math
import time
from collections.abc import Iterable
from functools import partial
from itertools import product
from typing import Protocol

from game.meshing.vertices import DETAIL_DISTANCE, ChunkMesh
from game.space import CHUNK, ChunkKey, Point, chunk_of
from game.streaming.horizon import Horizon, TileDisplay
from game.streaming.plan import ViewPlan
from game.streaming.workers import THREADS, Job, MeshWorkers, build_mesh, chunk_builder, mesher_for
from game.world.boxes import Box
from game.world.light.flood import BRIGHTEST
from game.world.open_world import OpenWorld

# Seconds into a frame at which streaming stops: in normal play, and while a whole view comes in.
BUDGET, CATCH_UP_BUDGET = 0.0035, 0.009
# A view is still coming in while it is complete to less than this share of its distance.
CATCH_UP_SHARE = 0.8
# After a jump of this many chunks a whole view comes in, until only this many meshes are missing.
JUMP_CHUNKS, NEARLY_FULL = 8, 64
PLANNING_SECONDS = 0.0006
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
        self._centre: ChunkKey | None = None
        self._workers = MeshWorkers(partial(chunk_builder, world), threads, "chunks")
        self.horizon = Horizon(world, display)
        self._is_filling = True
        self._seeing: object = None
        self.see(distance, DETAIL_DISTANCE, horizon)
        self._mesher = mesher_for(world)
        self._heading = (0.0, 0.0)
        # Since the last frame: the chunks whose faces have changed, and those whose light may have.
        self._edited: set[ChunkKey] = set()
        self._relit: set[ChunkKey] = set()
        self._outdated: set[ChunkKey] = set()
        self._leaving: set[ChunkKey] = set()
        self._detailed: set[ChunkKey] = set()
        world.watchers.append(self._on_edit)

    def see(self, distance: int, detail_distance: int, horizon: int = 0) -> None:
        """How far there are chunks, detailed ones, and tiles."""
        if self._seeing != (distance, detail_distance, horizon):
            self._seeing, self.distance = (distance, detail_distance, horizon), distance
            self.horizon.see(distance, horizon)
            self._plan = ViewPlan(distance, detail_distance, in_fours=self.horizon.distance > 0)
            self._centre = None

    @property
    def is_complete(self) -> bool:
        return not self.pending and not self.horizon.pending

    @property
    def sight(self) -> float:
        """How far the land has no hole, in chunks or in tiles. Fog must be opaque from there."""
        return self.horizon.clear_distance if self.horizon.distance else self.clear_distance

    @property
    def clear_distance(self) -> float:
        """How far the chunks are complete, in blocks."""
        holes = (away for key, away in self.pending.items() if key not in self.shown)
        return max(0.0, min(self.distance, next(holes, math.inf) - CHUNK / 2))

    def update(
        self, position: Point, heading: tuple[float, float], spent: float = 0, patience: float = 0
    ) -> None:
        """Once a frame, `spent` seconds into it. `heading` is the view's unit (x, z).

        While a whole view is coming in, it waits for the workers for up to `patience` seconds.
        """
        started = time.perf_counter() - spent
        centre = chunk_of(position[0], position[2])
        moved = centre != self._centre
        turned = heading[0] * self._heading[0] + heading[1] * self._heading[1] < SAME_HEADING
        if moved:
            self._is_filling |= (
                self._centre is None or math.dist(centre, self._centre) > JUMP_CHUNKS
            )
            self._let_go_of_far_chunks(centre)
            self._choose_detail(centre)
        # Without a horizon to stand in for them, late chunks bring the fog in.
        is_late = not self.horizon.distance and self.clear_distance < CATCH_UP_SHARE * self.distance
        planning = bool(moved or self._relit or (turned and self.pending))
        budget = CATCH_UP_BUDGET if is_late or self._is_filling else BUDGET
        # Before this frame's edits cancel them, or flowing water would keep any mesh from showing.
        self._swap_meshes(deadline=started + budget - planning * PLANNING_SECONDS)
        self._rebuild_edited()
        # Last, because it wakes the workers.
        if planning:
            self._centre, self._heading = centre, heading
            self._plan_again(position, heading)
        self.horizon.plan(position)
        self._wait_for_view(deadline=started + patience)

    def close(self) -> None:
        self._world.watchers.remove(self._on_edit)
        self._workers.close()
        self.horizon.close()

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

    def _wait_for_view(self, deadline: float) -> None:
        """Where the processor draws too, the view is complete sooner if it draws less."""
        while self._is_filling and time.perf_counter() < deadline and not self.is_complete:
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
        self._display.hide(key)
        return True

    def _outdate(self, keys: Iterable[ChunkKey]) -> None:
        self._workers.outdate(product(keys, (False, True)))

    def _rebuild_edited(self) -> None:
        """The faces of a small edit change at once. The rest is left to the workers."""
        on_screen = (self._edited & self.shown) - self._leaving
        self._outdate(self._relit)
        self._outdated |= self._relit
        self._edited, self._relit = set(), set()
        for key in on_screen if len(on_screen) <= MOST_REBUILT_AT_ONCE else ():
            job = (key, key in self._detailed)
            self._show(job, build_mesh(self._world, self._mesher, job))

    def _let_go_of_far_chunks(self, centre: ChunkKey) -> None:
        kept = self._plan.kept.around(centre)
        self._leaving = self.shown - kept
        self._outdate(self.pending.keys() - kept)
        # Their blocks go now, so they must be built again even if the player turns straight back.
        self._outdated = (self._outdated & self.shown) | self._leaving
        self._world.chunks.keep_only(kept)

    def _choose_detail(self, centre: ChunkKey) -> None:
        still_detailed = self._detailed & self._plan.kept_detailed.around(centre)
        detailed = self._plan.detailed.around(centre) | still_detailed
        changed, self._detailed = self._detailed ^ detailed, detailed
        self._outdate(changed)
        self._outdated |= changed

    def _plan_again(self, position: Point, heading: tuple[float, float]) -> None:
        done = self.shown - self._outdated
        order = self._plan.in_order(position, heading)
        self.pending = {key: away for key, away in order if key not in done}
        self._workers.want((key, key in self._detailed) for key in self.pending)
