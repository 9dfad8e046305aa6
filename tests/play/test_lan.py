import itertools
import socket
import struct
from contextlib import ExitStack, closing
from dataclasses import replace

import numpy as np
import pytest

from shadowbox.game.events import MatchOver, Reveal, Signal
from shadowbox.game.inputs import Look, Pick, Ready, Status
from shadowbox.game.rules import (
    ALL_LESSONS,
    Control,
    Direction,
    Head,
    Phase,
    Reason,
    Rules,
    RuleSet,
    Stall,
    Timing,
)
from shadowbox.net.video import jpeg
from shadowbox.net.wire.codec import encode
from shadowbox.net.wire.framing import frame
from shadowbox.net.wire.limits import PING_INTERVAL_S
from shadowbox.net.wire.messages import (
    Act,
    Picture,
    Ping,
    Rename,
    State,
    VideoHello,
    Waiting,
    Welcome,
)
from shadowbox.room.players import Person, Roster
from shadowbox.room.state import MatchSettings
from shadowbox.vision.mock import MockDetector
from tests.net.wire.samples import VIEW
from tests.support.clock import eventually
from tests.support.lan import (
    GUEST_POINTS,
    HOST_POINTS,
    LOOPBACK,
    STEP_S,
    Lan,
    RawPeer,
    hello,
    join,
    open_hosting,
    player,
)


def bot(seat, detector=None):
    return player("AB"[seat], detector, seed=3)


def test_a_whole_match_by_head_reads_the_same_on_both_machines(clock):
    looks = [
        itertools.cycle(order.split()) for order in ("up left down right", "left right up down")
    ]
    players = [bot(seat, MockDetector(looks[seat])) for seat in (0, 1)]
    with Lan(clock, *players, MatchSettings(Rules(wins=2), Timing().without_pauses())) as lan:
        lan.until(lambda: lan.guest.view.phase is Phase.OVER)
        assert lan.events[0] == lan.events[1]
        assert sum(isinstance(event, Reveal) for event in lan.events[0]) >= 6
        assert lan.guest.view.match_over.reason is Reason.SCORE


def test_the_lookers_bytes_do_not_depend_on_the_pick(clock):
    def bytes_to_the_looker(pick):
        clock.now = 1000.0
        with Lan(clock) as lan:
            lan.start()
            # If the plain bytes give nothing away, nor do the sizes of encrypted ones.
            tls, sent = lan.host.guests[0].link.connection._tls, bytearray()
            encrypt = tls.encrypt
            tls.encrypt = lambda data=b"": (sent.extend(data), encrypt(data))[1]
            lan.host.press(0, pick)
            lan.run(3)
            before = bytes(sent)
            lan.guest.press(1, Direction.LEFT)
            lan.run(0.1)
            return before, bytes(sent)

    seen = [bytes_to_the_looker(pick) for pick in Direction]
    assert b"look" in seen[0][0]
    assert len({before for before, _ in seen}) == 1
    assert len({after for _, after in seen}) == 4


@pytest.mark.parametrize("back_off", [False, True])
@pytest.mark.parametrize("later_steps", range(round(PING_INTERVAL_S / STEP_S) + 1))
def test_a_three_second_partition_costs_no_time_wherever_it_falls(clock, later_steps, back_off):
    with Lan(clock) as lan:
        lan.start()
        lan.host.press(0, Direction.UP)
        lan.until(lambda: lan.host.view.phase is Phase.LOOK and lan.host.view.remaining_s < 0.8)
        lan.run(later_steps * STEP_S)
        lan.relay.cut = True
        lan.step()  # A ping that had already crossed is still heard.
        before = lan.host.view.remaining_s
        lan.run(3)
        assert (lan.host.view.players[1].stall, lan.guest.view.players[0].stall) == (
            Stall.NETWORK,
        ) * 2
        lan.guest.press(1, Direction.UP)
        lan.step()
        assert lan.host.view.remaining_s >= before
        if back_off:
            lan.relay.stuck.update(lan.relay.pairs[0])
        lan.relay.cut = False
        eventually(lambda: (lan.run(0.01), lan.guest.view.last_reveal)[1])
        lan.run(2)
        assert lan.events[0] == lan.events[1]
        assert sum(isinstance(event, Reveal) for event in lan.events[1]) == 1
        assert not lan.host.view.frozen and not lan.guest.view.frozen


