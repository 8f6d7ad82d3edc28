import os

import pytest
from hypothesis import HealthCheck, settings

from game.blocks.registry import Registry
from game.play.warm_up import Compiler
from game.world.open_world import OpenWorld
from tests.support.display import virtual_display
from tests.support.worlds import empty_world

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
# With numba's default threading layer, Linux hides misuse that aborts other systems.
os.environ["NUMBA_THREADING_LAYER"] = "workqueue"


@pytest.fixture(scope="session", autouse=True)
def _compiled_once():
    Compiler().wait(lambda share: None)


@pytest.fixture(autouse=True)
def config(tmp_path_factory, monkeypatch):
    """The folder of the settings file. The user's own settings and trash are never touched."""
    folder = tmp_path_factory.mktemp("config")
    monkeypatch.setenv("OVERHANG_CONFIG", str(folder))
    monkeypatch.setenv("XDG_DATA_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def registry():
    return Registry()


@pytest.fixture
def world():
    opened = OpenWorld.create(None, 1, "overworld")
    yield opened
    opened.close()


@pytest.fixture
def void():
    """A world of nothing but air."""
    opened = empty_world()
    yield opened
    opened.close()


@pytest.fixture(scope="session")
def display():
    with virtual_display() as name:
        yield name
