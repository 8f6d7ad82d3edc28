"""Structures, on the final blocks of real worlds."""

import itertools
import math
import random
from functools import cache

import numpy as np
import pytest

from game.blocks.registry import AIR, Registry
from game.terrain.spawn import find_spawn
from game.terrain.structures.plan import KEEP
from tests.support.walking import PROPERTIES, Area
from tests.support.worlds import generator

REGISTRY = Registry()


@cache
def plans_of(seed):
    return list(generator(seed).structures((-1536, -1536), 3072))


def area_around(terrain, plan, margin=2):
    corners = np.array(
        [(x, z, x + len(blocks), z + blocks.shape[1]) for (x, _, z), blocks in plan.pieces]
    )
    return Area(
        terrain,
        *(corners.min(axis=0)[:2] - margin).tolist(),
        *(corners.max(axis=0)[2:] + margin).tolist(),
    )


def found(kind, count):
    everywhere = ((seed, plan) for seed in itertools.count() for plan in plans_of(seed))
    return list(itertools.islice((pair for pair in everywhere if pair[1].kind == kind), count))


def part_of(array, area, piece):
    (x, z, y), (width, depth, height) = area.index(piece.corner), piece.blocks.shape
    return array[x : x + width, z : z + depth, y : y + height]


@pytest.mark.parametrize("kind", ["dungeon", "maze"])
def test_a_hundred_of_each_can_be_walked_from_outside_to_every_room_and_back(kind):
    for seed, plan in found(kind, 100):
        area = area_around(generator(seed), plan)
        reached = area.walk(plan.entrance)
        assert reached >= set(plan.places), (seed, plan.entrance)
        (west, _, north), bank = plan.pieces[0]
        outside = [
            (x, z)
            for x, _, z in reached
            if not (0 <= x - west < len(bank) and 0 <= z - north < len(bank))
        ]
        assert any(
            generator(seed).surface(at, 1, 1)["height"].item() + 1
            in {y for x, y, z in reached if (x, z) == at}
            for at in outside[:: 1 + len(outside) // 50]
        ), (seed, plan.entrance)
        assert len({(x // 16, z // 16) for x, _, z in plan.places}) >= 4


@pytest.mark.parametrize("kind", ["dungeon", "maze"])
def test_none_floats_sticks_out_of_a_hillside_or_is_flooded(kind):
    for seed, plan in found(kind, 100):
        area = area_around(generator(seed), plan)
        for piece in plan.pieces[1:]:
            assert not part_of(area.fluid, area, piece)[piece.blocks == AIR].any()
        # The maze, or the ruin: natural ground reaches its foundation, and none hangs over it.
        (x, y, z), building = plan.pieces[1 if kind == "maze" else 2]
        natural = generator(seed).surface((x, z), 1, len(building))
        assert natural["footing"].min() >= y, (seed, plan.entrance)
        assert natural["height"].max() < y + building.shape[2]
        if kind == "dungeon":
            (x, y, z), rooms = plan.pieces[1]
            footing = generator(seed).surface((x, z), 1, len(rooms))["footing"]
            assert footing[(rooms != KEEP).any(axis=2)].min() >= y + rooms.shape[2], (
                seed,
                plan.entrance,
            )


def test_dungeons_have_lights_and_mazes_have_treasure_and_differing_walls():
    for _, plan in found("dungeon", 5):
        blocks = plan.pieces[1].blocks
        assert np.count_nonzero(PROPERTIES["light"][blocks[blocks != KEEP]]) > len(plan.places)
    mazes = [plan.pieces[1].blocks for _, plan in found("maze", 20)]
    assert all((blocks[12:-12, 12:-12] == REGISTRY.id_of("gold_block")).any() for blocks in mazes)
    assert len({blocks[0, 0, -9] for blocks in mazes}) == 2


def test_the_overworlds_caverns_are_hollow_with_rounded_floors_and_ceilings():
    for seed, plan in found("cavern", 10):
        area, (piece,) = area_around(generator(seed), plan), plan.pieces
        hollow = piece.blocks == AIR
        assert (~part_of(area.solid, area, piece))[hollow].mean() > 0.95
        floors, room = hollow.argmax(axis=2)[plan.floor], hollow.sum(axis=2)[plan.floor]
        assert len(set(floors)) >= 3
        assert len(set(floors + room)) >= 5


@pytest.mark.parametrize("recipe", ["caverns", "dungeon", "maze"])
@pytest.mark.parametrize("seed", [1, -5, 2**62])
def test_the_world_types_with_one_structure_can_be_walked_from_the_spawn(recipe, seed):
    terrain = generator(seed, recipe)
    (plan,) = terrain.structures((0, 0), 1)
    assert len(plan.places) > 30
    assert area_around(terrain, plan).walk(find_spawn(terrain, REGISTRY)) >= set(plan.places)


def test_two_minutes_of_flight_pass_several_biomes_and_nearly_always_a_building():
    """Within the default view of 192 blocks. Only the open sea and the mountains have none."""
    length, dice, sightings = 120 * 10.92, random.Random(0), []
    for seed in range(8):
        buildings = np.array(
            [plan.entrance[::2] for plan in plans_of(seed) if plan.kind != "cavern"]
        )
        for _ in range(10):
            angle = dice.uniform(0, 2 * math.pi)
            path = np.outer(np.linspace(0, length, 40), (math.cos(angle), math.sin(angle)))
            assert len({generator(seed).biome(*place) for place in path.astype(int).tolist()}) >= 3
            sightings.append(np.linalg.norm(path[:, None] - buildings, axis=2).min() < 192)
    assert np.mean(sightings) >= 0.95
