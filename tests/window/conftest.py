import pytest

from game import World
from game.world.store import Store
from tests.support.programs import RunningGame

ON_STAGE = [0.5, 250, 0.5]


@pytest.fixture
def stage(display, tmp_path):
    """Playing on a wide floor high in the air, looking south and down at it."""
    with World.create(tmp_path / "stage.world", seed=1) as world:
        world[-40:40, 249, -40:40] = "sandstone"
    store = Store.open(tmp_path / "stage.world")
    store.write({"player": {"feet": ON_STAGE, "pitch": 40}, "time": {"running": False}}, [])
    store.close()
    with RunningGame(display, tmp_path, "play", "stage") as game:
        game.wait_for_title("stage")
        yield game
