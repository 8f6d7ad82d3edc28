"""Resource packs to test with."""

import io
import zipfile

from PIL import Image

BLOCKS = "assets/minecraft/textures/block"


def png(*colours, side=16, mode="RGBA"):
    """A strip with a frame of each colour."""
    image = Image.new("RGBA", (side, side * len(colours)))
    for frame, colour in enumerate(colours):
        image.paste(colour, (0, frame * side, side, (frame + 1) * side))
    (image.quantize() if mode == "P" else image.convert(mode)).save(data := io.BytesIO(), "PNG")
    return data.getvalue()


def write_pack(path, files, folder=BLOCKS):
    """A zip file if `path` ends so, and else a folder."""
    if path.suffix == ".zip":
        with zipfile.ZipFile(path, "w") as archive:
            for name, data in files.items():
                archive.writestr(f"{folder}/{name}", data)
    else:
        (path / folder).mkdir(parents=True)
        for name, data in files.items():
            (path / folder / name).write_bytes(data)
    return path
