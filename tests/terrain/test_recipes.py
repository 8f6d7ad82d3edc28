import pytest

from game import OverhangError, World
from game.terrain.recipes import MAX_RECIPE_BYTES, load_recipe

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
        ('extends = "overwold"', "Did you mean 'overworld'"),
        ("sea_level = = 3", "bad.toml is not valid TOML.*line 1"),
        ("a = " + "[" * 5000, "bad.toml is not valid TOML"),
        ("#" * (MAX_RECIPE_BYTES + 1), "at most 1,000,000 bytes"),
    ],
    ids=range(8),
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
