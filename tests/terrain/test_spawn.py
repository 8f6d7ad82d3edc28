import pytest

from game.blocks.registry import Registry
from game.terrain.recipes import WORLD_TYPES, load_recipe
from game.terrain.spawn import find_spawn
from game.terrain.world_types import generator_for
from tests.support.walking import Area


@pytest.mark.parametrize("name", WORLD_TYPES)
def test_500_seeds_start_on_a_dry_floor_with_a_way_to_walk_off(name):
    registry = Registry()
    recipe = load_recipe(name, registry)
    for seed in range(500):
        terrain = generator_for(recipe, seed, registry)
        x, y, z = spawn = find_spawn(terrain, registry)
        area = Area(terrain, x - 7, z - 7, x + 7, z + 7)
        column = area.blocks[area.index(spawn)[:2]]
        assert not any(word in registry.names[column[y - 1]] for word in ("leaves", "log")), seed
        assert len(area.walk(spawn, enough=60)) >= 60, seed
        if name != "caverns":
            assert not column[y:].any(), f"seed {seed} has no open sky"
