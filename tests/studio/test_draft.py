"""The controls that a schema gives, and editing with them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.blocks.registry import Registry
from game.errors import InvalidValueError
from game.studio.controls import Form
from game.studio.draft import Draft, Version
from game.terrain.recipes import WORLD_TYPES, load_recipe

LAYERS = ("planet", "layers")


def draft_of(name="planet"):
    return Draft(Version(load_recipe(name, Registry()), 1))


def control(draft, *address):
    return next(found for found in draft.root.unfolded(address) if found.address == address)


def every_control(parent):
    for child in parent.children():
        yield child
        yield from every_control(child)


def leaves(value, address=()):
    if not isinstance(value, dict | list):
        return {address}
    entries = value.items() if isinstance(value, dict) else enumerate(value)
    return {leaf for key, part in entries for leaf in leaves(part, (*address, key))}


@pytest.mark.parametrize("name", WORLD_TYPES)
def test_every_setting_has_a_control_with_help(name):
    draft = draft_of(name)
    controls = list(every_control(draft.root))
    assert leaves(draft.tables) - {found.address for found in controls} == {("generator",)}
    for found in controls:
        assert found.help
        if found.form is Form.NUMBER and found.limits:
            assert (found.value_at(0), found.value_at(1)) == found.limits
            assert found.value_at(found.share) == pytest.approx(found.value, rel=0.01, abs=1e-9)
        elif found.form is Form.CHOICE:
            assert found.value in found.choices(draft.tables)


@pytest.mark.parametrize("name", ["planet", "island", "maze"])
def test_every_kind_of_collection_can_grow_and_shrink_again(name):
    draft = draft_of(name)
    kinds = {
        (found.address[-1], bool(found.value)): found.address
        for found in every_control(draft.root)
        if found.has_room
    }
    for address in kinds.values():
        added = draft.add_to(control(draft, *address))
        assert draft.is_changed
        draft.remove(added)
        assert not draft.is_changed


def test_layers_are_reordered_and_the_last_one_stays():
    draft = draft_of()
    first, second, third = draft.version.recipe.planet.layers
    draft.move((*LAYERS, 0), 1)
    assert draft.version.recipe.planet.layers == [second, first, third]
    draft.remove((*LAYERS, 0))
    draft.remove((*LAYERS, 0))
    assert not control(draft, *LAYERS, 0).is_removable


@pytest.mark.parametrize(
    ("key", "typed", "meant"),
    [
        ("strength", " 0,5 ", 0.5),
        ("strength", "0,125", 0.125),
        ("strength", "1E-2", 0.01),
        ("octaves", "3.0", 3),
    ],
)
def test_typed_values(key, typed, meant):
    assert control(draft_of(), *LAYERS, 0, key).read(typed) == meant


@pytest.mark.parametrize("typed", ["", "lots", "nan", "inf", "1e999", "9", "0", "2.5", "1,000"])
def test_a_bad_value_is_refused_and_changes_nothing(typed):
    draft = draft_of()
    octaves = control(draft, *LAYERS, 0, "octaves")
    with pytest.raises(InvalidValueError):
        draft.set(*octaves.edit(octaves.read(typed)))
    assert not draft.is_changed


def test_a_colour_is_typed_whole_or_set_by_its_parts():
    draft, address = draft_of(), ("planet", "colours", "air")
    draft.set(address, control(draft, *address).read(" AABBCC"))
    draft.set(*control(draft, *address, "green").edit(1))
    assert draft.version.recipe.planet.colours.air == "#aa01cc"


@given(st.lists(st.lists(st.integers(0, 9), min_size=1, max_size=4), max_size=5))
def test_each_drag_is_one_step_to_undo_and_redo(drags):
    draft = draft_of("flat")
    stops = [draft.version]
    for values in drags:
        draft.drag(True)
        for value in values:
            draft.set(("height",), value + 10 * len(stops) + 100)
        draft.drag(False)
        stops.append(draft.version)
    for stop in reversed(stops[:-1]):
        draft.undo()
        assert draft.version == stop
    for stop in stops[1:]:
        draft.redo()
        assert draft.version == stop


def test_a_reset_can_be_undone():
    draft = draft_of("flat")
    draft.reseed(7)
    draft.reset()
    assert not draft.is_changed
    draft.undo()
    assert draft.version.seed == 7
