"""Starts Overhang. The same as the installed `overhang` command."""

from game.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
