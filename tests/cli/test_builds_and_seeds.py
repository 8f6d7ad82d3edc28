"""`import`, `export` and `find`."""

import math
import re

import pytest
from PIL import Image

from game import Build, World
from game.blocks.registry import Registry
from game.terrain.overworld.climate import biome_map
from game.terrain.recipes import load_recipe
from game.terrain.seed_finder import SeedFinder
from tests.support.build_files import HOOK, placed, write_schem
from tests.support.programs import overhang
from tests.support.worlds import generator


def test_a_build_goes_in_and_comes_out_even_while_the_world_is_open(tmp_path):
    file = write_schem(tmp_path / "in.schem", HOOK | {(2, 1, 3): "sponge"})
    result = overhang("import", "a", file, "--at=-17,200,-2", "--seed", 1, "--saves", tmp_path)
    assert "Replaced sponge with yellow_wool (1)" in result.stdout
    with World.open(tmp_path / "a.world") as world:
        assert world[-15, 200, -2] == "red_wool"
        corners = ("--from=-15,201,1", "--to=-17,200,-2")
        overhang("export", "A", *corners, "-o", tmp_path / "out.schem", "--saves", tmp_path)
    assert placed(Build.load(tmp_path / "out.schem")) == HOOK | {(2, 1, 3): "yellow_wool"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("import", "a", "in.schem", "--at=0,255,0"), "stick out"),
        (("import", "a", "none.schem", "--at=0,9,0"), "no such file"),
        (("import", "a", "in.schem", "--at=0.5,9,0"), "whole number"),
        (("export", "a", "--from=0,0,0", "--to=1,1,1", "-o", "a.schem"), "no world 'a'"),
        (("export", "a", "--from=0,0,0", "--to=1,1,1", "-o", "a.obj"), ".schem or .glb"),
        (("play", "a", "--pack", "in.schem"), "neither a folder nor"),
        (("find", "--near", "jungel"), "Did you mean 'jungle'"),
        (
            ("find", "--near", "jungle,frozen_sea", "--within", 16, "--tries", 50),
            "None of 50 seeds",
        ),
    ],
)
def test_a_mistake_gets_one_line_and_makes_no_file(tmp_path, arguments, message):
    write_schem(tmp_path / "in.schem", HOOK)
    result = overhang("--saves", tmp_path, *arguments, cwd=tmp_path)
    assert result.returncode != 0
    assert message in result.stderr.splitlines()[-1]
    assert [path.name for path in tmp_path.iterdir()] == ["in.schem"]


def test_found_seeds_have_what_was_asked_for_near_their_real_spawn(tmp_path):
    (tmp_path / "seeds.png").write_text("mine")
    wanted = ("--near", "Jungle, desert,maze", "--within", 400, "--count", 2, "--start", 100)
    result = overhang("find", *wanted, cwd=tmp_path)
    *lines, _ = result.stdout.splitlines()
    assert len(lines) == 2
    for line in lines:
        places = {
            name: (int(x), int(z)) for name, x, z in re.findall(r"(\w+) at (\S+) (\S+)", line)
        }
        with World.create(seed=line.split()[0]) as world:
            assert max(math.dist(place, world.spawn[::2]) for place in places.values()) <= 400
            assert [world.biome(*places[name]) for name in ("jungle", "desert")] == [
                "jungle",
                "desert",
            ]
            plans = generator(world.seed).structures(places["maze"], 1)
            assert places["maze"] in [plan.entrance[::2] for plan in plans if plan.kind == "maze"]
    assert (tmp_path / "seeds.png").read_text() == "mine"
    with Image.open(tmp_path / "seeds 2.png") as sheet:
        assert len(sheet.getcolors(2**24)) > 1000


@pytest.mark.parametrize("recipe", ["overworld", "planet"])
def test_the_first_look_sees_the_seeds_real_biomes(recipe, monkeypatch):
    seen = []

    def watched(packed, *grid):
        seen.append((grid, biome_map(packed, *grid)))
        return seen[-1][1]

    monkeypatch.setattr("game.terrain.seed_finder.biome_map", watched)
    finder = SeedFinder(load_recipe(recipe, Registry()), ["jungle"], 2000)
    for seed in (5, -(2**63)):
        finder.is_promising(seed)
        grid, biomes = seen.pop()
        assert (biomes == generator(seed, recipe).biome_map(*grid)).all()
