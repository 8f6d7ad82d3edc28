"""What is left behind when the game itself is at fault."""

import platform
import traceback
from datetime import datetime

from game.files import replace_text
from game.paths import SETTINGS


def log_crash(error: BaseException) -> str:
    """Writes a log, and returns a message that says where."""
    path = SETTINGS.parent / "logs" / f"error {datetime.now():%Y-%m-%d %H.%M.%S}.log"
    report = "".join(traceback.format_exception(error))
    try:
        replace_text(path, f"{platform.platform()}, Python {platform.python_version()}\n\n{report}")
    except OSError:
        return f"Overhang ran into an error of its own, and cannot write {path}.\n{report}"
    return f"Overhang ran into an error of its own. The details are in {path}"
