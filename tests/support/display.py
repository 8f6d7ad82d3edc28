"""A virtual screen with a window manager."""

import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager

import pytest

from tests.support.worlds import eventually

PROGRAMS = ("Xvfb", "xdotool", "openbox", "setxkbmap", "xprop", "xwininfo", "wmctrl")
SCREEN = (1440, 900)


def _start(stack, command, **options):
    process = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL, **options))
    stack.callback(process.terminate)
    return process


@contextmanager
def virtual_display():
    if missing := [program for program in PROGRAMS if not shutil.which(program)]:
        # In CI a missing program is a fault, never a reason to skip.
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {', '.join(missing)}")
    with ExitStack() as stack:
        screen = f"{SCREEN[0]}x{SCREEN[1]}x24"
        command = [
            "Xvfb",
            "-displayfd",
            "1",
            "-noreset",
            "-nolisten",
            "tcp",
            "-screen",
            "0",
            screen,
        ]
        name = f":{int(_start(stack, command, stdout=subprocess.PIPE).stdout.readline())}"
        _start(stack, ["openbox"], env=os.environ | {"DISPLAY": name}, stdout=subprocess.DEVNULL)
        ask = ["xprop", "-display", name, "-root", "_NET_SUPPORTING_WM_CHECK"]
        eventually(lambda: b"window id" in subprocess.check_output(ask))
        yield name
