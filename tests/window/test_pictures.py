"""`overhang shot`: what the game draws."""

import json
import sys

import numpy as np
import pytest
from PIL import Image

from game import World
from tests.support.programs import ROOT, changed_share, edge_share, overhang

pytestmark = pytest.mark.window


@pytest.fixture
def shot(display, tmp_path):
    def shot(*arguments):
        options = ("--saves", tmp_path, "--distance", 64, "-o", tmp_path / "shot.png")
        result = overhang("shot", *options, *arguments, DISPLAY=display)
        assert result.returncode == 0, result.stderr
        with Image.open(tmp_path / "shot.png") as picture:
            return picture.copy()

    return shot


def colour_at(picture, across, down):
    return np.array(picture.resize((40, 20)).getpixel((int(40 * across), int(20 * down))))


def test_a_seed_gives_sky_over_land_and_the_night_is_dark(shot):
    day, night = (shot("--seed", 7, "--look=30,10", "--time", hour) for hour in (12, 0))
    assert (day.mode, day.size) == ("RGB", (1280, 720))
    assert edge_share(day.crop((0, 400, 1280, 720))) > 0.01
    assert np.mean(night) < 0.45 * np.mean(day)


def test_nothing_is_mirrored(shot, tmp_path):
    with World.create(tmp_path / "a.world", seed=1) as world:
        world[-6:0, 248:256, -3], world[1:7, 248:256, -3] = "fire_coral_block", "tube_coral_block"
    facing_north = shot("a", "--at=0.5,250,0.5", "--look=180,0")
    assert colour_at(facing_north, 0.25, 0.5).argmax() == 0, "red is in the west, on the left"
    assert colour_at(facing_north, 0.75, 0.5).argmax() == 2


def test_the_same_room_looks_the_same_far_away(shot, tmp_path):
    places = (0, 10_000_000, -10_000_016)
    with World.create(tmp_path / "a.world", seed=1) as world:
        for at in places:
            world[at - 6 : at + 6, 246:256, at - 6 : at + 6] = "bricks"
            world[at - 5 : at + 5, 247:255, at - 5 : at + 5] = "air"
            world[at - 2, 247:250, at + 2] = "oak_log"
            world[at, 247, at + 1] = "lantern"
    near, *far = (shot("a", f"--at={at + 0.37},247,{at + 0.21}", "--look=33,7") for at in places)
    assert edge_share(near) > 0.02
    assert max(changed_share(near, picture) for picture in far) < 0.002


def test_water_and_glass_can_be_seen_through(shot, tmp_path):
    with World.create(tmp_path / "a.world", seed=1) as world:
        world[-8:0, 248, -8:8], world[0:8, 248, -8:8] = "blackstone", "snow_block"
        world[-8:8, 249, -8:0], world[-8:8, 249, 0:8] = "water", "glass"
    from_above = shot("a", "--at=0,252,0", "--look=180,90")
    for down in (0.25, 0.75):
        assert colour_at(from_above, 0.7, down).sum() > colour_at(from_above, 0.3, down).sum() + 120
    assert colour_at(from_above, 0.7, 0.25)[0] < colour_at(from_above, 0.7, 0.75)[0] - 20


def test_fog_hides_the_edge_of_the_view(shot):
    from_high_up = shot("--recipe", "flat", "--at=0,265,0", "--look=0,90")
    corner = np.asarray(from_high_up.crop((0, 0, 380, 720)))
    assert np.ptp(corner, axis=(0, 1)).max() <= 2
    assert (
        np.abs(np.diff(np.asarray(from_high_up.resize((160, 90)), int)[45, :68], axis=0)).max() < 70
    )


def test_the_frame_benchmark_sees_land_out_to_the_horizon(display):
    result = overhang("bench", "horizon", "--seed", 24, "--json", DISPLAY=display)
    figures = json.loads(result.stdout)["horizon"]
    assert 1750 < figures["land_seen_blocks"] < 2200
    assert 1000 < figures["far_land_pixels"] < 20_000


def test_the_flight_benchmark_flies(display):
    result = overhang("bench", "flight", "--seconds", 2, "--seed", 1, "--json", DISPLAY=display)
    assert json.loads(result.stdout)["flight"]["blocks_flown"] > 5


def test_a_flight_goes_on_under_a_driver_that_draws_nothing(display):
    script = (
        "from game.cli.bench import main_thread as part\n"
        "part.FLIGHT_BLOCKS, part.JOURNEY_BLOCKS = 10, 100\n"
        "print(part.work(1)['journey_quads_median'])"
    )
    result = overhang(program=(sys.executable, "-c", script), cwd=ROOT, DISPLAY=display)
    assert result.returncode == 0, result.stderr
    assert int(result.stdout.split()[-1]) > 10_000


