"""The `overhang` command. Each command imports what it needs, so that --help is quick."""

import io
import sys
from collections.abc import Sequence

from game.errors import OverhangError


def main(arguments: Sequence[str] | None = None) -> int:
    from game.cli.parser import parse

    if isinstance(sys.stdout, io.TextIOWrapper):
        # A world's name may hold letters that the terminal or a pipe cannot encode.
        sys.stdout.reconfigure(errors="backslashreplace")
    options = parse(arguments)
    try:
        options.run(options)
    except (OverhangError, OSError) as error:
        print(f"overhang: {error}", file=sys.stderr)
        return 1
    except Exception as error:
        from game.crash_log import log_crash

        print(f"overhang: {log_crash(error)}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
