import json
import shutil
import subprocess
import sys
import threading

import pytest
from filelock import FileLock

from shadowbox.room.formats.ladder import Progress
from shadowbox.settings.preferences import Preferences
from shadowbox.settings.profile import MAX_BYTES, Profile
from shadowbox.settings.schema import Settings
from tests.support.clock import eventually
from tests.support.shared import ROOT


@pytest.fixture
def path(tmp_path):
    return tmp_path / "profile.json"


def start(path, flags=None, **config):
    return Preferences(Settings(**config), flags or {}, Profile(path))


def choose(prefs, **changes):
    prefs.choose(**changes)
    prefs.profile.close()


def test_a_version_1_profile_opens_whole(path):
    shutil.copy(ROOT / "tests" / "profile-1.json", path)
    prefs = start(path)
    assert prefs.settings == Settings(
        name="Red Wasp", camera="USB Camera", sensitivity="high", volume=40, wins=3
    )
    assert (prefs.record("Red Wasp"), prefs.mirrors("USB Camera"), prefs.profile.notices) == (
        (4, 7),
        True,
        [],
    )


def test_a_flag_beats_a_choice_which_beats_the_config_until_that_is_edited(path):
    choose(start(path), wins=5, volume=10)
    assert start(path, {"wins": 9}).settings.wins == 9
    assert start(path).settings.wins == 5
    edited = start(path, wins=3)
    edited.profile.close()
    assert (edited.settings.wins, edited.settings.volume) == (3, 10)
    assert start(path).settings.wins == 2, "editing it back is an edit too"


def test_two_copies_at_once_lose_nothing(path):
    script = (
        "import sys, pathlib; from tests.settings.test_profile import start\n"
        "prefs = start(pathlib.Path(sys.argv[1])); prefs.choose(**{sys.argv[2]: 'X'})\n"
        "for _ in range(30): prefs.add_result('A', True)\n"
        "prefs.profile.close()"
    )
    copies = [
        subprocess.Popen([sys.executable, "-c", script, path, key], cwd=ROOT)
        for key in ("name", "name_two")
    ]
    assert [copy.wait() for copy in copies] == [0, 0]
    assert (start(path).record("A"), start(path).settings.names) == ((60, 0), ("X", "X"))


@pytest.mark.parametrize(
    "damage",
    [
        b"",
        b'{"version": 1, "cho',
        b"\xff\x00\x01",
        b"[]",
        b'{"version": 1, "record": {"A": 3}}',
        b"[" * 99999,
        b'{"version": 1, "x": %s}' % (b"[" * 600 + b"]" * 600),
        b'{"version": 1, "record": {"A": {"won": %s, "lost": 0}}}' % (b"9" * 4300),
        b'{"version": 1, "x": %s}' % (b"9" * 5000),
    ],
    ids=range(9),
)
def test_a_damaged_profile_is_set_aside_with_a_notice(path, damage):
    for _ in range(2):
        path.write_bytes(damage)
        prefs = start(path)
        choose(prefs, volume=5)
        assert "damaged" in prefs.profile.notices[0]
    assert [kept.read_bytes() for kept in path.parent.glob("*.damaged-*")] == [damage] * 2
    assert start(path).settings.volume == 5


def test_a_later_releases_profile_is_left_alone_and_its_extra_fields_are_kept(path):
    path.write_text(newer := '{"version": 2, "shape": "new"}')
    prefs = start(path)
    choose(prefs, volume=5)
    assert (path.read_text(), prefs.settings.volume) == (newer, 5)
    assert "newer" in prefs.profile.notices[0]
    path.write_text('{"version": 1, "belts": 3, "choices": {"hat": {"value": 1, "config": 0}}}')
    choose(start(path), volume=5)
    saved = json.loads(path.read_text())
    assert (saved["belts"], set(saved["choices"])) == (3, {"hat", "volume"})


def test_a_failed_write_keeps_the_old_file_and_is_made_up_for_later(path, monkeypatch):
    prefs = start(path)
    prefs.add_result("A", True)
    prefs.profile.close()
    before = path.read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", lambda _: (_ for _ in ()).throw(OSError(28, "No space left")))
        prefs.add_result("A", True)
        prefs.profile.close()
    assert path.read_bytes() == before
    assert "No space left" in prefs.profile.notices[0]
    prefs.add_result("A", False)
    prefs.profile.close()
    assert start(path).record("A") == (2, 1)
    assert {file.name for file in path.parent.iterdir()} <= {"profile.json", "profile.lock"}


def test_a_huge_profile_is_set_aside_whole(path):
    path.write_bytes(huge := b'{"version": 1, "x": "%s"}' % (b"x" * MAX_BYTES))
    assert "damaged" in start(path).profile.notices[0]
    assert [kept.read_bytes() == huge for kept in path.parent.glob("*.damaged-*")] == [True]


def test_changes_apply_at_once_and_are_saved_when_another_copy_lets_go(path, monkeypatch):
    prefs, tries, acquire = start(path), [], FileLock.acquire

    def note_and_acquire(lock, *arguments, **options):
        tries.append(threading.current_thread())
        return acquire(lock, *arguments, **options)

    with FileLock(path.with_suffix(".lock")):
        monkeypatch.setattr(FileLock, "acquire", note_and_acquire)
        prefs.add_result("A", True)
        prefs.add_result("A", False)
        assert prefs.record("A") == (1, 1)
        eventually(lambda: tries)
        assert threading.current_thread() not in tries
        path.write_text('{"version": 1, "record": {"A": {"won": 5, "lost": 0}}}')
    eventually(lambda: prefs.record("A") == (6, 1))
    prefs.close()
    assert (start(path).record("A"), prefs.profile.notices) == ((6, 1), [])


def test_closing_gives_up_on_a_lock_that_is_never_let_go(path, monkeypatch):
    monkeypatch.setattr("shadowbox.settings.profile._LOCK_WAIT_S", 0.01)
    prefs, threads = start(path), set(threading.enumerate())
    with FileLock(path.with_suffix(".lock")):
        prefs.choose(mute=True)
        prefs.profile.close()
        assert set(threading.enumerate()) <= threads
    assert "another copy" in prefs.profile.notices[0]


def test_two_running_copies_both_add_to_a_ladder_streak(path):
    copies = start(path), start(path)
    for prefs in copies:
        prefs.advance_ladder("Ana", lambda progress: progress.after(5, won=True))
        prefs.profile.close()
    assert start(path).ladder("Ana") == Progress(6, 2, 2)


@pytest.mark.parametrize("stored", [7, {"Ana": []}, {"Ana": {"beaten": "2", "streak": -1}}])
def test_a_mangled_ladder_starts_again_and_costs_nothing_else(path, stored):
    whole = json.loads((ROOT / "tests" / "profile-1.json").read_text("utf-8"))
    path.write_text(json.dumps(whole | {"ladder": stored, "walked_through": stored}))
    prefs = start(path)
    assert (prefs.ladder("Ana"), prefs.is_newcomer("Bo")) == (Progress(), True)
    assert (prefs.record("Red Wasp"), prefs.profile.notices) == ((4, 7), [])
