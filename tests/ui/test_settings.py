import re

import pytest

from game.play.controls import Action
from game.ui.keys import DEFAULT_KEYS
from game.ui.settings import Settings, SettingsFile


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.toml"


def test_every_action_has_a_key_of_its_own():
    assert set(Settings(keys={}).keys) == set(Action)
    assert len(set(DEFAULT_KEYS.values())) == len(Action)


def test_changes_are_remembered_but_not_what_was_given_for_one_run(path):
    settings = SettingsFile(path, view_distance=48)
    settings.change(volume=5, keys=settings.now.rebound(Action.JUMP, "e"))
    settings.write()
    again = SettingsFile(path).now
    assert (settings.now.view_distance, again.view_distance, again.volume) == (48, 192, 5)
    assert (again.keys[Action.JUMP], again.keys[Action.INVENTORY]) == ("e", "space")


def test_a_file_as_people_save_it(path):
    path.write_bytes(b'\xef\xbb\xbfVolume = 5 \r\n\r\n[Keys]\r\n  Jump = " J "\r\n')
    settings = SettingsFile(path)
    assert (settings.problem, settings.now.volume, settings.now.keys[Action.JUMP]) == ("", 5, "j")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"volume = ", "Invalid value"),
        (b"\xff\x00\x01", "can't decode"),
        (b"volume = 101", "volume: .* 100"),
        (b"field_of_view = nan", "field_of_view"),
        (b"volme = 1", "volme"),
        (b'keys = { jump = "spacebar" }', "'spacebar' is not a key"),
        (b'keys = { jump = "e" }', "both jump and inventory"),
    ],
)
def test_a_damaged_file_is_reported_set_aside_and_replaced(path, content, cause):
    for number in (1, 2):
        path.write_bytes(content)
        settings = SettingsFile(path)
        assert settings.now == Settings()
        assert re.search(f"{cause}.*damaged-{number}", settings.problem)
        assert path.with_suffix(f".damaged-{number}.toml").read_bytes() == content
    assert SettingsFile(path).problem == ""


def test_settings_that_cannot_be_saved_are_reported_and_still_apply(tmp_path):
    settings = SettingsFile(tmp_path / "folder" / "settings.toml")
    (tmp_path / "folder").write_text("a file in the way")
    settings.change(volume=5)
    settings.write()
    assert "cannot be saved" in settings.problem
    assert settings.now.volume == 5