def test_moving_to_a_new_connection_loses_and_repeats_nothing(clock):
    with Lan(
        clock, bot(0), bot(1), MatchSettings(Rules(RuleSet.MEMORY, 99), Timing().without_pauses())
    ) as lan:
        for stuck in (False, True, False, True):
            lan.run(1)
            lan.relay.cut = True
            lan.run(1.1)
            lan.relay.stuck.update(sock for pair in lan.relay.pairs for sock in pair if stuck)
            lan.relay.cut = False
            heard = len(lan.events[1])
            eventually(lambda heard=heard: (lan.run(0.01), len(lan.events[1]) > heard + 20)[1])
        assert lan.events[1] == lan.events[0][: len(lan.events[1])]
        assert lan.host.view.match_over is None


def test_whoever_stays_can_play_the_next_friend(clock):
    with Lan(clock) as lan:
        lan.start()
        lan.guest.close()
        lan.until(lambda: lan.host.view.phase is Phase.OVER, within_s=10.5)
        assert lan.host.view.match_over == MatchOver(0, Reason.DISCONNECT, (0, 0), False)
        lan.connect(player("Host"))
        lan.start()
        assert (lan.guest.view.names, lan.host.disconnect_message) == (("Host", "Host (2)"), None)


def test_after_a_match_the_rules_and_names_change_and_nobody_leaves(clock):
    with Lan(clock) as lan:
        lan.start()
        lan.guest.rename(0, "Too soon")
        lan.guest.forfeit(1)
        lan.run(3)
        assert (lan.guest.view.phase, lan.guest.view.names) == (Phase.OVER, ("Host", "Guest"))
        lan.guest.ready(1)
        lan.run(0.1)
        lan.host.next_match(Rules(RuleSet.MEMORY, 5))
        lan.guest.rename(0, "Next")
        lan.run(0.1)
        view = lan.guest.view
        assert (view.phase, view.names, view.rules.wins) == (Phase.LOBBY, ("Host", "Next"), 5)
        assert not view.players[1].ready
        lan.start()
        assert lan.guest.disconnect_message is None


def test_a_guest_can_undo_ready(clock):
    with Lan(clock) as lan:
        for ready in (True, False):
            lan.guest.ready(1, ready)
            lan.run(0.1)
            assert lan.host.view.players[1].ready is ready


def test_video_flows_both_ways_and_reconnects_while_the_match_goes_on(clock):
    heads = MockDetector(), MockDetector()
    with Lan(clock, *map(player, "AB", heads)) as lan:
        lan.start()

        def both_see(shade):
            for head in heads:
                head.picture = lambda: np.full((120, 160, 3), shade, np.uint8)

            def seen():
                lan.hosting.poll(clock())
                lan.host.update(clock())
                lan.relay.pump(clock())
                pictures = lan.host.picture(1), lan.guest.picture(0)
                return all(p is not None and abs(p.mean() - shade) < 3 for p in pictures)

            return eventually(seen)

        assert both_see(40)
        lan.relay.sever(1)
        lan.host.press(0, Direction.UP)
        lan.until(lambda: lan.guest.view.phase is Phase.LOOK, within_s=1)
        assert both_see(200)


@pytest.fixture
def intruder(clock):
    """A real host, and a guest that it has accepted and that the test speaks for."""
    host, hosting = open_hosting(player("A", MockDetector()))
    with closing(hosting), closing(host), closing(RawPeer.to(hosting.port)) as peer:
        peer.say(hello())
        eventually(lambda: (hosting.poll(clock()), peer.listen(), hosting.requests)[2])
        hosting.poll(clock.advance(10))
        assert list(map(type, peer.listen().heard)) == [Waiting], "something was sent too soon"
        hosting.accept(hosting.requests[0], clock())
        update = host.update
        host.update = lambda now: (hosting.poll(now), update(now))[1]
        peer.say(Act(1, Ready(0)))
        host.ready(0)
        eventually(lambda: (host.update(clock()), host.view.phase is Phase.PICK)[1])
        peer.port, peer.token = hosting.port, eventually(lambda: peer.listen().heard[1:])[0].token
        yield host, peer


def test_only_a_guests_token_opens_a_second_connection(intruder, clock):
    host, peer = intruder
    for wrong in (VideoHello(bytes(16)), VideoHello(b"")):
        with closing(RawPeer.to(peer.port)) as second:
            second.say(wrong)
            eventually(lambda: (host.update(clock()), second.listen().hung_up)[1])
            assert (second.heard, host.disconnect_message) == ([], None)


