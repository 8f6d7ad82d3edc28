"""Progress bars in the terminal."""

import sys
from contextlib import closing
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tqdm import tqdm


def progress_bar(
    doing: str, total: int | None = None, unit: str = " chunks", **style: Any
) -> "tqdm[Any]":
    """Appears only if the work takes a while."""
    from tqdm import tqdm

    # A log file gets a line now and then, not ten a second.
    interval = 0.1 if sys.stderr.isatty() else 5.0
    return tqdm(
        desc=doing, total=total, unit=unit, delay=0.5, mininterval=interval, leave=False, **style
    )


def show_progress(bar: "tqdm[Any]", done: int, total: int) -> None:
    bar.total = total
    bar.update(done - bar.n)


def compile_kernels() -> None:
    """Does nothing if they are in the cache."""
    from game.play.warm_up import Compiler

    style = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}"
    with (
        closing(Compiler()) as compiler,
        progress_bar("Compiling, first launch only", 100, bar_format=style) as bar,
    ):
        compiler.wait(lambda share: bar.update(round(100 * share) - bar.n))
