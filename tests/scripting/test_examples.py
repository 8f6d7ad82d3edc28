"""The programs in examples/ that need no window, and the code in the manual."""

import re
import sys

import numpy as np
from PIL import Image

from game import World
from tests.support.programs import ROOT, overhang


def run(folder, *arguments):
    result = overhang(*arguments, program=[sys.executable], cwd=folder, PYTHONPATH=str(ROOT))
    assert result.returncode == 0, result.stderr


def example(folder, name, *arguments):
    run(folder, ROOT / "examples" / f"{name}.py", *arguments)
    with Image.open(folder / f"{name}.png") as picture:
        assert len(picture.getcolors(2**24)) > 10
    return World.open(folder / f"{name}.world")


def test_the_fractal(tmp_path):
    with example(tmp_path, "fractal") as world:
        x, y, z = world.spawn
        blocks = world.copy(np.s_[x - 50 : x + 50, y:, z : z + 160]).count()
    assert sum(count for name, count in blocks.items() if "concrete" in name) == 20**4


def test_pixel_art_reads_the_right_way_from_the_spawn(tmp_path):
    picture = Image.new("RGB", (40, 20), "blue")
    picture.paste("red", (0, 0, 20, 10))
    picture.save(tmp_path / "flag.gif")
    with example(tmp_path, "pixel_art", "flag.gif") as world:
        x, y, z = world.spawn
        # Looking south, the east is on the left.
        corners = [world[x + east, y + up, z + 70] for east in (19, -20) for up in (19, 0)]
    assert ["red" in name for name in corners] == [True, False, False, False]


def test_a_height_map(tmp_path):
    Image.fromarray(np.tile(np.arange(64, dtype=np.uint16) * 1000, (32, 1))).save(
        tmp_path / "a.png"
    )
    with example(tmp_path, "height_map", "a.png") as world:
        assert [world.height(x, 9) for x in (-32, 31)] == [40, 140]
        assert world[-32, 60, 9] == "water"


def test_the_code_in_the_manual_runs(tmp_path):
    programs = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text("utf-8"), re.S
    )
    run(tmp_path, "-c", "\n".join(programs))
    assert {"demo.png", "steps.glb", "ripples.world"} < {path.name for path in tmp_path.iterdir()}