def test_a_guest_acts_only_for_its_own_seat_in_its_own_turn(intruder, clock):
    host, peer = intruder
    for message in (
        encode(Pick(1, Direction.UP)) | {"seat": 0},
        Act(0, Pick(1, Direction.UP)),
        Rename(0, "Loser"),
        Act(1, Look(1, 1, Direction.UP)),
        {"type": "configure", "rules": {"wins": 1}},
        {"type": "pause", "paused": True},
        State(VIEW, ()),
        Act(1, Status(Control.BOT, Head.CENTRED)),
    ):
        peer.say(message)
    eventually(lambda: (host.update(clock()), host.view.players[1].control == "bot")[1])
    assert (host.view.phase, host.view.rules.wins, host.view.paused) == (Phase.PICK, 2, False)


@pytest.mark.parametrize(
    "offence",
    [
        struct.pack(">I", 20_000),
        frame({"type": "guess", "person": 1, "round": 1, "direction": "sideways"}),
        frame(encode(Ping())) * 3000,
    ],
    ids=["size", "nonsense", "rate"],
)
def test_a_guest_past_a_limit_is_dropped_at_once(intruder, clock, offence):
    host, peer = intruder
    peer.say(offence)
    eventually(lambda: (host.update(clock()), host.disconnect_message)[1])
    assert host.view.match_over == MatchOver(0, Reason.DISCONNECT, (0, 0))
    assert "dropped" in host.disconnect_message


def test_a_picture_bomb_drops_the_guest(intruder, clock):
    host, peer = intruder
    small = jpeg.compress(np.zeros((16, 16, 3), np.uint8), 16, 50)
    at = small.index(b"\xff\xc0") + 5
    with closing(RawPeer.to(peer.port)) as video:
        video.say(VideoHello(peer.token))
        video.say(Picture(1, small[:at] + struct.pack(">HH", 8000, 8000) + small[at + 4 :], 1))
        eventually(lambda: (host.update(clock()), video.listen(), host.disconnect_message)[2])
    assert "8000x8000" in host.disconnect_message


PLAYING = replace(VIEW, phase=Phase.PICK, chain=(), match_over=None, game_over=None)


@pytest.fixture
def scripted_host(clock):
    """A real guest in a match, and a host that the test speaks for."""
    with ExitStack() as stack:
        server = stack.enter_context(socket.create_server((LOOPBACK, 0)))
        joining = stack.enter_context(closing(join(player("B"), server.getsockname()[1])))
        host = stack.enter_context(closing(RawPeer(server.accept()[0], as_host=True)))
        eventually(lambda: (joining.poll(clock()), host.listen().heard)[1])
        roster = Roster((Person(0, "A", 0), Person(1, "B", 1)), (0, 1))
        for message in (Waiting(b"nonce"), Welcome(1), State(PLAYING, (), roster)):
            host.say(message)
        yield host, stack.enter_context(closing(eventually(lambda: joining.poll(clock()))))


def test_the_guest_distrusts_the_host(scripted_host, clock):
    host, guest = scripted_host
    host.say({"type": "state", "view": {"phase": "over"}, "events": []})
    eventually(lambda: (guest.update(clock()), guest.disconnect_message)[1])
    assert guest.view.match_over == MatchOver(1, Reason.DISCONNECT, (2, 1), False)


def test_a_host_that_repeats_a_result_has_it_stored_once(scripted_host, clock):
    (host, guest), events = scripted_host, []
    for number in range(1, 39, 2):
        host.say(State(PLAYING, (Signal.MATCH_START,), number=number))
        host.say(State(VIEW, (VIEW.match_over,), number=number + 1))
    host.say(State(replace(VIEW, round=99), ()))
    eventually(lambda: (events.extend(guest.update(clock())), guest.view.round == 99)[1])
    assert (events.count(VIEW.match_over), len(guest.results)) == (1, 1)


def test_a_state_that_comes_over_two_connections_is_heard_once(scripted_host, clock):
    (host, guest), events = scripted_host, []
    for _ in range(2):
        host.say(State(PLAYING, (Signal.PICKED,), number=1))
    host.say(State(replace(PLAYING, round=99), ()))
    eventually(lambda: (events.extend(guest.update(clock())), guest.view.round == 99)[1])
    assert events == [Signal.PICKED]


@pytest.mark.parametrize(("seat", "settings"), [(0, HOST_POINTS), (1, GUEST_POINTS)])
def test_a_newcomer_at_either_end_gets_their_lesson(clock, seat, settings):
    players = player("Host"), player("Guest")
    players[seat].lessons = ALL_LESSONS
    with Lan(clock, *players, settings) as lan:
        lan.run(0.5)
        lan.start()
        lan.run(0.5)
        assert lan.host.view.in_lesson and lan.guest.view.in_lesson
