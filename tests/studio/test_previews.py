"""The studio's pictures show the world that Play makes."""

import math
from contextlib import closing

import numpy as np
import pytest

from game.blocks.faces import UP
from game.blocks.registry import Registry
from game.compiled import KERNELS
from game.meshing import vertices as layout
from game.meshing.vertices import read_field
from game.studio.draft import Draft, Version
from game.studio.painter import Painter
from game.studio.previews import SPANS, Tab, View, framing, previews
from game.terrain.recipes import WORLD_TYPES, Design, load_recipe
from game.terrain.spawn import find_spawn
from game.world.boxes import Box
from game.world.open_world import OpenWorld
from tests.studio.test_draft import every_control
from tests.support.worlds import eventually, generator


def version(name, seed=3):
    return Version(load_recipe(name, Registry()), seed)


def top_of(diorama):
    patches = diorama.patches
    quads = np.concatenate([patch.mesh.solid for patch in patches])
    return int(read_field(quads[read_field(quads[:, 0], layout.FACE) == UP], layout.Y).max()) // 16


@pytest.mark.parametrize("name", WORLD_TYPES)
def test_every_world_type_has_every_tab_and_layer(name):
    found = framing(version(name))
    for span in (SPANS[Tab.LAND][0], found.spans[Tab.LAND]):
        *_, sharp = previews(version(name), View(Tab.LAND, found.focus, span))
        assert sum(patch.side**2 for patch in sharp.patches) == span**2
    for layer in found.layers:
        view = View(Tab.MAP, found.focus, min(found.spans[Tab.MAP], 1024), layer)
        coarse, sharp = previews(version(name), view)
        assert coarse.image.width < sharp.image.width
        assert name == "flat" or layer in ("biomes", "height") or np.ptp(sharp.image) > 0


def test_the_slice_and_the_spawn_are_those_of_the_world_that_play_makes():
    draft = Draft(version("overworld"))
    draft.set(("relief", "amplify"), 2.5)
    focus = framing(draft.version, "plains").focus
    (section,) = previews(draft.version, View(Tab.SLICE, focus, 256))
    with closing(OpenWorld.create(None, None, Design(*draft.version), focus)) as world:
        (west, _), z = section.corner, focus[1]
        assert (
            world.read(Box((west, 0, z), (west + 256, 256, z + 1)))[..., 0] == section.blocks
        ).all()
        assert math.dist(world.spawn[::2], focus) < 48


@pytest.mark.parametrize("biome", generator(3).biome_names[::4])
def test_a_biome_is_looked_at_from_within(biome):
    x, z = framing(version("overworld"), biome).focus
    around = generator(3).surface((x - 32, z - 32), 16, 5)["biome"]
    assert (around == generator(3).biome_names.index(biome)).mean() > 0.8


def test_the_coarse_land_is_as_high_as_the_sharp_one_and_a_cut_lowers_both():
    focus = framing(version("overworld"), "mesa").focus
    coarse, sharp = map(top_of, previews(version("overworld"), View(Tab.LAND, focus)))
    assert abs(coarse - sharp) < 8
    assert set(map(top_of, previews(version("overworld"), View(Tab.LAND, focus, cut=90)))) == {90}


def test_no_setting_compiles_anything():
    draft, views = Draft(version("planet")), [View(tab, span=64) for tab in Tab]

    def compiled():
        for view in views:
            next(previews(draft.version, view))
        return sum(len(kernel.overloads) for kernel in KERNELS)

    before = compiled()
    for control in every_control(draft.root.children()[0]):
        if control.limits and not control.opens:
            draft.set(*control.edit(int(control.limits[1])))
    draft.add_to(draft.root.children()[0].children()[1])
    assert compiled() == before


def test_outdated_work_is_dropped_and_the_last_wish_is_painted_sharp():
    draft, shown = Draft(version("planet")), []
    with closing(Painter()) as painter:
        for radius in range(1, 41):
            draft.set(("planet", "radius"), radius)
            painter.want(draft.version, View(Tab.GLOBE))
        eventually(lambda: shown.append(painter.take()) or not painter.is_busy)
    globes = [globe for _, globe in filter(None, shown)]
    assert [globe.planet.radius for globe in globes if globe.sphere.grid.shape[1] == 256] == [40]
    assert len(globes) < 30


@pytest.mark.parametrize("biome", ["sea_stacks", "deep_ocean", "ice_spires", "frozen_sea"])
def test_play_starts_in_what_is_shown_even_where_there_is_no_clearing(biome):
    focus = framing(version("overworld"), biome).focus
    assert math.dist(find_spawn(generator(3), Registry(), focus)[::2], focus) < 92
