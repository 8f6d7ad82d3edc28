import json
import sqlite3
from contextlib import closing

import pytest

from game import World
from game.cli import main
from tests.support.programs import overhang


def stored_chunks(path):
    with closing(sqlite3.connect(path)) as database:
        return {
            (x, z): blocks for x, z, blocks in database.execute("SELECT x, z, blocks FROM chunks")
        }


def test_generate_stores_the_same_square_with_any_number_of_threads(tmp_path):
    for threads in "13":
        options = ["--seed", "-5", "--radius", "3", "--threads", threads, "--saves", str(tmp_path)]
        assert main(["generate", threads, *options]) == 0
    chunks = stored_chunks(tmp_path / "1.world")
    assert set(chunks) == {(x, z) for x in range(-3, 4) for z in range(-3, 4)}
    assert chunks == stored_chunks(tmp_path / "3.world")
    with World.open(tmp_path / "3.world") as stored, World.create(seed=-5) as fresh:
        assert (stored[-48:64, :, -48:64] == fresh[-48:64, :, -48:64]).all()


def test_generate_keeps_what_was_built(tmp_path):
    with World.create(tmp_path / "demo.world", seed=1) as world:
        world[0, 250, 0] = "glass"
    assert main(["--saves", str(tmp_path), "generate", "demo", "--radius", "1"]) == 0
    with World.open(tmp_path / "demo.world") as world:
        assert world[0, 250, 0] == "glass"


def test_worlds_lists_names_and_seeds_even_beside_a_damaged_file(tmp_path):
    World.create(tmp_path / "새 세계.world", seed="gargamel").close()
    (tmp_path / "junk.world").write_text("junk")
    listing = overhang("worlds", "--saves", tmp_path).stdout
    assert "새 세계" in listing
    assert "seed -1623774494" in listing
    assert "junk" in listing


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("play demo --seed 2", "already exists with the seed 1"),
        ("play ../up", "name"),
        ("play new --recipe overwold", "Did you mean 'overworld'"),
        ("play new --recipe missing.toml", "Cannot read missing.toml"),
        ("play new --distance 99999", "from 32 to 16,384"),
        ("generate new --radius -1", "from 0 to 512"),
        ("generate new --radius 1 --threads 0", "from 1 to 256"),
        ("shot dmeo -o a.png", "Did you mean 'demo'"),
        ("shot --at=1,nan,3 -o a.png", "'nan' is not a number"),
        ("shot --at=1,2 -o a.png", "3 numbers"),
        ("shot -o nowhere/a.png", "no folder"),
        ("fly", "invalid choice"),
    ],
)
def test_a_mistake_gets_one_line_and_leaves_nothing_behind(tmp_path, arguments, message):
    World.create(tmp_path / "demo.world", seed=1).close()
    result = overhang(*arguments.split(), "--saves", tmp_path, cwd=tmp_path)
    assert result.returncode != 0
    assert len(result.stderr.splitlines()) == 1
    assert message in result.stderr
    assert sorted(path.name for path in tmp_path.glob("[!.]*")) == ["backups", "demo.world"]


def test_bench_prints_json():
    figures = json.loads(overhang("bench", "mesh", "--json", "--seed", "3").stdout)
    assert figures["seed"] == 3
    assert figures["mesh"]["quads_per_chunk"] > 100
