"""Whatever our readers are given, they answer with a right result or a clear error."""

import random
import shutil
from contextlib import closing, suppress
from itertools import product
from pathlib import Path
from tempfile import mkdtemp

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from game import World
from game.blocks.registry import Registry
from game.errors import OverhangError
from game.play.game import Game
from game.terrain.recipes import built_in_recipes, load_design
from game.terrain.world_types import generator_for
from game.ui.settings import SettingsFile
from game.world import chunks
from game.world.checking import faults_in
from game.world.open_world import OpenWorld
from game.world.saves import saved_worlds
from game.world.store import PAGE_BYTES, Store

ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=2)
    ),
    max_leaves=6,
)
TOML_WORDS = [
    "[",
    "]]",
    "{",
    '"',
    "=",
    "nan",
    "-1",
    "1e99",
    "true",
    "[]",
    "{}",
    '""',
    "\n",
    "\0",
    "9" * 30,
]


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    path = tmp_path_factory.mktemp("sound") / "a.world"
    with World.create(path, seed=5, recipe="hills") as world:
        world[-40:40, 200, -40:40] = "bricks"
        return path, world[-48:48, :, -48:48]


def mangled(text, dice):
    words = text.replace("\n", " \n ").split(" ")
    for _ in range(dice.randint(1, 3)):
        words[dice.randrange(len(words))] = dice.choice([*TOML_WORDS, dice.choice(words), ""])
    return " ".join(words)


def test_a_world_with_any_bytes_changed_is_right_or_refused(sound, tmp_path):
    (original, blocks), dice, path, outcomes = sound, random.Random(7), tmp_path / "a.world", set()
    for _ in range(400):
        data = bytearray(original.read_bytes())
        for _ in range(dice.randint(1, 3)):
            # A page keeps its structure at its start, and its rows at its end.
            offset = dice.choice(
                [dice.randrange(120), -dice.randrange(1, 300), dice.randrange(PAGE_BYTES)]
            )
            data[dice.randrange(0, len(data), PAGE_BYTES) + offset] = dice.randrange(256)
        path.write_bytes(data)
        assert len(saved_worlds(tmp_path)) == 1
        try:
            with World.open(path) as world:
                assert (world[-48:48, :, -48:48] == blocks).all()
            outcomes.add("right")
        except OverhangError:
            outcomes.add("refused")
            with suppress(OverhangError):
                assert faults_in(path)
    assert outcomes == {"right", "refused"}


@settings(max_examples=150)
@given(
    st.sampled_from(
        ["seed", "spawn", "blocks", "recipe", "type", "player", "time", "marks", "unsettled"]
    ),
    ANY_JSON,
)
def test_any_value_in_a_world_is_used_or_refused(sound, tmp_path_factory, key, value):
    path = Path(shutil.copy(sound[0], tmp_path_factory.mktemp("value")))
    with closing(Store.open(path)) as store:
        store.write({key: value}, [])
    assert len(saved_worlds(path.parent)) == 1
    with suppress(OverhangError), closing(OpenWorld.open(path, read_only=True)) as world:
        Game(world).advance(0.1)


def test_a_mangled_recipe_is_used_or_refused(tmp_path):
    dice, path, used = random.Random(3), tmp_path / "a.toml", 0
    for source in list(built_in_recipes().values()) * 30:
        path.write_text(mangled(source.read_text("utf-8"), dice), "utf-8")
        with suppress(OverhangError):
            generator_for(load_design(path, Registry()).recipe, 1, Registry()).chunk((0, 0))
            used += 1
    assert used > 10


def test_mangled_settings_are_used_or_set_aside(tmp_path):
    dice, path, outcomes = random.Random(3), tmp_path / "settings.toml", set()
    (usual := SettingsFile(path)).change(volume=5)
    usual.write()
    text = path.read_text("utf-8")
    for attempt in [
        *(mangled(text, dice) for _ in range(600)),
        "volume = " + "[" * 5000,
        "a" + ".a" * 3000 + "=1",
    ]:
        path.write_text(attempt, "utf-8")
        outcomes.add(has_problem := bool(SettingsFile(path).problem))
        assert path.exists() != has_problem
    assert outcomes == {False, True}


class WorldAgainstADictionary(RuleBasedStateMachine):
    ACROSS, BLOCKS = (
        st.integers(-40, 40),
        st.sampled_from(["air", "stone", "glass", "oak_log[axis=x]"]),
    )

    def __init__(self):
        super().__init__()
        self.path = Path(mkdtemp()) / "a.world"
        self.world, self.edits, self.saved = World.create(self.path, 1, "flat"), {}, {}
        # So that chunks are compressed and dropped all the time.
        self.limits = chunks.MOST_ARRAYS, chunks.MOST_PACKED
        chunks.MOST_ARRAYS = chunks.MOST_PACKED = 2

    @rule(x=ACROSS, y=st.integers(250, 254), z=ACROSS, width=st.integers(0, 20), block=BLOCKS)
    def fill(self, x, y, z, width, block):
        self.world[x : x + width, y : y + 2, z] = block
        self.edits |= dict.fromkeys(product(range(x, x + width), (y, y + 1), [z]), block)

    @rule(x=ACROSS, z=ACROSS, blocks=st.lists(BLOCKS, min_size=1, max_size=20))
    def assign_ids(self, x, z, blocks):
        self.world[x, 252, z : z + len(blocks)] = np.array(
            [*map(self.world.block_names.index, blocks)]
        )
        self.edits |= {(x, 252, z + step): block for step, block in enumerate(blocks)}

    @rule()
    def save(self):
        self.world.save()
        self.saved = dict(self.edits)

    @rule(saving=st.booleans())
    def reopen(self, saving):
        if saving:
            self.save()
        self.world._close_forgotten.detach()
        self.world._world.close()
        self.edits = {cell: self.saved.get(cell, "air") for cell in self.edits}
        self.world = World.open(self.path)

    @invariant()
    def agrees(self):
        ids, names = self.world[-40:60, 250:256, -40:60], self.world.block_names
        found = {
            (x - 40, y + 250, z - 40): names[ids[x, y, z]] for x, y, z in np.argwhere(ids).tolist()
        }
        assert found == {cell: block for cell, block in self.edits.items() if block != "air"}

    def teardown(self):
        chunks.MOST_ARRAYS, chunks.MOST_PACKED = self.limits
        self.world.close()
        shutil.rmtree(self.path.parent)


TestWorldAgainstADictionary = WorldAgainstADictionary.TestCase
TestWorldAgainstADictionary.settings = settings(max_examples=15, stateful_step_count=20)
