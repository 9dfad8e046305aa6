"""A profile from release 1 is used by the current release, and release 1 can go back to it."""

import contextlib
import shutil
import socket

import msgpack
import pytest

from shadowbox.room.formats.ladder import Progress
from shadowbox.settings.preferences import Preferences
from shadowbox.settings.profile import Profile
from shadowbox.settings.schema import Settings
from tests.compatibility.release_1 import run_preferences
from tests.support.clock import eventually
from tests.support.lan import LOOPBACK, free_udp_port
from tests.support.processes import Game
from tests.support.shared import ROOT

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


def offer_of_a_host(folder):
    """What the current release tells the network when it hosts with the profile in `folder`."""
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
def test_a_profile_works_in_both_releases(release_1, tmp_path, origin):
    profile = tmp_path / "profile.json"
    if origin == "recorded":
        shutil.copy(ROOT / "tests" / "profile-1.json", profile)
    else:
        results = [("Red Wasp", won) for won in [True] * 4 + [False] * 7]
        run_preferences(release_1, profile, CHOICES, {"USB Camera": True}, results)

    offer = offer_of_a_host(tmp_path)
    assert (offer["name"], offer["wins"]) == ("Red Wasp", 3)

    held = run_preferences(release_1, profile)
    assert {key: held["settings"][key] for key in CHOICES} == CHOICES
    assert (held["mirrors"], held["record"]) == ({"USB Camera": True}, {"Red Wasp": [4, 7]})
    assert held["notices"] == []


def test_release_1_keeps_the_ladder_and_the_later_choices(release_1, tmp_path):
    shutil.copy(ROOT / "tests" / "profile-1.json", path := tmp_path / "profile.json")
    prefs = Preferences(Settings(), {}, Profile(path))
    prefs.choose(pace="blitz", music_volume=30)
    prefs.advance_ladder("Red Wasp", lambda _: Progress(6, 1, 3))
    prefs.note_walked_through("Ana")
    prefs.profile.close()

    held = run_preferences(release_1, path, {"volume": 10}, {}, [("Red Wasp", True)])
    assert (held["notices"], held["record"]) == ([], {"Red Wasp": [5, 7]})

    prefs = Preferences(Settings(), {}, Profile(path))
    settings = prefs.settings
    assert (settings.pace, settings.music_volume, settings.volume) == ("blitz", 30, 10)
    assert prefs.ladder("Red Wasp") == Progress(6, 1, 3) and not prefs.is_newcomer("Ana")
