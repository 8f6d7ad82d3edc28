from contextlib import closing

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from game.world.boxes import Box
from tests.support.worlds import block_at, empty_world, fill

AREA = Box((-20, 0, -20), (20, 12, 20))
cells = st.tuples(st.integers(-20, 19), st.integers(0, 11), st.integers(-20, 19))
fills = st.tuples(cells, cells, st.sampled_from(["air", "stone", "glass"]))


@given(st.lists(fills | st.sampled_from(["undo", "redo"]), max_size=12))
def test_undo_and_redo_move_along_the_states_that_the_world_was_in(actions):
    with closing(empty_world()) as world:
        states, at = [world.read(AREA)], 0
        for action in actions:
            if action == "undo":
                assert world.history.undo() == (at > 0)
                at = max(at - 1, 0)
            elif action == "redo":
                assert world.history.redo() == (at < len(states) - 1)
                at = min(at + 1, len(states) - 1)
            else:
                world.history.begin_step()
                world.write(Box.between(*action[:2]), world.registry.id_of(action[2]))
                states, at = [*states[: at + 1], world.read(AREA)], at + 1
            assert np.array_equal(world.read(AREA), states[at])


def test_the_oldest_steps_go_when_there_are_too_many_bytes(void, monkeypatch):
    monkeypatch.setattr("game.world.history.MOST_BYTES", 400)
    for y in range(100):
        void.history.begin_step()
        fill(void, (0, y, 0), (0, y, 0), "stone")
    undone = sum(iter(void.history.undo, False))
    assert 1 <= undone < 20
    assert [block_at(void, (0, y, 0)) for y in (99 - undone, 100 - undone)] == ["stone", "air"]
