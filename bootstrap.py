"""Sets up a private environment in .venv, then plays or tests.

python bootstrap.py [COMMAND ...]    the same as `overhang [COMMAND ...]`
python bootstrap.py test [ARGS ...]  runs pytest
"""

import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
# One for each version of Python, which gets its own version of ursina.
ENVIRONMENT = ROOT / ".venv" / "{}.{}".format(*sys.version_info)
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def install(requirements: str) -> None:
    """Does nothing if these requirements, as they now read, were installed before."""
    wanted = b"".join(path.read_bytes() for path in sorted(ROOT.glob("requirements*.txt")))
    installed = ENVIRONMENT / f"installed-{requirements}"
    if installed.exists() and installed.read_bytes() == wanted:
        return
    print(f"Installing {requirements} into {ENVIRONMENT}.", flush=True)
    venv.create(ENVIRONMENT, with_pip=True, symlinks=sys.platform != "win32")
    if subprocess.call([PYTHON, "-m", "pip", "install", "-r", ROOT / requirements]):
        sys.exit("Installing failed. pip's message is above.")
    installed.write_bytes(wanted)


def run(*arguments: "str | Path", folder: "Path | None" = None) -> int:
    child = subprocess.Popen([PYTHON, *arguments], cwd=folder)
    # The game saves before it ends, so leave the ending to it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: child.terminate())
    return child.wait()


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Overhang needs Python 3.11 or newer.")
    if arguments[:1] == ["test"]:
        install("requirements-dev.txt")
        return run("-m", "pytest", *arguments[1:], folder=ROOT)
    install("requirements.txt")
    return run(ROOT / "main.py", *arguments)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