def test_the_hand_does_not_blink_when_the_thumbnail_is_taken(display):
    script = (
        "from game.cli.bench.pilot import playing\n"
        "with playing(1, {'view_distance': 64, 'horizon': 0}) as pilot:\n"
        "    while not pilot.screen._has_thumbnail:\n"
        "        pilot.frame()\n"
        "    print(pilot.screen.view.scene.root.find('hand').is_hidden())"
    )
    result = overhang(program=(sys.executable, "-c", script), cwd=ROOT, DISPLAY=display)
    assert result.stdout.split()[-1:] == ["False"], result.stderr


def test_a_closed_room_is_dark_and_a_torch_in_it_glows_warm(shot, tmp_path):
    with World.create(tmp_path / "a.world", seed=1) as world:
        for at in (0, 40):
            world[at - 6 : at + 6, 246:256, -6:6] = "stone"
            world[at - 5 : at + 5, 247:255, -5:5] = "air"
        world[40, 247, 2] = "torch"
    dark, lit = (np.mean(shot("a", f"--at={at},247,-3"), axis=(0, 1)) for at in (0, 40))
    assert dark.max() < 20
    assert lit[0] > 1.4 * lit[2] > 30


def test_a_sunset_is_red_toward_the_sun_and_the_night_has_stars(shot):
    dusk = shot("--seed", 1, "--at=0,900,0", "--look=90,0", "--time", 18)
    red, _, blue = colour_at(dusk, 0.4, 0.48)
    assert red > 1.5 * blue
    night = np.asarray(
        shot("--seed", 1, "--at=0,900,0", "--look=180,-40", "--time", 0).convert("L")
    )
    assert np.median(night) < 30
    assert 50 < (night > 100).sum() < 5000


@pytest.mark.parametrize(
    ("at", "look"),
    [("0,240,-7", "0,0"), ("0,240,7", "180,0"), ("-7,240,0", "-90,0"), ("0,232,0", "0,-90")],
)
def test_no_see_through_block_hides_another_across_a_chunk_border(shot, tmp_path, at, look):
    """Seen through glass, ice and water, a core of glass still shows its colour."""
    with World.create(tmp_path / "a.world", seed=1) as world:
        world[-4:4, 238:246, -4:4] = "glass"
        world[-3:3, 239:245, -3:3] = "water"
        world[-3:3, 240:244, -1:1] = "ice"
    seen = []
    for core in ("red_stained_glass", "lime_stained_glass"):
        with World.open(tmp_path / "a.world") as world:
            world[-2:2, 240:244, -2:2] = core
        middle = shot("a", f"--at={at}", f"--look={look}").crop((460, 180, 820, 500))
        seen.append(np.mean(middle, axis=(0, 1)))
    assert seen[1][1] > seen[0][1] + 4


def test_a_room_is_whole_in_every_direction(shot, tmp_path):
    """Its walls lie in eight chunks, and a frame leaves out the sides that face away."""
    with World.create(tmp_path / "a.world", seed=1) as world:
        world[-21:37, 200:250, -21:37] = "glowstone"
        world[-20:36, 201:249, -20:36] = "air"
    for look in ("45,30", "135,-30", "225,30", "315,-30"):
        red, _, blue = np.asarray(shot("a", "--at=8,225,8", f"--look={look}"), int).T
        assert (red > blue).all(), "no sky shows"


@pytest.mark.parametrize(
    ("seed", "recipe", "distance", "horizon"),
    [(7, "overworld", 192, 4096), (2, "amplified", 32, 16_384), (3, "island", 512, 4096)],
)
def test_no_sky_shows_through_the_land_and_nothing_visible_is_left_out(
    display, seed, recipe, distance, horizon
):
    program = (sys.executable, "-m", "tests.support.naked_scene")
    result = overhang(seed, recipe, distance, horizon, program=program, cwd=ROOT, DISPLAY=display)
    assert result.returncode == 0, result.stderr
    views = json.loads(result.stdout)
    assert max(view["wrong"] for view in views) < 60
    # Of 230,400 pixels. Rounding leaves a few between faces that meet.
    assert max(view["gaps_when_sifted"] for view in views if view["pitch"] >= 50) < 12
    for view in views:
        assert 0 <= view["gaps_when_sifted"] - view["gaps"] < 6
        # Where two faces meet, the other may take a single pixel.
        assert view["wrong_when_sifted"] < 2000
        assert view["wrong_patches_when_sifted"] == 0
    assert sum(view["quads_when_sifted"] for view in views) < 0.6 * sum(
        view["quads"] for view in views
    )


def test_a_tower_stays_visible_from_far_away(shot, tmp_path):
    with World.create(tmp_path / "a.world", seed=1, recipe="flat") as world:
        world[5:21, 64:160, 7:23] = "red_concrete"
    for away in (500, 1500, 6000):
        view = (f"--at=0,100,{away}", "--look=180,0", "--distance", 16_384)
        red, green, _ = np.asarray(shot("a", *view).crop((600, 250, 700, 380)), int).T
        assert (red > green + 8).sum() > 20
