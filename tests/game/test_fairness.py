import pytest

from shadowbox.game.events import GameOver, MatchOver
from shadowbox.game.inputs import Held, Ready, Silence, Status, Unready
from shadowbox.game.rules import Control, Head, Phase, Reason, Stall
from tests.support.matches import Referee


def head(game, state, seat=1):
    game.give(seat, Status(Control.HEAD, state))


def silence(game, seconds):
    for tenth in range(1, round(seconds * 10) + 1):
        game.wait(0.1)
        game.give(1, Silence(tenth / 10))


def test_the_cue_waits_for_the_looker_to_be_centred():
    game = Referee()
    head(game, Head.AWAY)
    game.pick("up")
    game.wait(0.5)
    head(game, Head.CENTRED)
    game.wait(0.24)
    assert game.view.phase is Phase.CUE
    game.wait(0.02)
    assert game.view.phase is Phase.LOOK


def test_a_lost_face_delays_the_cue_two_seconds_and_pauses_nothing():
    game = Referee()
    head(game, Head.NO_FACE)
    game.pick("up")
    game.wait(1.99)
    assert game.view.phase is Phase.CUE
    game.wait(0.02)
    assert game.wait(5.01) == [GameOver(0, Reason.TIMEOUT)]


@pytest.mark.parametrize(("late_s", "counts"), [(0.19, True), (0.21, False)])
def test_a_guest_has_the_network_allowance(late_s, counts):
    game = Referee(remote=True)
    game.pick("up")
    game.wait(5 + late_s)
    assert bool(game.look("up")) is counts


@pytest.mark.parametrize("used_s", [1.0, 4.7])
def test_a_freeze_costs_no_time_even_when_it_began_at_the_last_moment(used_s):
    game = Referee(remote=True)
    game.pick("up")
    game.wait(used_s)
    silence(game, 3)
    assert game.view.players[1].stall is Stall.NETWORK
    game.give(1, Silence(0))
    assert game.view.remaining_s == pytest.approx(5 - used_s)
    assert game.view.players[1].freeze_left_s == pytest.approx(8)


def test_freezes_add_up_to_a_disconnect():
    game = Referee(remote=True)
    silence(game, 7)
    game.give(1, Silence(0))
    silence(game, 4.9)
    assert game.view.match_over is None
    game.wait(0.2)
    assert game.view.match_over == MatchOver(0, Reason.DISCONNECT, (0, 0), certain=False)


def test_short_silences_cannot_buy_time_for_ever():
    game = Referee(remote=True)
    game.pick("up")
    for _ in range(20):
        silence(game, 1)
        game.give(1, Silence(0))
    assert game.view.game_over == GameOver(0, Reason.TIMEOUT)


def test_silence_in_the_lobby_ends_with_the_guest_gone_and_no_winner():
    game = Referee(remote=True, start=False)
    silence(game, 11.1)
    assert (game.view.players[1].present, game.view.match_over) == (False, None)


def test_a_dead_camera_freezes_then_hands_over_to_keys_until_the_match_ends():
    game = Referee(wins=1)
    head(game, Head.CENTRED)
    game.pick("up")
    game.wait(4)
    head(game, Head.NO_CAMERA)
    game.wait(9.9)
    assert (game.view.players[1].stall, game.view.remaining_s) == (Stall.CAMERA, 1.5)
    game.wait(0.2)
    assert (game.view.players[1].control, game.view.remaining_s) == (Control.KEYS, 5)
    game.wait(5.1)
    head(game, Head.CENTRED)
    game.both_ready()
    assert (game.view.players[1].control, game.view.players[1].freeze_left_s) == (Control.HEAD, 10)


def test_the_pointers_camera_freezes_nothing():
    game = Referee()
    head(game, Head.NO_CAMERA, seat=0)
    game.pick("up")
    assert not game.view.frozen


def test_a_dead_camera_leaves_the_networks_freezes_alone():
    game = Referee(remote=True)
    head(game, Head.NO_CAMERA)
    game.pick("up")
    game.wait(10.1)
    assert game.view.players[1].control is Control.KEYS
    silence(game, 1.3)
    assert game.view.match_over is None
    assert game.view.players[1].freeze_left_s == pytest.approx(9.7)


def test_a_held_host_is_charged_as_a_silent_guest_is():
    game = Referee(remote=True)
    game.give(0, Held(7))
    assert (game.view.players[0].freeze_left_s, game.view.match_over) == (4, None)
    assert game.give(0, Held(5)) == [MatchOver(1, Reason.DISCONNECT, (0, 0))]


def test_with_both_players_at_one_machine_a_held_window_costs_nothing():
    game = Referee()
    game.give(0, Held(60))
    assert (game.view.players[0].freeze_left_s, game.view.match_over) == (10, None)


@pytest.mark.parametrize("remote", [True, False])
def test_across_a_network_the_next_game_starts_thirty_seconds_after_one_is_ready(remote):
    game = Referee(remote=remote)
    game.build("up", "left", "down")
    game.wait(100)
    for given in (Ready, Unready, Ready):
        assert game.view.phase is Phase.BETWEEN
        game.give(0, given(game.view.round))
        game.wait(29)
    assert game.view.next_game_in_s == (1 if remote else None)
    game.wait(1)
    assert game.view.phase is (Phase.PICK if remote else Phase.BETWEEN)
