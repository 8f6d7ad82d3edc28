"""The wheel and a git URL both give a working `overhang`."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.support.programs import ROOT, RunningGame

pytestmark = pytest.mark.window


def pip(*arguments):
    subprocess.run([sys.executable, "-m", "pip", "-q", *arguments, "--no-deps"], check=True)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_game_plays_from_any_folder(display, tmp_path, source):
    if source == "wheel":
        pip("wheel", ROOT, "--wheel-dir", tmp_path)
        package = next(tmp_path.glob("overhang-*.whl"))
    elif shutil.which("git") and (ROOT / ".git").exists():
        package = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("needs a git checkout")
    site, elsewhere = tmp_path / "site", tmp_path / "else where"
    pip("install", package, "--target", site)
    elsewhere.mkdir()
    for name in ("settings.py", "ursina_settings.py"):  # ursina would run these
        (site / "bin" / name).write_text("import os; os._exit(9)")

    options = {"PYTHONPATH": str(site), "XDG_DATA_HOME": str(tmp_path / "data")}
    command = site / "bin" / "overhang"
    listing = subprocess.check_output([command, "worlds"], env=os.environ | options, text=True)
    assert str(tmp_path / "data" / "overhang") in listing
    options["OVERHANG_CACHE"] = str(tmp_path / "cache")
    with RunningGame(
        display, tmp_path, "play", "demo", program=[command], cwd=elsewhere, **options
    ) as game:
        game.wait_for_title("demo")
        game.wait_for_picture()
    assert not list(elsewhere.iterdir())
