"""The game's side of phones, behind a gateway with no sockets."""

import json
from contextlib import ExitStack, closing
from dataclasses import replace
from itertools import groupby

import pytest

from shadowbox.camera.pool import CameraPool
from shadowbox.game.inputs import Forfeit
from shadowbox.game.rules import Direction, FirstPointer, Phase, RuleSet
from shadowbox.game.twists import TWISTS, twisted
from shadowbox.phones.messages import Call, Claim, Join, Tap, TapKind, Withdraw
from shadowbox.phones.screens import room_screen
from shadowbox.play.launcher import Launcher
from shadowbox.play.local.camera_slots import CameraSlots
from shadowbox.play.options import LaunchOptions, Lineup, Mode
from shadowbox.play.phones.guests import CLAIM_TIMEOUT_S
from shadowbox.room.contest import FormatName
from shadowbox.room.players import MOST_WATCHERS
from shadowbox.settings.party_store import PartyStore
from shadowbox.settings.preferences import Preferences
from shadowbox.settings.profile import Profile
from shadowbox.settings.schema import Settings
from shadowbox.vision.mock import MockDetector
from tests.support.cameras import FakeDriver
from tests.support.shared import ROOT

UP, DOWN, LEFT, _ = Direction
GUESS_WAIT_S = 2.6  # The cue waits nearly this long for phones that have not guessed.


class Gateway:
    connected = frozenset()

    def __init__(self, bind, port, secret, key):
        self.port, self.secret, self.key, self.calls, self.sent = port, secret, key, [], []

    def take_calls(self):
        calls, self.calls = self.calls, []
        return calls

    def publish(self, screens):
        self.sent.append(screens)

    def close(self):
        pass


class Head(MockDetector):
    calibrated, recalibrations = True, 0

    def poll(self, now):
        super().poll(now)
        self.report = replace(self.report, calibrated=self.calibrated)

    def recalibrate(self):
        super().recalibrate()
        self.recalibrations += 1


class Sofa:
    """A party at one computer, with nobody at its keyboard unless `names` says so."""

    def __init__(self, clock, names=(), camera="keys", store=None, **settings):
        keys = {"camera": camera, "camera_two": camera, "bind": "127.0.0.1", "count_in_seconds": 0}
        config = Settings(first_pointer=FirstPointer.ONE, **keys | settings)
        self.clock, self.prefs = clock, Preferences(config, {}, Profile(None), store)
        slots = CameraSlots(CameraPool(FakeDriver(), clock), lambda *_: Head(), self.prefs)
        self.launcher = Launcher(LaunchOptions(), self.prefs, slots)
        if saved := self.prefs.party_store.resumable:
            self.launcher.resume(saved)
        else:
            self.launcher.start(Mode.HOTSEAT, Lineup(FormatName.STAY, names, not names))
        self.launcher.enter()
        self.server = self.launcher.session

    @property
    def guests(self):
        return self.launcher.stage.invitation.open()

    def run(self, seconds):
        for _ in range(round(seconds / 0.05)):
            self.launcher.update(self.clock.advance(0.05))

    def call(self, name, message):
        answers = []
        self.guests.gateway.calls.append(Call(str(name), message, answers.append))
        self.run(0.05)
        return answers[0]

    def screen(self, name):
        return self.guests.gateway.sent[-1].get(name)

    def tap(self, name, kind=TapKind.MOVE, number=None, round=None, **fields):
        number = number or int(self.clock() * 100)
        round = self.server.view.round if round is None else round
        return self.call(name, Tap(number, round, kind, **fields))

    def gather(self):
        """A and B are in the ring. C waits, and W only watches."""
        for name in "ABCW":
            self.call(name, Join(name, watch=name == "W"))
        self.server.start_contest(self.server.roster.contest)
        self.run(2)
        return self

    def begin(self):
        """A points at B."""
        self.gather()
        assert all(self.tap(name, TapKind.READY).counted for name in "AB")
        return self

    def close(self):
        self.launcher.close()
        self.prefs.close()


@pytest.fixture
def sofa(clock, monkeypatch):
    monkeypatch.setattr("shadowbox.phones.server.PhoneServer", Gateway, raising=False)
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(closing(Sofa(clock, **options)))


def test_a_round_by_phone_with_guesses_from_a_player_and_a_watcher(sofa):
    party = sofa().begin()
    assert [party.screen(name)["step"] for name in "ACW"] == ["pick", "guess", "guess"]
    for name, way in (("A", UP), ("C", DOWN), ("W", UP)):
        assert party.tap(name, direction=way).counted
    party.run(0.6)
    assert party.tap("B", direction=UP).counted
    party.run(0.2)
    assert [party.screen(name)["guessed_right"] for name in "ACW"] == [None, False, True]
    assert [party.screen(name)["guess_streak"] for name in "CW"] == [0, 1]
    assert [row["name"] for row in party.screen("W")["standings"]] == list("ACBW")


