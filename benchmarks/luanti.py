"""Measures Debian's Luanti (Minetest 5.6). It listens on the loopback address only."""

import os
import re
import socket
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import psutil
from PIL import Image, ImageGrab

from game.cli.bench.frames import HOVER_BLOCKS
from game.cli.bench.pictures import FAR_SHARE, far_land_pixels, shows_land
from game.space import CHUNK, HEIGHT
from game.ui.settings import Settings
from game.view.window import DEFAULT_SIZE

SERVER, CLIENT = Path("/usr/lib/minetest/minetestserver"), Path("/usr/games/minetest")
DISTANCE = 256
# The view has this long to fill, while the screen is watched. Then frames are counted.
FILLING_SECONDS, COUNTING_SECONDS, GRAB_SECONDS = 22, 8, 0.5
# It has filled once less than this share of the picture is still to change.
STILL_SHARE = 0.01
# A key shortens the view by this many blocks. It counts once a frame, and frames can be slow.
RANGE_STEP, KEY_MILLISECONDS = 10, 700


def _free_port() -> int:
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def _write_settings(path: Path, **settings: object) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    lines = (f"{key} = {str(value).lower()}\n" for key, value in settings.items())
    path.write_text("".join(lines), "utf-8")


def _add_mod(mods: Path, name: str) -> None:
    _write_settings(mods / name / "mod.conf", name=name)
    (mods / name / "init.lua").write_bytes((Path(__file__).parent / f"lua/{name}.lua").read_bytes())


def _options(home: Path, seed: int, mod: str, backend: str, **settings: object) -> list[str | Path]:
    """Makes a new world with one mod. Returns the options that run it."""
    world, config = home / "world", home / "luanti.conf"
    _add_mod(world / "worldmods", mod)
    _write_settings(world / "world.mt", gameid="minetest", backend=backend)
    local = {"bind_address": "127.0.0.1", "ipv6_server": False, "port": _free_port()}
    _write_settings(config, mg_name="v7", fixed_map_seed=seed, **local, **settings)
    return ["--config", config, "--world", world, "--logfile", ""]


def generation(seed: int) -> tuple[float, float]:
    """Milliseconds on one thread, and bytes in its file, for as many blocks as a chunk of ours."""
    with TemporaryDirectory() as home:
        # It saves only at the end, outside the time that is taken.
        never = {"server_map_save_interval": 1e6, "server_unload_unused_data_timeout": 1e6}
        options = _options(Path(home), seed, "timer", "sqlite3", num_emerge_threads=1, **never)
        environment, world = os.environ | {"HOME": home}, Path(home, "world")
        subprocess.run(
            [SERVER, *options], env=environment, capture_output=True, timeout=300, check=True
        )
        microseconds, blocks = map(float, (world / "timing").read_text("utf-8").split())
        chunks = blocks / (CHUNK * CHUNK * HEIGHT)
        return microseconds / 1000 / chunks, (world / "map.sqlite").stat().st_size / chunks


_VIEW = {
    "screen_w": DEFAULT_SIZE[0],
    "screen_h": DEFAULT_SIZE[1],
    "fov": Settings().field_of_view,
    "hover_blocks": HOVER_BLOCKS,
    "viewing_range": DISTANCE,
    **dict.fromkeys(("max_block_send_distance", "max_block_generate_distance"), DISTANCE // CHUNK),
    **dict.fromkeys(("fps_max", "fps_max_unfocused"), 1000),
    **dict.fromkeys(("vsync", "enable_sound", "enable_damage", "server_announce"), False),
    "update_last_checked": "disabled",
    # The rest keeps the picture still once it has filled, and lets our client mod watch.
    **dict.fromkeys(("free_move", "noclip", "enable_client_modding"), True),
    "default_privs": "interact, fly, noclip",
    "enable_weather": False,
    "time_speed": 0,
    "world_start_time": 12_000,
    "csm_restriction_flags": 0,
}


def _filled_at(grabs: dict[float, Image.Image]) -> float:
    """Halfway between the last grab that was not complete and the next."""
    times, last = list(grabs), np.asarray(grabs[max(grabs)], int)
    changes = [
        (np.abs(np.asarray(grab, int) - last).max(axis=2) > 15).mean() for grab in grabs.values()
    ]
    late = int(np.flatnonzero(np.array(changes) >= STILL_SHARE)[-1])
    return (times[late] + times[late + 1]) / 2


def _xdotool(*words: object) -> None:
    subprocess.run(["xdotool", *map(str, words)], check=True)


def _far_land() -> int:
    """Switches the fog off, and then shortens the view with the game's own keys."""
    to_near = round((1 - FAR_SHARE) * DISTANCE / RANGE_STEP)
    pictures = []
    _xdotool("search", "--name", "Minetest", "windowfocus", "sleep", 1)
    for keys in (["F3"], ["minus"] * to_near, ["minus"] * (DISTANCE // RANGE_STEP)):
        _xdotool("key", "--delay", KEY_MILLISECONDS, *keys)
        time.sleep(2)
        # Between the messages at the top and the one about the range.
        pictures.append(ImageGrab.grab((0, 100, DEFAULT_SIZE[0], 520)))
    return far_land_pixels(*pictures)


def view(seed: int, picture: Path) -> dict[str, float]:
    """Hovers over the spawn of a new world at noon. The screen must be as large as the window."""
    with TemporaryDirectory() as home, Path(home, "log").open("w+") as log:
        options = _options(Path(home), seed, "hover", "sqlite3", **_VIEW)
        client_mods = Path(home, ".minetest", "clientmods")
        _add_mod(client_mods, "watch")
        _write_settings(client_mods / "mods.conf", load_mod_watch=True)
        started, grabs, environment = time.perf_counter(), {}, os.environ | {"HOME": home}
        with subprocess.Popen(
            [CLIENT, *options, "--go"], env=environment, stdout=log, stderr=log
        ) as game:
            try:
                while (seconds := time.perf_counter() - started) < FILLING_SECONDS:
                    # Without the messages at the top, and the hand and the hotbar.
                    grabs[seconds] = ImageGrab.grab((0, 100, 1000, 620)).reduce(2)
                    time.sleep(GRAB_SECONDS)
                time.sleep(COUNTING_SECONDS)
                shot, memory = ImageGrab.grab(), psutil.Process(game.pid).memory_info().rss
                logged, far_land = Path(log.name).read_text("utf-8"), _far_land()
            finally:
                game.kill()
    shot.save(picture)
    if not shows_land(shot):
        raise SystemExit(f"Luanti's picture is blank: see {picture}.")
    frames = np.array(re.findall(r"frame_at (\d+)", logged), float) / 1e6
    counted = np.diff(frames[frames > frames[-1] - COUNTING_SECONDS])
    return {
        "frames_per_second": 1 / counted.mean(),
        "fill_seconds": _filled_at(grabs),
        "megabytes": memory / 1e6,
        "far_land_pixels": far_land,
    }
