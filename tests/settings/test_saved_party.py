import errno
import json
import os
import sys

import pytest

from shadowbox.room.contest import FormatName
from shadowbox.settings.party_store import RESUMABLE_S, PartyStore
from shadowbox.settings.saved_party import Admission, HostAddress, SavedParty
from tests.support.night import Night


@pytest.fixture
def party():
    night = Night(FormatName.BRACKET, 5)
    night.match(0)
    admissions = (Admission(1, bytes(range(16)), "123 456"),)
    return SavedParty(night.room.roster, 5, 6, admissions, {"party_games": 2}, HostAddress("a", 1))


@pytest.fixture
def path(tmp_path, party, clock):
    store = PartyStore(tmp_path / "party.json", clock)
    store.save(party)
    store.close()
    return tmp_path / "party.json"


def test_it_is_private_whole_and_offered_for_twelve_hours(path, party, clock):
    assert sys.platform == "win32" or path.stat().st_mode & 0o777 == 0o600
    clock.advance(RESUMABLE_S - 1)
    assert PartyStore(path, clock).resumable == party
    clock.advance(1)
    assert PartyStore(path, clock).resumable is None


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_editor_can_save_it_again(path, party, clock, encoding):
    text = json.dumps(json.loads(path.read_bytes()), indent=4, sort_keys=True)
    path.write_text(text, encoding, newline="\r\n")
    assert PartyStore(path, clock).resumable == party


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[:200],
        lambda data: data.replace(b'"wins": 1', b'"wins": 7'),
        lambda _: b"[]",
        lambda _: b"[" * 100_000,
        lambda _: b"\xff\x00\xfe",
    ],
)
def test_a_damaged_file_is_explained_and_kept(path, clock, damage):
    path.write_bytes(damaged := damage(path.read_bytes()))
    store = PartyStore(path, clock)
    assert (store.resumable, "damaged" in store.notices[0]) == (None, True)
    assert path.with_name("party.damaged-1.json").read_bytes() == damaged


def test_a_newer_file_is_left_alone(path, party):
    path.write_bytes(newer := b'{"version": 3}')
    store = PartyStore(path)
    store.save(party)
    store.close()
    assert ("newer" in store.notices[0], path.read_bytes()) == (True, newer)


def test_a_full_disk_is_said_once_and_the_last_save_stays(path, party, clock, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    before, store = path.read_bytes(), PartyStore(path, clock)
    monkeypatch.setattr(os, "fsync", full)
    store.save(party)
    store.save(party)
    store.close()
    assert (len(store.notices), path.read_bytes()) == (1, before)
    assert "No space left" in store.notices[0]


def test_what_a_killed_write_left_is_removed(path, clock):
    path.with_name(".party.json.x1").write_text("half")
    PartyStore(path, clock)
    assert list(path.parent.iterdir()) == [path]