def test_until_the_reveal_other_phones_get_the_same_bytes(sofa, clock):
    def sent(pick, guess):
        clock.now = 1000.0
        party = sofa().begin()
        party.tap("A", direction=pick)
        party.tap("C", direction=guess) if guess else party.run(0.05)
        party.run(3)
        assert party.server.view.phase is Phase.LOOK
        streams = ([each.get(t) for each in party.guests.gateway.sent] for t in (None, "B", "W"))
        # A stream carries only the changes to its screen.
        return json.dumps([[screen for screen, _ in groupby(stream)] for stream in streams])

    assert sent(UP, None) == sent(DOWN, DOWN) == sent(LEFT, UP)


def test_a_phone_acts_only_for_its_own_person_in_their_own_turn(sofa):
    party = sofa().begin()
    before = party.server.view.without_timers()
    assert not party.tap("B", direction=UP).counted
    assert not party.tap("A", direction=UP, round=0).counted
    assert not party.tap("C", TapKind.READY).counted
    assert not party.tap("stranger", direction=UP).counted
    assert party.server.view.without_timers() == before


def test_a_repeated_tap_repeats_its_answer_and_an_overtaken_one_is_dropped(sofa):
    party = sofa().begin()
    taps = [(7, UP), (7, UP), (6, LEFT)]
    assert [party.tap("C", number=n, direction=d).counted for n, d in taps] == [True, True, False]
    assert party.server.room.guesses == ((2, UP),)


def test_with_a_camera_the_owner_looks_by_head_and_keys_can_stand_in(sofa):
    party = sofa(camera=__file__).begin()
    party.server.press(0, LEFT)
    party.run(GUESS_WAIT_S)
    assert "head" in party.tap("B", direction=UP).why_not
    party.server.detector(1).turn("left")
    party.run(0.6)
    assert party.server.view.chain == (LEFT,)


@pytest.mark.parametrize("then", ["calibrated", "unplugged"])
def test_ready_needs_a_calibrated_head_unless_the_camera_has_stopped(sofa, then):
    party = sofa(camera=__file__).gather()
    head = party.server.detector(0)
    head.calibrated = False
    party.run(0.1)
    assert "hold still" in party.tap("A", TapKind.READY).why_not
    assert not party.server.view.players[0].ready
    setattr(head, then, True)
    party.run(0.1)
    assert party.tap("A", TapKind.READY).counted
    assert party.server.view.players[0].ready


def test_a_shared_camera_recalibrates_only_for_the_person_who_has_just_taken_it(sofa):
    party = sofa(camera=__file__).begin()
    heads = [party.server.detector(seat) for seat in (0, 1)]
    before = [head.recalibrations for head in heads]
    party.server.act(party.server.roster.people[1].machine, 1, Forfeit(party.server.view.round))
    party.run(15)
    assert party.server.view.names == ("A", "C")
    assert [party.server.detector(seat) for seat in (0, 1)] == heads
    assert [head.recalibrations for head in heads] == [before[0], before[1] + 1]


def test_a_claim_that_the_host_ignores_expires(sofa):
    party = sofa(names=("Ash",))
    party.call("phone", Claim(0))
    [claim] = party.guests.claims
    party.run(CLAIM_TIMEOUT_S - 1)
    assert party.screen("phone")["step"] == "consent"
    party.run(2)
    party.guests.consent(claim)
    assert (party.guests.claims, party.guests.phones, party.screen("phone")) == ([], [], None)
    assert "did not answer" in party.guests.gateway.why_out["phone"]


def test_a_claim_needs_consent_and_ends_the_earlier_phone(sofa):
    party = sofa(names=("Ash",))
    for phone in ("old", "new"):
        party.call(phone, Claim(0))
        assert party.screen(phone)["step"] == "consent"
        assert not party.tap(phone, TapKind.SIT_OUT).counted
        party.guests.consent(party.guests.claims[0])
        party.run(0.05)
    assert (party.screen("old"), party.screen("new")["name"]) == (None, "Ash")
    assert "Another phone" in party.guests.gateway.why_out["old"]
    assert party.server.audience.people == [], "the computer no longer guesses for them"
    party.guests.remove(party.guests.phones[0])
    party.run(0.05)
    assert (party.screen("new"), party.server.roster.names) == (None, ["Ash"])


