"""Measures Luanti and Overhang in turns, on random seeds, and prints the ratios.

xvfb-run -s "-screen 0 1280x720x24" python -m benchmarks.against_luanti
"""

import argparse
import random
import shutil
import statistics
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks import luanti
from game.cli.bench import measure
from game.cli.progress import compile_kernels

# A view counts only if so many of its picture's pixels show land at the far end of its distance.
LEAST_FAR_PIXELS = 100
# For each seed that must count. Near hills hide our horizon on about every other one.
MOST_TRIES = 6


class Comparison(NamedTuple):
    title: str
    ours: float
    theirs: float
    unit: str

    @property
    def ratio(self) -> float:
        """Above 1, ours is the better."""
        return self.ours / self.theirs if self.unit == "fps" else self.theirs / self.ours


def generation(seed: int, pictures: Path) -> Iterator[Comparison]:
    theirs, their_bytes = luanti.generation(seed)
    ours = measure("generate", seed) | measure("mesh", seed)
    yield Comparison("Bare terrain", ours["ms_per_chunk_terrain_only"], theirs, "ms")
    yield Comparison("Everything on", ours["ms_per_chunk"], theirs, "ms")
    yield Comparison("Lit and meshed", ours["ms_per_chunk_shown"], theirs, "ms")
    two, one = ours["ms_per_chunk_two_threads"], ours["ms_per_chunk"]
    yield Comparison("Two threads, against our one", two, one, "ms")
    yield Comparison("Stored", measure("storage", seed)["bytes_per_chunk"], their_bytes, "B")


def _shows_far_land(whose: str, figures: dict[str, float]) -> bool:
    pixels = figures["far_land_pixels"]
    verdict = "" if pixels >= LEAST_FAR_PIXELS else ", so it is left out"
    print(f"  {whose} has far land in {pixels:,} pixels{verdict}.")
    return not verdict


def views(seed: int, pictures: Path) -> Iterator[Comparison]:
    theirs = luanti.view(seed, pictures / f"{seed}-luanti.png")
    if not _shows_far_land("Luanti's picture", theirs):
        return
    for part, title in (("rest", "256 in full detail"), ("horizon", "2,048 horizon")):
        ours = measure(part, seed, pictures / f"{seed}-{part}.png")
        if _shows_far_land(f"Ours ({title})", ours):
            yield Comparison(title, ours["frames_per_second"], theirs["frames_per_second"], "fps")
            yield Comparison(f"{title}, memory", ours["megabytes"], theirs["megabytes"], "MB")
    # Luanti is timed by its picture, and makes only what lies ahead.
    filled = measure("fill", seed)
    for where in ("ahead", "all_round"):
        title, seconds = (
            f"256 complete {where.replace('_', ' ')}",
            f"full_detail_256_{where}_seconds",
        )
        yield Comparison(title, filled[seconds], theirs["fill_seconds"], "s")


# With how many comparisons each yields, if it leaves none out.
PARTS = {"generation": (generation, 5), "views": (views, 6)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=PARTS, help="(default: both)")
    parser.add_argument("--seeds", type=int, default=5, help="how many must count in every row")
    parser.add_argument("--pictures", type=Path, default=Path("build", "against_luanti"))
    options = parser.parse_args()
    if not (luanti.SERVER.exists() and luanti.CLIENT.exists() and shutil.which("xdotool")):
        parser.error("install Debian's minetest, minetest-server and xdotool first")
    options.pictures.mkdir(parents=True, exist_ok=True)
    compile_kernels()

    ratios = defaultdict(list)
    for part in [options.part] if options.part else PARTS:
        (compare, rows), tried, counted = PARTS[part], 0, 0
        while counted < options.seeds:
            if (tried := tried + 1) > MOST_TRIES * options.seeds:
                raise SystemExit(f"Too few pictures show far land: see {options.pictures}.")
            seed = random.randrange(2**31)
            print(f"{f'Seed {seed}':32}{'Overhang':>12}{'Luanti':>12}", flush=True)
            found = list(compare(seed, options.pictures))
            counted += len(found) == rows
            for title, ours, theirs, unit in found:
                ratios[title].append(ratio := Comparison(title, ours, theirs, unit).ratio)
                print(f"  {title:30}{ours:>8.2f} {unit:3}{theirs:>8.2f} {unit:3}{ratio:>7.2f}x")
        print(f"{part}: {tried} seeds were drawn, and {counted} count in every row.")
    for title, seen in ratios.items():
        median = statistics.median(seen)
        print(f"{title}: median {median:.2f}x, worst {min(seen):.2f}x, of {len(seen)} seeds.")


if __name__ == "__main__":
    main()
