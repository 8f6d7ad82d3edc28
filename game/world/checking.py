"""Reads a whole save file, and says what is damaged. Importing this module imports no numba."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from game.errors import DamageError
from game.world.header import read_chunk, read_header
from game.world.store import Store


def faults_in(path: Path, on_chunk: Callable[[], object] = lambda: None) -> list[str]:
    """Empty for a sound world. It changes nothing, and works while the world is being played."""
    faults: dict[str, None] = {}

    @contextmanager
    def noting() -> Iterator[None]:
        try:
            yield
        except DamageError as error:
            faults[error.fault] = None

    with noting(), closing(Store.open(path, read_only=True)) as store:
        registry = None
        with noting():
            registry = read_header(store).registry
        with noting():
            for name in store.meta_keys():
                with noting():
                    store.meta(name)
        with noting():
            for key in store.chunk_keys():
                on_chunk()
                with noting():
                    store.chunk(key) if registry is None else read_chunk(store, key, registry)
        faults |= dict.fromkeys(store.structural_faults())
    return list(faults)
