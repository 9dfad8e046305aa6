"""What each release stored opens whole. tests/play/test_phones.py resumes the saved party."""

import shutil
import tomllib
from contextlib import closing
from pathlib import Path

import pytest

from shadowbox.room.formats.ladder import Progress
from shadowbox.settings.config_file import load_settings
from shadowbox.settings.preferences import Preferences
from shadowbox.settings.profile import Profile
from shadowbox.settings.schema import Settings

HERE = Path(__file__).parent
FIRST, *LATER = RELEASES = "1.0.0-first", "1.0.0-second", "1.1.0"
WIDE = ("utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
SAVES = {
    "utf-8": lambda text: text.encode(),
    "utf-8-sig": lambda text: text.encode("utf-8-sig"),
    **{f"{name}-bom": lambda text, name=name: f"\ufeff{text}".encode(name) for name in WIDE},
    "utf-16-le": lambda text: text.encode("utf-16-le"),
    "utf-16-be": lambda text: text.encode("utf-16-be"),
    "cp1252-comment": lambda text: "# café, 5 €\n".encode("cp1252") + text.encode(),
    "ctrl-z": lambda text: f"{text}\x1a".encode(),
    "trailing-nuls": lambda text: f"{text}\0\0\0".encode(),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "cr-crlf": lambda text: text.replace("\n", "\r\r\n").encode(),
    "utf-16-crlf-ctrl-z": lambda text: f"{text}\x1a".replace("\n", "\r\n").encode("utf-16"),
}


def values_set_in(release):
    values = tomllib.loads((HERE / release / "config.toml").read_text("utf-8"))
    # Files that set this must load, but it changes nothing where every link is encrypted.
    assert values.pop("encrypted_only", False) is (release != FIRST)
    return values


@pytest.mark.parametrize("release", RELEASES)
def test_every_key_of_a_config_takes_effect(release):
    settings = load_settings(HERE / release / "config.toml")
    # A path is relative to the config file.
    expected = values_set_in(release) | {"model": str(HERE / release / "face.task")}
    assert {key: getattr(settings, key) for key in expected} == expected
    assert all(value != getattr(Settings, key) for key, value in expected.items())


@pytest.mark.parametrize("save", SAVES.values(), ids=SAVES)
def test_a_config_is_the_same_however_an_editor_saved_it(tmp_path, save):
    text = (HERE / "1.1.0/config.toml").read_text("utf-8").replace("Zoë", "Zoë 李🥊")
    (clean := tmp_path / "clean.toml").write_bytes(text.encode())
    (saved := tmp_path / "saved.toml").write_bytes(save(text))
    assert load_settings(saved) == load_settings(clean)


@pytest.mark.parametrize("saved_again", [False, True])
@pytest.mark.parametrize("release", RELEASES)
def test_a_profile_opens_whole(release, saved_again, tmp_path):
    shutil.copy(HERE / release / "profile.json", path := tmp_path / "profile.json")
    if saved_again:
        with closing(Preferences(Settings(), {}, Profile(path))) as prefs:
            prefs.add_result("Cy", won=True)

    with closing(Preferences(Settings(), {}, Profile(path))) as prefs:
        chosen = values_set_in(release) | {"model": ""}
        assert {key: getattr(prefs.settings, key) for key in chosen} == chosen
        assert (prefs.record("Zoë"), prefs.record("Cy")) == ((4, 7), (int(saved_again), 0))
        assert prefs.mirrors("USB Camera")
        if release in LATER:
            assert (prefs.ladder("Zoë"), prefs.recent_names) == (Progress(6, 2, 5), ["Ana", "Bo"])
            assert (prefs.is_newcomer("Ana"), prefs.is_newcomer("Bo")) == (False, True)
        if release == "1.1.0":
            assert (prefs.sensitivity("Bo"), prefs.camera_ports) == (
                "low",
                {"USB Camera": "usb-1.2"},
            )
    assert prefs.take_notice() is None


@pytest.mark.parametrize("release", LATER)
def test_a_head_recording_gives_the_moves_that_its_release_read(release, play):
    moves = play("detect", "--json", HERE / release / "head.json")
    assert [move["direction"] for move in moves] == ["right", "up", "down", "down"]
    assert [move["t"] for move in moves] == pytest.approx([1.733, 7.5, 8.667, 12.667], abs=0.04)
