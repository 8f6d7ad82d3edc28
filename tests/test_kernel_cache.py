"""A copy of the package is run in new processes, with a cache of its own."""

import os
import shutil
import subprocess
import sys

import numba
import numpy as np
import pytest

from game.compiled import kernel
from game.terrain.packing import pack
from game.terrain.settings import Noise2
from tests.support.programs import ROOT

PROGRAM = """
from game.compiled import KERNELS
from game.noise.fractal import fractal
from game.noise.simplex import permutation
from game.terrain.packing import pack
from game.terrain.settings import Noise2
print(fractal(permutation(1), pack(Noise2(wavelength=9), 1, None)[0], 3.0, 4.0))
print(sum(sum(kernel.stats.cache_misses.values()) for kernel in KERNELS))
"""


@pytest.fixture
def run(tmp_path):
    shutil.copytree(ROOT / "game", tmp_path / "game")

    def run(cache="cache"):
        environment = os.environ | {"OVERHANG_CACHE": str(tmp_path / cache), "PYTHONPATH": ""}
        command = [sys.executable, "-B", "-c", PROGRAM]
        value, compiled = subprocess.check_output(command, cwd=tmp_path, env=environment).split()
        return float(value), int(compiled)

    return run


def test_a_changed_helper_in_another_file_is_never_served_from_a_warm_cache(run, tmp_path):
    before, _ = run()
    assert run() == (before, 0)
    helper = tmp_path / "game/noise/simplex.py"
    helper.write_text(
        helper.read_text("utf-8").replace("float(_noise2", "2 * float(_noise2"), "utf-8"
    )
    assert run()[0] == run("cold")[0] == 2 * before


@pytest.mark.parametrize(("suffix", "kept_share"), [("nbi", 0), ("nbi", 0.5), ("nbc", 0.5)])
def test_cut_off_cache_files_mend_themselves(run, tmp_path, suffix, kept_share):
    before, _ = run()
    for path in (tmp_path / "cache").rglob(f"*.{suffix}"):
        os.truncate(path, int(path.stat().st_size * kept_share))
    value, compiled = run()
    assert value == before
    assert compiled > 0
    assert run() == (before, 0)


def test_a_kernel_is_not_compiled_again_for_each_constant():
    @kernel
    def doubled(number):
        return 2 * number

    assert numba.njit(lambda: doubled(1) + doubled(2) + doubled(3))() == 12
    assert len(doubled.signatures) == 1


def test_packed_recipes_share_one_type_which_numba_then_need_not_compare():
    one, other = (pack(Noise2(wavelength=9), seed, None) for seed in (1, 2))
    assert one.dtype is other.dtype
    assert numba.typeof(one) == numba.typeof(np.asarray(other))
