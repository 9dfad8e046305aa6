"""The current release opens an earlier release's profile, and that release can go back to it."""

import contextlib
import dataclasses
import json
import shutil
import socket

import msgpack
import pytest

from shadowbox.settings.preferences import Preferences
from shadowbox.settings.profile import Profile
from shadowbox.settings.schema import Settings
from tests.compatibility.releases import having
from tests.support.clock import eventually
from tests.support.lan import LOOPBACK, free_udp_port
from tests.support.processes import Game
from tests.support.shared import ROOT

pytestmark = pytest.mark.slow

# These scripts run inside an earlier release. Release 2 moved the three classes into `settings`.
OPEN_PROFILE = """
import dataclasses, json, pathlib, sys
if pathlib.Path("shadowbox/settings").is_dir():
    from shadowbox.settings.preferences import Preferences
    from shadowbox.settings.profile import Profile
    from shadowbox.settings.schema import Settings
else:
    from shadowbox.config import Settings
    from shadowbox.preferences import Preferences
    from shadowbox.profile import Profile
prefs = Preferences(Settings(), {}, Profile(pathlib.Path(sys.argv[1])))
"""
SAVE_AND_REPORT = """
getattr(prefs.profile, "close", lambda: None)()  # Release 1 saves at once, and has no `close`.
data = prefs.profile.data
print(json.dumps({
    "settings": dataclasses.asdict(prefs.settings),
    "mirrors": {camera: prefs.mirrors(camera) for camera in data["mirrored_cameras"]},
    "record": {name: prefs.record(name) for name in data["record"]},
    "notices": prefs.profile.notices,
}))
"""
# No environment variable moves the user's folders on every system.
IN_FOLDER = """
import pathlib, sys, platformdirs
folder = pathlib.Path(sys.argv.pop(1))
for kind in ("data", "config", "cache", "pictures"):
    setattr(platformdirs, f"user_{kind}_path", lambda *_, **__: folder)
from shadowbox.cli import launch
launch()
"""
CHOICES = {
    "name": "Red Wasp",
    "camera": "USB Camera",
    "sensitivity": "high",
    "volume": 40,
    "wins": 3,
}


def open_in(old, profile, *statements):
    """The earlier release opens `profile` as `prefs`, runs these, and reports what it holds."""
    script = "\n".join([OPEN_PROFILE, *statements, SAVE_AND_REPORT])
    return json.loads(old.run_python(script, profile))


@contextlib.contextmanager
def opened_now(profile):
    prefs = Preferences(Settings(), {}, Profile(profile))
    with contextlib.closing(prefs.profile):
        yield prefs
    assert prefs.profile.notices == []


def ladder_of(prefs, name):
    progress = prefs.ladder(name)
    return progress.beaten, progress.streak, progress.best_streak


def offer_of_a_host(folder):
    """Return what the current release tells the network when it hosts with the profile there."""
    port = free_udp_port()
    (config := folder / "config.toml").write_text(f"discovery_port = {port}")
    flags = ("--port", 0, "--camera", "keys", "--json", "--bind", LOOPBACK, "--config", config)
    with (
        Game(folder, "host", *flags, entry=("-c", IN_FOLDER)) as host,
        socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as asker,
    ):
        host.next("listening", timeout_s=60)
        asker.bind((LOOPBACK, 0))
        asker.settimeout(0.4)

        def ask():
            query = b"SHBX" + msgpack.packb({"type": "query", "protocol": 1})
            asker.sendto(query, (LOOPBACK, port))
            with contextlib.suppress(TimeoutError, ConnectionResetError):
                return msgpack.unpackb(asker.recv(2048)[4:])

        return eventually(ask)


@pytest.mark.parametrize("origin", ["recorded", "written"])
def test_a_profile_works_in_both_releases(old, tmp_path, origin):
    profile = tmp_path / "profile.json"
    if origin == "recorded":
        shutil.copy(ROOT / "tests" / "profile-1.json", profile)
    else:
        open_in(
            old,
            profile,
            f"prefs.choose(**{CHOICES})",
            "prefs.set_mirrors('USB Camera', True)",
            "for won in [True] * 4 + [False] * 7: prefs.add_result('Red Wasp', won)",
        )

    offer = offer_of_a_host(tmp_path)
    assert (offer["name"], offer["wins"]) == ("Red Wasp", 3)

    with opened_now(profile) as prefs:
        assert {key: getattr(prefs.settings, key) for key in CHOICES} == CHOICES
        assert (prefs.mirrors("USB Camera"), prefs.record("Red Wasp")) == (True, (4, 7))

    held = open_in(old, profile)
    assert {key: held["settings"][key] for key in CHOICES} == CHOICES
    assert (held["mirrors"], held["record"]) == ({"USB Camera": True}, {"Red Wasp": [4, 7]})
    assert held["notices"] == []


def test_an_earlier_release_keeps_what_the_current_one_saved(old, tmp_path):
    shutil.copy(ROOT / "tests" / "profile-1.json", profile := tmp_path / "profile.json")
    with opened_now(profile) as prefs:
        prefs.choose(pace="blitz", music_volume=30)
        progress = {"beaten": 6, "streak": 1, "best_streak": 3}
        prefs.advance_ladder("Red Wasp", lambda start: dataclasses.replace(start, **progress))
        prefs.note_walked_through("Ana")

    held = open_in(old, profile, "prefs.choose(volume=10)", "prefs.add_result('Red Wasp', True)")
    assert (held["notices"], held["record"]) == ([], {"Red Wasp": [5, 7]})

    with opened_now(profile) as prefs:
        settings = prefs.settings
        assert (settings.pace, settings.music_volume, settings.volume) == ("blitz", 30, 10)
        assert ladder_of(prefs, "Red Wasp") == (6, 1, 3)
        assert not prefs.is_newcomer("Ana")


@pytest.mark.parametrize("release", having("ladder"))
def test_the_ladder_recent_names_and_lessons_survive_both_ways(old, tmp_path):
    open_in(
        old,
        profile := tmp_path / "profile.json",
        "from shadowbox.room.formats.ladder import Progress",
        "prefs.advance_ladder('Ana', lambda _: Progress(6, 2, 5))",
        "prefs.advance_ladder('Bo', lambda _: Progress(3))",
        "prefs.remember_names(['Ana', 'Bo'])",
        "prefs.note_walked_through('Ana')",
    )

    with opened_now(profile) as prefs:
        assert (ladder_of(prefs, "Ana"), ladder_of(prefs, "Bo")) == ((6, 2, 5), (3, 0, 0))
        assert prefs.recent_names == ["Ana", "Bo"]
        assert (prefs.is_newcomer("Ana"), prefs.is_newcomer("Bo")) == (False, True)
        prefs.advance_ladder("Bo", lambda progress: dataclasses.replace(progress, beaten=4))
        prefs.remember_names(["Cy"])
        prefs.note_walked_through("Cy")

    held = open_in(
        old,
        profile,
        "assert dataclasses.astuple(prefs.ladder('Ana')) == (6, 2, 5)",
        "assert prefs.ladder('Bo').beaten == 4",
        "assert prefs.recent_names == ['Cy', 'Ana', 'Bo']",
        "assert [prefs.is_newcomer(name) for name in ('Ana', 'Bo', 'Cy')] == [False, True, False]",
    )
    assert held["notices"] == []
