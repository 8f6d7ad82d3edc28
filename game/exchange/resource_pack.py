"""Block textures from a Minecraft resource pack: a zip file or a folder."""

import io
import json
import re
import tomllib
import warnings
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from typing import IO, Any, TypeAlias

import numpy as np
from PIL import Image, ImageColor
from pydantic import BaseModel, Field

from game.blocks.textures import NO_PACK, Frame, Pack, first_users, texture_names, tint_colour
from game.errors import InvalidValueError
from game.files import StrPath
from game.paths import ASSETS

# Finer textures are scaled down to this. All of them then take 80 MB on the graphics card.
LARGEST_SIDE = 256
MOST_FILE_BYTES, MOST_FILE_PIXELS, MOST_PIXELS, MOST_FRAMES = 2**27, 2**26, 2**26, 1024
TICK_SECONDS = 1 / 20
# Minecraft colours these grey textures itself, the same in every biome.
_FIXED_TINTS = {"birch_leaves": "#80a755", "spruce_leaves": "#619961", "sugar_cane": "#91bd59"}
_TURF, _UNTINTED = "grass_block_side", 128
# The mean spread of r, g and b above which a texture is not grey.
_GREY = 24
_FOLDER = "assets/minecraft/textures"
_TEXTURE = re.compile(rf"(?:[^/]+/)?{_FOLDER}/blocks?/([^/]+)")
# Of zipfile, Pillow, json and pydantic. A zip with a password gives the RuntimeError.
_FAULTS = (
    OSError,
    ValueError,
    EOFError,
    RuntimeError,
    SyntaxError,
    TypeError,
    AttributeError,
    zlib.error,
    zipfile.BadZipFile,
    Image.DecompressionBombError,
)

# Opens each file among the block textures, by its name in lower case.
Files: TypeAlias = dict[str, Callable[[], IO[bytes]]]


class _Turn(BaseModel):
    index: int = Field(ge=0)
    time: float | None = Field(default=None, gt=0, le=1e6)


class _Animation(BaseModel):
    frametime: float = Field(default=1, gt=0, le=1e6)
    frames: list[_Turn | int] = Field(default=[], max_length=MOST_FRAMES)


@contextmanager
def _opened(path: Path) -> Iterator[Files]:
    def by_name(listed: Files) -> Files:
        # Backward, so that block/ wins over the older blocks/.
        found = ((_TEXTURE.fullmatch(name.lower()), listed[name]) for name in sorted(listed)[::-1])
        return {match[1]: opener for match, opener in found if match}

    if path.is_dir():
        patterns = (f"{wrapper}{_FOLDER}/block*/*" for wrapper in ("", "*/"))
        files = (file for pattern in patterns for file in path.glob(pattern) if file.is_file())
        yield by_name({f.relative_to(path).as_posix(): partial(io.FileIO, f) for f in files})
    else:
        with zipfile.ZipFile(path) as archive:
            names = archive.namelist()
            yield by_name({n.replace("\\", "/"): partial(archive.open, n) for n in names})


def _bytes_of(files: Files, name: str) -> bytes:
    with files[name]() as file:
        data = file.read(MOST_FILE_BYTES + 1)
    if len(data) > MOST_FILE_BYTES:
        raise ValueError(f"it is larger than {MOST_FILE_BYTES // 2**20} MB")
    return data


def _their_names(ours: str) -> Iterator[str]:
    table = _name_table()
    if ours not in table["always_ours"]:
        yield ours
        for pattern, names in table["names"].items():
            if match := re.fullmatch(pattern, ours):
                yield from (match.expand(name).replace("light_gray", "silver") for name in names)


@cache
def _name_table() -> dict[str, Any]:
    return tomllib.loads((ASSETS / "pack_names.toml").read_text("utf-8"))


