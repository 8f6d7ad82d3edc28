"""The colours of grass, leaves and water, blended across biome borders."""

import numpy as np
from numpy.typing import NDArray

from game.compiled import Packed, kernel
from game.noise.curves import smoothstep
from game.terrain.generator import TINT_SPACING
from game.terrain.overworld.climate import climate_at
from game.terrain.overworld.schema import BANDS, BIOME_COUNT


@kernel
def band_share(value: float, band: int, blend: float) -> float:
    """How much of a band's colour a climate value takes. The three shares add up to 1."""
    entered = smoothstep(band - blend, band + blend, value) if band > 0 else 1.0
    left = smoothstep(band + 1 - blend, band + 1 + blend, value) if band < BANDS - 1 else 0.0
    return entered - left


@kernel
def blend_tints(packed: Packed, x: int, z: int, step: int, tints: NDArray[np.float64]) -> None:
    """Adds to the zeroed `tints`, which is laid out as `Generator.tints` says."""
    land = packed[0]
    blend, spacing = land.climate.blend, TINT_SPACING * step
    for i in range(tints.shape[0]):
        for j in range(tints.shape[1]):
            a, b, c, _ = climate_at(land, x + i * spacing, z + j * spacing)
            for index in range(BIOME_COUNT):
                share = band_share(a, index // (BANDS * BANDS), blend)
                share *= band_share(b, index // BANDS % BANDS, blend)
                share *= band_share(c, index % BANDS, blend)
                biome = land.biomes.items[index]
                for channel in range(3):
                    tints[i, j, 0, channel] += share * biome.grass[channel]
                    tints[i, j, 1, channel] += share * biome.foliage[channel]
                    tints[i, j, 2, channel] += share * biome.water[channel]
