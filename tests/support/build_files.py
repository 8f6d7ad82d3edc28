"""Files of builds, written from their specifications and apart from the game's own code."""

import struct
from pathlib import Path

import nbtlib
import numpy as np
import pytest
from nbtlib import ByteArray, Compound, Int, List, Short, String

from tests.support.programs import ROOT

SAMPLES = ROOT.parent / "shared" / "samples"
# No turn or mirror maps it onto itself.
HOOK = {
    (0, 0, 0): "stone",
    (2, 0, 0): "red_wool",
    (0, 1, 0): "lime_wool",
    (0, 0, 3): "blue_wool",
    (1, 0, 0): "oak_stairs[facing=east,half=top]",
}


def sample(name):
    if not (SAMPLES / name).exists():
        pytest.skip("other people's sample files are not part of the project")
    return SAMPLES / name


def placed(build):
    """Its blocks by cell, without air."""
    names = np.array(build.names)[build.cells]
    cells = np.argwhere((names != "air") & (names != "structure_void")).tolist()
    return {tuple(cell): str(names[tuple(cell)]) for cell in cells}


def size_of(blocks):
    return [max(axis) + 1 for axis in zip(*blocks, strict=True)]


def _varint(number):
    return bytes([number]) if number < 128 else bytes([number % 128 + 128]) + _varint(number // 128)


def save_tags(path, tags, root=""):
    nbtlib.File(tags, root_name=root).save(path, gzipped=True)
    return Path(path)


def write_schem(path, blocks, version=2, first_number=0, **more):
    width, height, length = size_of(blocks)
    numbers = {name: n for n, name in enumerate({"air", *blocks.values()}, first_number)}
    data = b"".join(
        _varint(numbers[blocks.get((x, y, z), "air")])
        for y in range(height)
        for z in range(length)
        for x in range(width)
    )
    palette = Compound({f"minecraft:{name}": Int(n) for name, n in numbers.items()})
    data = ByteArray(np.frombuffer(data, np.int8))
    sides = {"Width": width, "Height": height, "Length": length}
    tags = {"Version": Int(version), **{k: Short.from_unsigned(v) for k, v in sides.items()}}
    if version == 3:
        tags["Blocks"] = Compound(Palette=palette, Data=data)
        return save_tags(path, {"Schematic": Compound(tags | more)})
    return save_tags(path, tags | {"Palette": palette, "BlockData": data} | more, "Schematic")


def _entry(name):
    kind, _, settings = name.rstrip("]").partition("[")
    pairs = (setting.split("=") for setting in settings.split(",") if setting)
    properties = Compound({key: String(value) for key, value in pairs})
    return Compound(Name=String(f"minecraft:{kind}"), Properties=properties)


def write_structure(path, blocks):
    names = sorted(set(blocks.values()))
    listed = [Compound(pos=List[Int](at), state=Int(names.index(n))) for at, n in blocks.items()]
    tags = {"size": List[Int](size_of(blocks)), "blocks": List(listed)}
    return save_tags(path, tags | {"palettes": List([List([_entry(name) for name in names])])})


def write_litematic(path, *regions):
    """With litemapy. Each region is its position, its size, and its blocks from there."""
    import litemapy

    schematic = litemapy.Schematic(regions={})
    for number, (position, size, blocks) in enumerate(regions):
        region = schematic.regions[str(number)] = litemapy.Region(*position, *size)
        for cell, name in blocks.items():
            entry = _entry(name).unpack()
            region[cell] = litemapy.BlockState(entry["Name"], **entry["Properties"])
    schematic.save(str(path))
    return Path(path)


def _numbers(*numbers):
    return struct.pack(f"<{len(numbers)}i", *numbers)


def _table(**entries):
    texts = (str(text).encode() for pair in entries.items() for text in pair)
    return _numbers(len(entries)) + b"".join(_numbers(len(text)) + text for text in texts)


def vox_chunk(kind, content):
    return kind + _numbers(len(content), 0) + content


def vox_model(size, voxels):
    data = _numbers(len(voxels)) + bytes(part for voxel in voxels for part in voxel)
    return vox_chunk(b"SIZE", _numbers(*size)) + vox_chunk(b"XYZI", data)


def vox_move(node, child, layer=0, hidden=0, **frame):
    fields = _numbers(node) + _table(_hidden=hidden) + _numbers(child, -1, layer, 1)
    return vox_chunk(b"nTRN", fields + _table(**frame))


def vox_group(node, *children):
    return vox_chunk(b"nGRP", _numbers(node) + _table() + _numbers(len(children), *children))


def vox_shape(node, model):
    return vox_chunk(b"nSHP", _numbers(node) + _table() + _numbers(1, model) + _table())


def vox_hidden_layer(layer):
    return vox_chunk(b"LAYR", _numbers(layer) + _table(_hidden=1) + _numbers(-1))


def write_vox(path, *chunks):
    children = b"".join(chunks)
    path.write_bytes(b"VOX " + _numbers(200) + b"MAIN" + _numbers(0, len(children)) + children)
    return path