def _squares(files: Files, name: str) -> list[Image.Image]:
    """The frames of a strip, from the top."""
    with Image.open(io.BytesIO(_bytes_of(files, f"{name}.png")), formats=["PNG"]) as file:
        if file.width * file.height > MOST_FILE_PIXELS:
            raise ValueError(f"it has more than {MOST_FILE_PIXELS:,} pixels")
        strip, side = file.convert("RGBA"), min(file.size)
    size, tops = (min(side, LARGEST_SIDE),) * 2, range(0, strip.height - side + 1, side)
    squares = (strip.crop((0, top, side, top + side)) for top in tops[:MOST_FRAMES])
    return [square.resize(size, Image.Resampling.BOX) for square in squares]


def _timed(files: Files, name: str, images: list[Image.Image]) -> list[Frame]:
    animation = _Animation()
    if (notes := f"{name}.png.mcmeta") in files:
        animation = _Animation(**json.loads(_bytes_of(files, notes)).get("animation", {}))
    listed = animation.frames or range(len(images))
    turns = [turn if isinstance(turn, _Turn) else _Turn(index=turn) for turn in listed]
    return [
        Frame(images[turn.index % len(images)], TICK_SECONDS * (turn.time or animation.frametime))
        for turn in turns
    ]


def _fitted(name: str, image: Image.Image, overlay: Image.Image | None) -> Image.Image:
    """To our rules for tints and alpha, which assets/blocks.toml gives."""
    (state, face), pixels = first_users()[name], np.array(image, dtype=float)
    tint, is_opaque = state.tint(face), state.type.look == "opaque"
    colours, is_clear = pixels[..., :3], pixels[..., 3] == 0
    if not is_clear.all():
        # What is clear often holds black, which would darken the mipmaps.
        colours[is_clear] = colours[~is_clear].mean(axis=0)
    is_grey = np.ptp(colours, axis=2).mean() < _GREY
    if is_opaque:
        pixels[..., 3] = _UNTINTED if name == _TURF or (tint and not is_grey) else 255
    if name == _TURF and overlay is not None:
        turf = np.asarray(overlay.resize(image.size, Image.Resampling.NEAREST))
        pixels[turf[..., 3] > 127] = turf[turf[..., 3] > 127] | (0, 0, 0, 255)
    elif is_grey and name in _FIXED_TINTS:
        colours *= np.array(ImageColor.getrgb(_FIXED_TINTS[name])) / 255
    elif not (is_grey or is_opaque):
        colours /= tint_colour(tint)  # it has its colour already
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))


def _textures(files: Files, tell: Callable[[str], object]) -> Iterator[tuple[str, list[Frame]]]:
    pixels = 0
    for ours in texture_names():
        if (name := next((n for n in _their_names(ours) if f"{n}.png" in files), None)) is None:
            continue
        try:
            has_overlay = f"{name}_overlay.png" in files
            overlay = _squares(files, f"{name}_overlay")[0] if has_overlay else None
            images = [_fitted(ours, image, overlay) for image in _squares(files, name)]
            yield ours, _timed(files, name, images)
        except _FAULTS as error:
            fault = " ".join(str(error).split())[:120]
            tell(f"The resource pack's {name}.png or its .mcmeta cannot be used: {fault}.")
            continue
        if (pixels := pixels + len(images) * images[0].width ** 2) > MOST_PIXELS:
            raise ValueError(f"its frames have more than {MOST_PIXELS:,} pixels")


def load_pack(path: StrPath | None, tell: Callable[[str], object] = warnings.warn) -> Pack:
    """As in Minecraft, one damaged texture does not spoil the rest. `tell` hears of it."""
    if path is None:
        return NO_PACK
    try:
        with _opened(Path(path)) as files:
            pack = dict(_textures(files, tell))
        if not pack:
            raise ValueError(f"it has no block textures that can be read in {_FOLDER}/block")
    except zipfile.BadZipFile:
        fault = "it is neither a folder nor a whole zip file"
    except _FAULTS as error:
        fault = getattr(error, "strerror", None) or str(error)
    else:
        return pack
    raise InvalidValueError(f"Cannot use the resource pack {path}: {fault}.")
