import os
import subprocess
import sys

import pytest

from game import OverhangError, World
from game.terrain.recipes import (
    MAX_RECIPE_BYTES,
    PLANETS,
    WORLD_TYPES,
    built_in_recipes,
    load_recipe,
)
from tests.support.programs import ROOT, overhang

LOW_SEA = 'extends = "overworld"\nsea_level = 30\n[biomes.plains]\nstone = "bricks"\n'


def test_the_overworld_has_27_biomes_with_noises_of_their_own(registry):
    biomes = load_recipe("overworld", registry).biomes.values()
    assert len(biomes) == 27
    assert {len(biome.noises) for biome in biomes} == {5}


@pytest.mark.parametrize("saved", [LOW_SEA, "\ufeff" + LOW_SEA, LOW_SEA.replace("\n", " \r\n")])
def test_a_short_recipe_changes_only_what_it_names(registry, tmp_path, saved):
    path = tmp_path / "내 세계 recipe.toml"
    path.write_bytes(saved.encode())
    expected = load_recipe("overworld", registry).model_dump() | {"sea_level": 30}
    expected["biomes"]["plains"]["stone"] = "bricks"
    assert load_recipe(path, registry).model_dump() == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('extends = "overworld"\nsea_level = 999', "bad.toml: sea_level: .* 200"),
        ('extends = "overworld"\nsea = "watter"', "bad.toml: sea: .*Did you mean 'water'"),
        ('extends = "overworld"\n[climate]\nthird = nan', "bad.toml: climate.third: "),
        ('extends = "overworld"\n[biomes.plains]\nclimate = [0, 0, 0]', r"\[1, 0, 1\]"),
        ('extends = "overwold"', "bad.toml: extends: .*Did you mean 'overworld'"),
        ('extends = "overworld"\nsee_level = 3', "bad.toml: see_level: .*Did you mean 'sea_level'"),
        ('extends = "overworld"\n[biomes.mesa.top]\ndept = 3', "biomes.mesa.top.dept: .*'depth'"),
        ('extends = "hills"\n[land.zones.snow]\ngroves = [{tree = "oka", share = 1}]', "'oak'"),
        ('extends = "hills"\n[land.trees.oak]\ncrown = "cube"', "oak.crown: .*'ball', 'cone'"),
        ('extends = "overworld"\n[structures.maze]\ncells = 99', "needs region = 23"),
        ('generator = "iland"', "Did you mean 'island'"),
        ("", "bad.toml: it needs .*extends"),
        ("sea_level = = 3", "bad.toml is not valid TOML.*line 1"),
        ("a = " + "[" * 5000, "bad.toml is not valid TOML"),
        ("#" * (MAX_RECIPE_BYTES + 1), "at most 1,000,000 bytes"),
    ],
    ids=range(15),
)
def test_a_mistake_is_named(registry, tmp_path, text, message):
    (tmp_path / "bad.toml").write_text(text)
    with pytest.raises(OverhangError, match=message):
        load_recipe(tmp_path / "bad.toml", registry)


def test_a_world_keeps_its_own_copy_of_the_recipe(tmp_path):
    recipe = tmp_path / "mine.toml"
    recipe.write_text('extends = "overworld"\nsea_level = 150\n')
    with World.create(tmp_path / "a.world", seed=1, recipe=recipe) as world:
        before = world[500:532, :, 0:16]
    recipe.unlink()
    with World.open(tmp_path / "a.world") as world, World.create(seed=1) as usual:
        assert (world[500:532, :, 0:16] == before).all()
        assert (usual[500:532, :, 0:16] != before).any()


def test_the_menu_offers_every_built_in_recipe():
    assert {*WORLD_TYPES, *PLANETS} == set(built_in_recipes())


@pytest.mark.parametrize("name", WORLD_TYPES)
def test_a_printed_recipe_is_commented_and_reads_back_the_same(registry, tmp_path, name):
    text = overhang("recipe", name).stdout
    (tmp_path / "mine.toml").write_text(text, "utf-8")
    assert load_recipe(tmp_path / "mine.toml", registry) == load_recipe(name, registry)
    assert "# Open space below this height is sea. From 0 to 200.\nsea_level" in text
    assert "None" not in text


def test_the_recipes_in_the_docs_work(registry, tmp_path):
    page = (ROOT / "docs" / "recipes.md").read_text("utf-8")
    examples = [part.partition("```")[0] for part in page.split("```toml\n")[1:]]
    recipes = [example for example in examples if example.startswith("extends")]
    assert len(recipes) >= 3
    for recipe in recipes:
        (tmp_path / "mine.toml").write_text(recipe, "utf-8")
        with World.create(seed=1, recipe=tmp_path / "mine.toml") as world:
            assert world.height(*world.spawn[::2]) == world.spawn[1] - 1


def test_no_accepted_recipe_crashes_or_reads_outside_an_array():
    """In a process of its own, because bounds checks are compiled into the kernels."""
    command = [sys.executable, "-m", "tests.support.extreme_recipes"]
    environment = os.environ | {"NUMBA_BOUNDSCHECK": "1"}
    accepted = subprocess.check_output(command, cwd=ROOT, env=environment, timeout=400)
    assert int(accepted) > 100
