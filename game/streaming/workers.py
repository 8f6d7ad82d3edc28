"""The threads that generate and mesh chunks and tiles."""

import math
import os
import threading
import time
from collections import deque
from collections.abc import Callable, Hashable, Iterable
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from game.meshing.mesher import Mesher
from game.meshing.vertices import ChunkMesh
from game.space import ChunkKey, chunks_around, corner_of
from game.streaming.heap import trim_heap
from game.streaming.right_of_way import RightOfWay
from game.world.open_world import OpenWorld

# One core is left to the main thread. Beyond four, workers mostly wait for the GIL.
THREADS = min(4, max(2, (os.cpu_count() or 2) - 1))
# One thread keeps up with flight, and each that is woken competes with the main thread.
CHUNKS_PER_THREAD = 96
# Workers wait while this many meshes have not been taken, so that those do not fill the memory.
MOST_FINISHED = 192
MESHES_PER_TRIM = 400


# A chunk, and whether its mesh is to be detailed.
Job: TypeAlias = tuple[ChunkKey, bool]
Work = TypeVar("Work", bound=Hashable)


def mesher_for(world: OpenWorld) -> Mesher:
    return Mesher(world.registry, world.generator.buried_below)


def build_mesh(world: OpenWorld, mesher: Mesher, job: Job) -> ChunkMesh:
    key, detailed = job
    chunks = [world.chunks.lit(neighbour) for neighbour in chunks_around(key, 1)]
    return mesher.mesh(chunks, world.generator.tints(corner_of(key)), detailed)


def chunk_builder(world: OpenWorld) -> Callable[[Job], ChunkMesh]:
    mesher = mesher_for(world)
    return lambda job: build_mesh(world, mesher, job)


class _Result(NamedTuple):
    job: Any
    ticket: object
    outcome: ChunkMesh | Exception


class MeshWorkers(Generic[Work]):
    """Builds the meshes that were last asked for. A result counts only while its ticket does."""

    def __init__(
        self,
        builder: Callable[[], Callable[[Work], ChunkMesh]],
        threads: int,
        name: str,
        frames: RightOfWay,
    ) -> None:
        """Each thread calls `builder` once, for a function of its own."""
        self._builder, self._frames = builder, frames
        self._changed = threading.Condition()
        self._waiting: deque[Work] = deque()
        self._tickets: dict[Work, object] = {}
        self._results: deque[_Result] = deque()
        self._closed = False
        self._threads = [
            threading.Thread(target=self._work, name=f"{name}-{number}", daemon=True)
            for number in range(threads)
        ]
        for thread in self._threads:
            thread.start()

    def want(self, jobs: Iterable[Work]) -> None:
        """Replaces the queue. Any other job that has been started is thrown away."""
        with self._changed:
            started, self._tickets, self._waiting = self._tickets, {}, deque()
            for job in jobs:
                if job in started:
                    self._tickets[job] = started[job]
                else:
                    self._waiting.append(job)
            self._changed.notify(math.ceil(len(self._waiting) / CHUNKS_PER_THREAD))

    def outdate(self, jobs: Iterable[Work]) -> None:
        """Throws away work that may have read the world before an edit."""
        with self._changed:
            for job in jobs:
                self._tickets.pop(job, None)

    def take(self) -> tuple[Work, ChunkMesh] | None:
        """The next finished mesh. An error on a worker is raised here."""
        while self._results:
            job, ticket, outcome = self._results.popleft()
            with self._changed:
                if len(self._results) == MOST_FINISHED // 2 and self._waiting:
                    self._changed.notify_all()
                if self._tickets.get(job) is not ticket:
                    continue
                del self._tickets[job]
            if isinstance(outcome, Exception):
                raise outcome
            return job, outcome
        return None

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        for thread in self._threads:
            thread.join()

    def _has_work(self) -> bool:
        return bool(self._waiting) and len(self._results) < MOST_FINISHED

    def _next_job(self) -> tuple[Work, object] | None:
        """Waits for one, and returns it with its ticket. None once closed."""
        while not self._closed:
            with self._changed:
                self._changed.wait_for(lambda: self._has_work() or self._closed)
            # Only once: where the timer is coarse, it could wake at a bad time again and again.
            if seconds := self._frames.seconds_to_wait(time.perf_counter()):
                time.sleep(seconds)
            with self._changed:
                if self._has_work() and not self._closed:
                    job = self._waiting.popleft()
                    ticket = self._tickets[job] = object()
                    return job, ticket
        return None

    def _work(self) -> None:
        build = self._builder()
        for built, (job, ticket) in enumerate(iter(self._next_job, None), 1):
            try:
                self._results.append(_Result(job, ticket, build(job)))
            except Exception as error:
                self._results.append(_Result(job, ticket, error))
            if built % MESHES_PER_TRIM == 0:
                trim_heap()