def test_a_name_that_is_taken_makes_somebody_else_only_once_they_say_so(sofa):
    party = sofa(names=("Ash",))
    asked = party.call("phone", Join("ash"))
    assert (asked.counted, asked.person, asked.name) == (False, 0, "Ash")
    party.call("phone", Join("ash", namesake=True))
    assert party.screen("phone")["name"] == "ash (2)"
    assert party.call("third", Join("Ash (2)")).name == "ash (2)"


def test_eight_play_and_sixteen_watch(sofa):
    party = sofa()
    assert [party.call(n, Join(f"P{n}")).counted for n in range(9)] == [True] * 8 + [False]
    watching = [party.call(-n, Join(f"W{n}", True)).counted for n in range(1, MOST_WATCHERS + 2)]
    assert watching == [True] * MOST_WATCHERS + [False]
    assert not party.tap(-1, TapKind.PLAY).counted
    party.guests.remove(party.guests.phones[0])
    assert party.tap(-1, TapKind.PLAY).counted and "W1" in party.server.roster.names


def test_a_resumed_party_knows_its_phones(sofa, clock, tmp_path):
    first = sofa(store=PartyStore(tmp_path / "party.json")).begin()
    url, key = first.guests.url, first.guests.gateway.key
    first.close()
    second = sofa(store=PartyStore(tmp_path / "party.json"))
    second.run(0.1)
    assert (second.guests.url, second.screen("W")["name"]) == (url, "W")
    assert second.guests.gateway.key == key
    assert second.tap("A", TapKind.READY).counted


def test_a_league_saved_by_1_1_0_resumes_whole_and_its_phones_claim_their_people(sofa, tmp_path):
    recorded = (ROOT / "tests/recorded/1.1.0/party.json").read_bytes()
    (path := tmp_path / "party.json").write_bytes(recorded)
    old = json.loads(recorded)["party"]
    party = sofa(store=PartyStore(path, lambda: old["saved_at"] + 60))
    party.run(0.1)
    roster = party.server.roster
    scores = {
        p.name: (s.wins, s.points) for p in roster.people for s in [roster.contest.standing(p.id)]
    }
    assert scores == {"Ann": (1, 3), "Bo": (0, 12), "Zoë": (2, 3), "Dev": (0, 6), "Gran": (0, 18)}
    assert party.guests.gateway.port == old["phones"]["port"]
    assert party.guests.gateway.secret != old["phones"]["secret"]
    assert not any(party.screen(token) for token in old["phones"]["tokens"])

    for person in party.screen(None)["lost_phones"]:
        party.call(person["name"], Claim(person["id"]))
        party.guests.consent(party.guests.claims[0])
    party.run(2)
    assert party.screen(None)["lost_phones"] == []
    assert {n: party.screen(n)["points"] for n in scores} == {n: s[1] for n, s in scores.items()}
    assert party.tap(party.server.view.names[0], TapKind.READY).counted
    party.close()
    again = sofa(store=PartyStore(path, lambda: old["saved_at"] + 120))
    again.run(0.1)
    assert again.screen("Gran")["points"] == 18


def test_asking_twice_makes_one_person_or_one_claim(sofa):
    party = sofa(names=("Ash",))
    for _ in range(2):
        assert party.call("a", Join("Bo")).counted and party.call("b", Claim(0)).counted
    party.call("b", Join("Cy"))
    assert (party.server.roster.names, len(party.guests.claims)) == (["Ash", "Bo"], 1)


def test_phones_are_left_showing_the_end_when_the_host_closes(sofa):
    party = sofa().begin()
    gateway = party.guests.gateway
    party.server.end_contest()
    party.launcher.close()
    assert gateway.sent[-1]["W"]["step"] == "finished"


def land_a_hit(party, way=UP):
    """A hits B, who has nothing to replay, and the next round starts."""
    party.tap("A", direction=way)
    party.run(GUESS_WAIT_S)
    party.tap("B", direction=way)
    party.run(1.6)


@pytest.mark.parametrize("name", "CW")
def test_somebody_who_was_removed_is_told_and_can_be_themselves_again(sofa, name):
    party = sofa().begin()
    party.tap(name, direction=UP)
    land_a_hit(party)
    party.guests.remove(next(phone for phone in party.guests.phones if phone.token == name))
    party.run(0.1)
    assert "out of the room" in party.guests.gateway.why_out[name]
    party.call(name, Claim(party.call(name, Join(name)).person))
    assert party.screen(name)["step"] == "consent"
    party.guests.consent(party.guests.claims[0])
    party.run(0.1)
    screen = party.screen(name)
    assert (screen["name"], screen["points"], screen["watching"]) == (name, 1, name == "W")
    assert party.guests.gateway.why_out == {}


