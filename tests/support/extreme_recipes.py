"""Builds worlds from recipes whose numbers lie at the ends of their limits. Prints how many."""

import random
import sys

from game.blocks.registry import Registry
from game.errors import OverhangError
from game.meshing.mesher import Mesher
from game.space import chunk_of, chunks_around
from game.terrain.recipes import WORLD_TYPES, checked_recipe, load_recipe
from game.terrain.settings import Settings
from game.terrain.spawn import find_spawn
from game.terrain.world_types import generator_for
from game.world.chunks import LitChunk
from game.world.light.lighter import Lighter


def pushed(value, field, share, dice):
    """Plain data, with that share of the numbers moved to a limit or anywhere between."""
    if isinstance(value, Settings):
        fields = type(value).model_fields
        return {name: pushed(part, fields[name], share, dice) for name, part in value}
    if isinstance(value, dict):
        return {name: pushed(part, None, share, dice) for name, part in value.items()}
    if isinstance(value, list):
        return [pushed(part, None, share, dice) for part in value]
    metadata = field.metadata if field else []
    limits = [
        getattr(limit, end) for limit in metadata for end in ("ge", "le") if hasattr(limit, end)
    ]
    if isinstance(value, bool):
        return value != (dice.random() < share)
    if isinstance(value, int | float) and field is not None:
        assert len(limits) == 2, f"no limits for: {field.description}"
        if dice.random() < share:
            return type(limits[0] if isinstance(value, int) else 0.0)(
                dice.choice([*limits, dice.uniform(*limits)])
            )
    return value


def main(rounds):
    registry, dice, accepted = Registry(), random.Random(0), 0
    for name in [*WORLD_TYPES, "overworld", "overworld"] * rounds:
        usual = load_recipe(name, registry)
        tables = pushed(usual, None, dice.choice([0.05, 0.3, 1]), dice)
        if "relief" in tables and isinstance(tables["relief"], dict):
            # Rows out of order, or a region that is too small, would only be refused.
            for row, level in zip(tables["relief"]["levels"], usual.relief.levels, strict=True):
                row["c"] = level.c
            tables["structures"]["region"] = dice.choice([tables["structures"]["region"], 64, 64])
        try:
            recipe = checked_recipe(tables, registry, name)
        except OverhangError:
            continue
        generator = generator_for(recipe, dice.getrandbits(63), registry)
        x, _, z = find_spawn(generator, registry)
        places = [(x, z), (-29_999_999, 29_999_999)]
        places += [plan.entrance[::2] for plan in generator.structures((0, 0), 400)][:2]
        for place in places:
            chunks = [generator.chunk(key) for key in chunks_around(chunk_of(*place), 1)]
            assert max(chunk.max() for chunk in chunks) < len(registry.names)
            lit = [LitChunk(chunk, Lighter(registry).alone(chunk)) for chunk in chunks]
            for detailed in (False, True):
                Mesher(registry, generator.buried_below).mesh(
                    lit, generator.tints((0, 0)), detailed
                )
        accepted += 1
    print(accepted)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 14)
