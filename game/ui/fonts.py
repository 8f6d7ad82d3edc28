"""The interface's font, and the system's for the letters that it lacks."""

import os
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any

from panda3d.core import (
    DynamicTextFont,
    Filename,
    SamplerState,
    TextProperties,
    TextPropertiesManager,
    get_model_path,
)

# ursina brings it.
_OWN = "OpenSans-Regular.ttf"
_FOLDERS = ("/usr/share/fonts", "/System/Library/Fonts", f"{os.environ.get('WINDIR')}/Fonts")
# Those of Linux, macOS and Windows that have Chinese, Japanese, Korean and plain emoji.
_WIDE_RANGING = (
    *(
        "NotoSansCJK-Regular.ttc",
        "DejaVuSans.ttf",
        "Symbola*.ttf",
        "unifont.*tf",
        "unifont_upper.*tf",
    ),
    *("Arial Unicode.ttf", "AppleSDGothicNeo.ttc"),
    *("malgun.ttf", "msyh.ttc", "seguisym.ttf", "arial.ttf"),
)


@cache
def _loaded(path: str) -> DynamicTextFont:
    font = DynamicTextFont(Filename.from_os_specific(path))
    font.set_pixels_per_unit(64)
    font.set_texture_margin(3)
    font.set_page_size(512, 512)
    font.set_line_height(1.35)
    font.minfilter = SamplerState.FT_linear_mipmap_linear
    properties = TextProperties()
    properties.set_font(font)
    TextPropertiesManager.get_global_ptr().set_properties(str(id(font)), properties)
    return font


@cache
def own_font() -> DynamicTextFont:
    return _loaded(get_model_path().find_file(_OWN).to_os_specific())


@cache
def _system_fonts() -> list[str]:
    return [
        str(path) for name in _WIDE_RANGING for top in _FOLDERS for path in Path(top).rglob(name)
    ]


def _address(glyph: Any) -> int:
    return int(glyph.this)


@cache
def font_for(letter: str) -> DynamicTextFont:
    def has_it(font: DynamicTextFont) -> bool:
        # No font has U+FFFF, so that gives the glyph for what is missing.
        return bool(
            font.is_valid()
            and _address(font.get_glyph(ord(letter))) != _address(font.get_glyph(0xFFFF))
        )

    if letter.isascii() or has_it(own_font()):
        return own_font()
    return next(filter(has_it, map(_loaded, _system_fonts())), own_font())


def _printable(line: str) -> str:
    # Panda3D reads control characters as markup, and aborts on a lone surrogate.
    return "".join(letter if letter.isprintable() else "\ufffd" for letter in line)


def marked_up(text: str) -> str:
    """For a TextNode: the text itself, with a change of font wherever that is needed."""
    lines = "\n".join(map(_printable, text.split("\n")))
    if lines.isascii():
        return lines
    runs = groupby(lines, lambda letter: id(font_for(letter)))
    return "".join(f"\1{font}\1{''.join(letters)}\2" for font, letters in runs)


@cache
def width_of(letter: str) -> float:
    shown = _printable(letter)
    font = font_for(shown)
    return float(font.space_advance if shown == " " else font.get_glyph(ord(shown)).advance)
