"""The maps of some seeds, side by side."""

import math
from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageFont

from game.blocks.registry import Registry
from game.exchange.maps import MapView, draw_map
from game.parallel import Report
from game.terrain.recipes import Recipe
from game.terrain.seed_finder import Find
from game.terrain.world_types import generator_for

SIDE, COLUMNS, GAP = 384, 192, 8
# Of the circle that was searched.
MARGIN = 1.15


def _map_of(recipe: Recipe, registry: Registry, find: Find, within: int) -> Image.Image:
    view = MapView(max(round(2 * MARGIN * within), COLUMNS), "terrain", COLUMNS, find.spawn[::2])
    image = draw_map(generator_for(recipe, find.seed, registry), registry, view)
    image, scale = image.resize((SIDE, SIDE)), SIDE / (view.columns * view.step)
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(16)
    pen.circle((SIDE / 2, SIDE / 2), within * scale, outline="white")
    pen.text((8, 6), f"Seed {find.seed}", "white", font, stroke_width=2, stroke_fill="black")
    for name, (x, z) in {"": find.spawn[::2], **find.places}.items():
        x, y = (
            round((at - corner) * scale) for at, corner in zip((x, z), view.corner, strict=True)
        )
        pen.circle((x, y), 5, "gold" if name else "red", "black")
        # Toward the middle, so that it stays on the map.
        anchor, shift = ("rm", -9) if x > SIDE * 0.7 else ("lm", 9)
        pen.text((x + shift, y), name, "white", font, anchor, stroke_width=2, stroke_fill="black")
    return image


def seed_sheet(recipe: Recipe, finds: Sequence[Find], within: int, report: Report) -> Image.Image:
    """Each is centred on its spawn, the red dot."""
    across, registry = math.ceil(math.sqrt(len(finds))), Registry()
    size = [GAP + (SIDE + GAP) * count for count in (across, math.ceil(len(finds) / across))]
    sheet = Image.new("RGB", (size[0], size[1]), (24, 28, 34))
    for index, find in enumerate(finds):
        y, x = (GAP + (SIDE + GAP) * count for count in divmod(index, across))
        sheet.paste(_map_of(recipe, registry, find, within), (x, y))
        report(index + 1, len(finds))
    return sheet
