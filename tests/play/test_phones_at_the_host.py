"""What the host does for phones: lessons, a held clock, and an invitation that stays right."""

import socket
import time
import urllib.request
from contextlib import ExitStack, closing

import pytest

from shadowbox.game.rules import Direction, Phase, Reason, RuleSet
from shadowbox.phones.messages import Claim, Join
from shadowbox.settings.party_store import PartyStore
from shadowbox.settings.saved_party import SavedPhones
from tests.play.test_phones import Gateway, Sofa

UP, DOWN, LEFT, _ = Direction


@pytest.fixture
def real_sofa(clock):
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(closing(Sofa(clock, **options)))


@pytest.fixture
def sofa(real_sofa, monkeypatch):
    monkeypatch.setattr("shadowbox.phones.server.PhoneServer", Gateway)
    return real_sofa


def until(party, phase):
    for _ in range(100):
        if party.server.view.phase is phase:
            return
        party.run(0.05)
    pytest.fail(f"It is still {party.server.view.phase}.")


def play_round(party, pick, look):
    pointer, looker = "AB" if party.server.view.pointer == 0 else "BA"
    assert party.tap(pointer, direction=pick).counted
    until(party, Phase.LOOK)
    assert party.tap(looker, direction=look).counted
    until(party, Phase.PICK)


def connect(party, names):
    party.guests.gateway.connected = frozenset(names)
    party.run(0.05)


def test_a_new_name_on_a_phone_gets_both_lessons_before_they_are_marked(sofa):
    party = sofa(walkthrough=True).begin()
    party.run(20)
    assert party.server.view.in_lesson and party.screen("A")["remaining_s"] is None
    party.tap("A", direction=UP)
    party.run(20)
    assert party.tap("B", direction=DOWN).counted
    until(party, Phase.PICK)
    assert all(map(party.prefs.is_newcomer, "ABC"))
    play_round(party, UP, DOWN)
    assert list(map(party.prefs.is_newcomer, "ABC")) == [False, False, True]
    assert party.server.view.clock_running


def test_turning_lessons_on_does_not_mark_them_as_given(sofa):
    party = sofa(walkthrough=False).begin()
    party.prefs.use_for_this_run(walkthrough=True)
    party.run(0.1)
    assert party.prefs.is_newcomer("A")


def test_a_locked_phone_holds_its_pick_until_it_is_back(sofa):
    party = sofa(walkthrough=False).gather()
    connect(party, "AB")
    connect(party, "B")
    party.server.ready(0), party.server.ready(1)
    party.run(15)
    view = party.server.view
    assert (view.phase, view.players[0].stall, view.remaining_s) == (Phase.PICK, "phone", 8)
    connect(party, "AB")
    party.run(1)
    assert party.server.view.remaining_s == pytest.approx(7, abs=0.11)
    assert party.tap("A", direction=UP).counted


def test_a_phone_holds_the_clock_for_thirty_seconds_of_a_match_in_all(sofa):
    party = sofa(walkthrough=False).begin()
    for _ in range(2):
        connect(party, "AB")
        connect(party, "B")
        party.run(18)
    assert not party.server.view.frozen and party.server.view.game_over is None
    party.run(2.5)
    assert party.server.view.game_over.reason is Reason.TIMEOUT


@pytest.mark.parametrize(("camera", "held"), [("keys", True), (__file__, False)], ids=["", "head"])
def test_only_a_phone_that_is_needed_holds_the_clock_and_keys_stand_in(sofa, camera, held):
    party = sofa(walkthrough=False, camera=camera).begin()
    connect(party, "ABCW")
    connect(party, "A")
    assert not party.server.view.frozen
    party.tap("A", direction=UP)
    until(party, Phase.LOOK)
    assert party.server.view.frozen == held
    party.server.press(1, UP)
    party.run(0.1)
    assert party.server.view.chain == (UP,) * held and not party.server.view.frozen


@pytest.mark.parametrize("order", ["pkp", "ppk", "kpk", "kkp"])
def test_phone_and_keys_can_share_one_replay(sofa, order):
    party = sofa(walkthrough=False, rules=RuleSet.MEMORY, overtime=False).begin()
    for chain in ((UP,), (UP, DOWN), (UP, DOWN, LEFT)):
        until(party, Phase.PICK)
        party.tap("A", direction=chain[-1])
        until(party, Phase.LOOK)
        for by, way in zip(order, chain, strict=False):
            party.tap("B", direction=way) if by == "p" else party.server.press(1, way)
            party.run(0.05)
        assert party.server.view.chain == chain


@pytest.mark.parametrize(
    "name", ["\u3164", "\u2800 \u2800", "\ufe0f", "\u115f\u1160", "\u0301", "\uffa0\u200d\u034f"]
)
def test_a_name_that_cannot_be_seen_is_refused(sofa, name):
    party = sofa()
    assert not party.call("phone", Join(name)).counted
    assert party.server.roster.names == []


def test_the_invitation_follows_the_network_and_sits_out_a_gap(sofa, monkeypatch):
    party = sofa().gather()
    notices = party.launcher.recorder.notices
    for found in (["10.0.0.7"], ["127.0.0.1"], [], ["10.0.0.7"]):
        monkeypatch.setattr(
            "shadowbox.play.phones.invitation.shown_addresses", lambda _, f=found: f
        )
        party.run(3)
        assert party.guests.url.startswith("http://10.0.0.7:")
    assert len(notices) == 1 and "scan" in notices[0]


def test_a_resume_serves_its_old_port_too_as_soon_as_that_is_free(real_sofa):
    party = real_sofa(names=("Ash",))
    invitation = party.launcher.stage.invitation
    with socket.create_server(("127.0.0.1", 0)) as squatter:
        old = squatter.getsockname()[1]
        gateway = invitation.open(SavedPhones(old, tokens={"phone": 0})).gateway
        new = gateway.port
        party.run(0.05)
        assert new != old and str(old) in party.launcher.recorder.notices[0]
    deadline = time.monotonic() + 10
    while gateway.port != old and time.monotonic() < deadline:
        time.sleep(0.01)  # The web server's thread keeps its own time.
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for port in (old, new):
        with direct.open(f"http://127.0.0.1:{port}/", timeout=5) as page:
            assert page.status == 200
    assert invitation.saved.port == old and invitation.saved.tokens == {"phone": 0}


def test_a_phone_that_scans_again_after_a_resume_gets_its_person_back(sofa, tmp_path):
    store = PartyStore(tmp_path / "party.json")
    sofa(store=store).gather().close()
    party = sofa(store=PartyStore(tmp_path / "party.json"))
    party.call("new tab", Claim(0))
    party.guests.consent(party.guests.claims[0])
    party.run(0.1)
    assert (party.screen("new tab")["name"], party.server.roster.names) == ("A", list("ABC"))
