"""A world's picture in the list of worlds, as the save file holds it."""

from base64 import b64decode, b64encode
from io import BytesIO

from PIL import Image, ImageOps

THUMBNAIL_KEY = "thumbnail"
SIZE = (384, 216)


def encode_thumbnail(picture: Image.Image) -> str:
    file = BytesIO()
    ImageOps.fit(picture, SIZE).save(file, "JPEG", quality=80)
    return b64encode(file.getvalue()).decode()


def decode_thumbnail(text: str | None) -> Image.Image | None:
    """None if there is no picture, or no good one: the world is still worth listing."""
    try:
        with Image.open(BytesIO(b64decode(text or "")), formats=["JPEG"]) as picture:
            return picture.convert("RGB") if picture.size == SIZE else None
    except (OSError, TypeError, ValueError, Image.DecompressionBombError):
        return None