def test_a_claim_can_be_withdrawn_and_only_a_refusal_is_called_one(sofa):
    party = sofa(names=("Ash",))
    party.call("phone", Claim(0))
    party.call("phone", Withdraw())
    assert (party.guests.claims, party.guests.gateway.why_out) == ([], {})
    party.call("phone", Claim(0))
    party.guests.decline(party.guests.claims[0])
    party.run(0.05)
    assert "did not agree" in party.guests.gateway.why_out["phone"]


def test_in_memory_the_chain_is_hidden_and_a_wrong_replay_is_called_wrong(sofa):
    party = sofa(party_rules=RuleSet.MEMORY).begin()
    land_a_hit(party)
    assert UP not in party.screen("W")["free"]
    party.tap("A", direction=DOWN)
    party.run(0.6)
    assert party.screen("W")["free"] == tuple(Direction)
    assert "Wrong move" in party.tap("B", direction=LEFT).why_not
    assert party.tap("B", direction=UP).counted


def test_both_halves_of_a_double_tap_are_called_counted(sofa):
    party = sofa().gather()
    taps = [("C", TapKind.SIT_OUT, None), ("C", TapKind.PLAY, None)]
    taps += [("A", TapKind.READY, None), ("B", TapKind.READY, None)]
    for name, kind, way in (*taps, ("A", TapKind.MOVE, UP), ("B", TapKind.MOVE, UP)):
        party.run(GUESS_WAIT_S)
        round = party.server.view.round
        assert all(party.tap(name, kind, round=round, direction=way).counted for _ in "12"), kind


def test_a_second_pick_is_told_that_the_first_stands(sofa):
    party = sofa().begin()
    party.tap("A", direction=UP)
    assert party.tap("A", direction=DOWN).why_not == "Your first pick stands."


def test_a_guess_can_be_changed_just_after_a_reload(sofa):
    party = sofa().begin()
    party.tap("C", number=1, direction=UP)
    assert (party.screen("C")["next_tap"], party.screen("C")["moved"]) == (2, True)
    assert party.tap("C", number=1, direction=DOWN).counted
    assert party.server.room.guesses == ((2, DOWN),)


@pytest.mark.parametrize(("picks", "lost_by"), [(False, "no_pick"), (True, "no_look")])
def test_a_loss_on_time_is_explained_and_backers_hear_the_result(sofa, picks, lost_by):
    party = sofa(party_games=1, walkthrough=False).gather()
    party.tap("C", TapKind.BACK, seat=0)
    party.tap("W", TapKind.BACK, seat=1)
    assert all(party.tap(name, TapKind.READY).counted for name in "AB")
    if picks:
        party.tap("A", direction=UP)
    party.run(8.5)
    assert party.screen("A")["lost_by"] == lost_by
    assert [party.screen(name)["backed_right"] for name in "ACW"] == [None, picks, not picks]


def test_a_chain_carried_into_overtime_still_needs_a_hit(sofa):
    party = sofa().begin()
    view = replace(party.server.view, chain=(UP, DOWN), hits_to_win=2)
    screen = room_screen(view, party.server.roster)
    assert (screen["hits"], screen["hits_to_win"], screen["overtime"]) == (2, 3, True)


def test_a_twist_is_told_from_the_call_and_sudden_death_is_not_overtime(sofa):
    party = sofa().gather()
    view, roster = party.server.view, party.server.roster
    assert room_screen(view, roster)["twist"] is None
    view = replace(view, rules=twisted(view.rules, "sudden_death"), hits_to_win=1)
    screen = room_screen(view, roster)
    assert screen["twist"] == f"Sudden death! {TWISTS['sudden_death'].line}"
    assert (screen["overtime"], screen["guess_points"]) == (False, 2)


def test_phones_hear_whose_lesson_holds_the_clock(sofa):
    party = sofa(walkthrough=True).begin()
    assert party.screen("C")["in_lesson"] == "A"


def test_most_of_the_players_can_start_another_party_by_phone(sofa):
    party = sofa().begin()
    assert not party.tap("C", TapKind.AGAIN).counted
    for _ in range(2):
        party.server.end_contest()
        assert not party.tap("W", TapKind.AGAIN).counted
        assert party.tap("A", TapKind.AGAIN).counted and party.tap("A", TapKind.AGAIN).counted
        assert [party.screen(name)["votes_needed"] for name in "ABW"] == [1, 1, None]
        party.tap("B", TapKind.AGAIN)
        assert party.screen("W")["step"] == "back"
