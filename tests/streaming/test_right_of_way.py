import numpy as np
import pytest

from game.streaming.right_of_way import WORKING_SHARE, RightOfWay


def after_frames(length):
    frames = RightOfWay()
    frames.begin_frame(100 - length)
    frames.begin_frame(100)
    return frames


@pytest.mark.parametrize("rate", [5, 30, 60, 144, 1000])
def test_workers_wait_around_the_start_of_a_frame_and_keep_their_share_of_the_time(rate):
    frames = after_frames(1 / rate)
    waits = [frames.seconds_to_wait(100 + at / rate) for at in np.linspace(0, 1, 1000)]
    assert waits[0] > 0
    assert waits[-2] > waits[0]
    assert np.mean(np.equal(waits, 0)) > WORKING_SHARE - 0.01


def test_they_do_not_wait_for_a_frame_that_never_comes():
    assert after_frames(1 / 60).seconds_to_wait(100.03) == RightOfWay().seconds_to_wait(5) == 0


def test_nor_while_the_player_waits_for_them():
    frames = after_frames(1 / 60)
    frames.is_waived = True
    assert frames.seconds_to_wait(100) == 0
