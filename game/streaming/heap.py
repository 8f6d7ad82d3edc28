"""Gives freed memory back to the system."""

import ctypes
import sys

# Only glibc has it, and needs it: it keeps every hole that a freed mesh leaves in its heap.
_trim = getattr(ctypes.CDLL(None), "malloc_trim", None) if sys.platform == "linux" else None


def trim_heap() -> None:
    """It takes a few milliseconds, without the GIL."""
    if _trim is not None:
        _trim(0)
