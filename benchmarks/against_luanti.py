"""Times Luanti's v7 map generator and ours in turns: `python -m benchmarks.against_luanti`.

It needs Debian's minetest-server, which it runs on the loopback address only.
"""

import argparse
import os
import random
import socket
import statistics
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from game.cli.bench.chunks import generate, mesh
from game.cli.progress import compile_kernels
from game.space import CHUNK, HEIGHT

DEBIAN_SERVER = Path("/usr/lib/minetest/minetestserver")
TIMER_MOD = Path(__file__).with_name("luanti_timer.lua")
# Each column's title, and the figure of `overhang bench` that it compares.
COMPARED = {
    "Terrain": "ms_per_chunk_terrain_only",
    "Everything": "ms_per_chunk",
    "Lit and meshed": "ms_per_chunk_shown",
}


def _free_port() -> int:
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def _write_settings(path: Path, **settings: object) -> None:
    path.write_text("".join(f"{key} = {value}\n" for key, value in settings.items()), "utf-8")


def luanti_ms_per_chunk(server: Path, seed: int) -> float:
    """Milliseconds on one thread for as many blocks as one of our chunks has."""
    with TemporaryDirectory() as home:
        world, config = Path(home, "world"), Path(home, "luanti.conf")
        mod = world / "worldmods" / "timer"
        mod.mkdir(parents=True)
        (mod / "init.lua").write_bytes(TIMER_MOD.read_bytes())
        _write_settings(mod / "mod.conf", name="timer")
        _write_settings(world / "world.mt", gameid="minetest", backend="dummy")
        _write_settings(
            config,
            mg_name="v7",
            fixed_map_seed=seed,
            num_emerge_threads=1,
            bind_address="127.0.0.1",
            ipv6_server="false",
            port=_free_port(),
            # Saving and unloading are no part of generating.
            server_map_save_interval=1e6,
            server_unload_unused_data_timeout=1e6,
        )
        subprocess.run(
            [server, "--config", config, "--world", world, "--logfile", ""],
            env=os.environ | {"HOME": home},
            capture_output=True,
            timeout=300,
            check=True,
        )
        microseconds, blocks = map(float, (world / "timing").read_text("utf-8").split())
    return microseconds / 1000 / blocks * CHUNK * CHUNK * HEIGHT


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=5, help="how many to draw at random")
    parser.add_argument("--server", type=Path, default=DEBIAN_SERVER)
    options = parser.parse_args()
    if not options.server.exists():
        parser.error(f"{options.server} is missing. Install minetest-server, or give --server.")
    compile_kernels()

    print(f"{'seed':>10}{'Luanti ms':>11}", *(f"{title:>20}" for title in COMPARED), "  2 threads")
    ratios: dict[str, list[float]] = {title: [] for title in COMPARED}
    for seed in random.sample(range(2**31), options.seeds):
        theirs, ours = luanti_ms_per_chunk(options.server, seed), generate(seed) | mesh(seed)
        cells = []
        for title, figure in COMPARED.items():
            ratios[title].append(theirs / ours[figure])
            cells.append(f"{ours[figure]:>10.3f} ms {ratios[title][-1]:>5.1f}x")
        print(f"{seed:>10}{theirs:>11.2f}", *cells, f"{ours['two_thread_speedup']:>10.2f}x")
    for title, found in ratios.items():
        print(f"{title}: median {statistics.median(found):.1f}x, worst {min(found):.1f}x.")


if __name__ == "__main__":
    main()
