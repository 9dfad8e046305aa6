import itertools
from contextlib import closing

import pygame
import pytest

from shadowbox.game.rules import Direction, Phase, RuleSet
from shadowbox.net.address import Address
from shadowbox.play.options import LaunchOptions, Lineup, Mode
from shadowbox.room.contest import FormatName
from shadowbox.room.formats.table import new_contest
from shadowbox.ui.join_requests import GUARD_S
from tests.support.lan import LOOPBACK, free_udp_port
from tests.support.window import KEYS, OtherMachine

LONG = [letter * 24 for letter in "WMABCDEF"]


def name_everyone(game, names):
    game.click("Party")
    for name in names:
        game.post(pygame.TEXTINPUT, text=name)
        game.key(pygame.K_RETURN)


def knock_out(game):
    """Returns the winner."""
    game.until(lambda: game.scene == "NextUp")
    game.key(pygame.K_RETURN, pygame.K_RETURN)
    assert game.scene == "Match", "one press each was not enough"
    game.knock_out()
    return game.view.names[game.view.match_over.winner]


def assert_readable(game):
    texts = game.app.canvas.texts
    assert all(game.app.window.surface.get_rect().contains(box) for _, box in texts)
    inked = [(text, box.inflate(-2, -0.35 * box.height)) for text, box in texts]
    pairs = itertools.combinations(inked, 2)
    assert [(a, b) for (a, one), (b, two) in pairs if one.colliderect(two)] == [], game.scene


@pytest.mark.parametrize(("size", "bracket"), [(3, False), (8, False), (3, True), (8, True)])
def test_a_night_on_one_computer(open_game, size, bracket):
    quick = KEYS | {"reveal_seconds": 0.1, "cue_seconds": 0}
    game = open_game(party_wins=2, party_rules=RuleSet.CLASSIC, **quick)
    name_everyone(game, LONG[:size])
    for _ in range(2 if bracket else 1):
        game.click("Format", share=0.9)
    assert_readable(game)
    game.click("Play here")
    game.click("continue")
    assert_readable(game)
    game.click("Start")
    winners = []
    while game.scene != "Champion":
        assert_readable(game)
        if not bracket and winners:  # The challenger points first, so the holder must dodge once.
            game.key(pygame.K_RETURN, pygame.K_RETURN)
            game.hotseat_round("up", "down")
            game.knock_out()
            winners.append(game.view.names[game.view.match_over.winner])
        else:
            winners.append(knock_out(game))
        game.until(lambda: game.scene in ("NextUp", "Champion"))
    assert_readable(game)
    assert len(winners) == size - 1
    assert game.session.roster.name(game.session.roster.contest.champion) == winners[-1]
    game.until(lambda: "3 rounds" in game.words)
    game.click("again")
    assert game.scene == "NextUp"


def test_names_are_typed_once_and_offered_next_time(open_game):
    game = open_game(**KEYS)
    name_everyone(game, ["Ash", "Ash"])
    game.post(pygame.TEXTINPUT, text="Elm")
    game.click("Add")
    game.click("Play here")
    game.click("Back")
    game.click("Party")
    for name in ("Ash", "Ash (2)", "Elm"):
        game.click(f"add {name}")
    assert game.widget("remove Ash (2)").enabled


def test_a_tv_admits_with_a_check_code_starts_skips_and_removes(open_game, clock):
    game = open_game(discovery_port=free_udp_port(), **KEYS)
    game.click("Party")
    game.click("Format", share=0.9)
    game.click("Host")
    assert (game.scene, game.launcher.slots.all) == ("Gathering", [])
    address = Address(LOOPBACK, game.launcher.hosting.port)
    with (
        closing(OtherMachine(clock, Mode.JOIN, address, name="Ash")) as ash,
        closing(OtherMachine(clock, Mode.JOIN, address, name="Elm")) as elm,
        closing(OtherMachine(clock, Mode.JOIN, address, name="Oak")) as oak,
    ):
        friends = ash, elm, oak
        game.others = [friend.step for friend in friends]
        game.once_threads_allow(lambda: len(game.launcher.hosting.requests) == 3)
        codes = {
            f.prefs.settings.name: f.launcher.stage.search.joining.handshake.code for f in friends
        }
        for _ in friends:
            assert not game.widget("Start").enabled
            game.run(1)
            assert codes[game.launcher.hosting.requests[0].hello.name] in game.words
            game.key(pygame.K_F1)
        game.once_threads_allow(lambda: all(friend.launcher.session for friend in friends))
        game.click("Start")
        first, second, third = game.session.roster.names
        game.click("skip0")
        assert (game.scene, set(game.view.names)) == ("NextUp", {second, third})
        game.click("People")
        game.click("remove1")
        game.run(GUARD_S + 0.1)
        game.click("Remove")
        game.until(lambda: f"{first} was removed." in game.words)
        assert game.session.roster.names == [second, third]


def watch_two_at(host, open_game):
    """The window as a spectator at the first pick, and the host's session."""
    host.launcher.start(Mode.HOST, Lineup(names=("Ash", "Elm")))
    host.launcher.enter()
    address = Address(LOOPBACK, host.launcher.hosting.port)
    options = LaunchOptions(Mode.JOIN, address, lineup=Lineup(watch=True))
    game = open_game(options=options, discovery_port=free_udp_port())
    game.others = [host.step]
    host.admit(game)
    for seat in (0, 1):
        host.launcher.session.ready(seat)
    game.until_phase("pick")
    return game, host.launcher.session


def test_until_the_reveal_a_spectators_pixels_do_not_depend_on_the_pick(open_game, clock):
    def until_the_reveal(pick):
        clock.now = 1000.0
        with closing(OtherMachine(clock, Mode.HOST, name="Ash")) as host:
            game, session = watch_two_at(host, open_game)
            session.press(0, pick)
            seen = []
            for _ in range(30):
                game.run()
                seen.append(hash(game.pixels()))
            assert game.view.phase is Phase.LOOK
            session.press(1, Direction.LEFT)
            game.until_phase("reveal")
            return tuple(seen), game.pixels()

    rounds = [until_the_reveal(pick) for pick in Direction]
    assert len({before for before, _ in rounds}) == 1
    assert len({after for _, after in rounds}) == 4


def test_a_spectator_gets_the_replay(open_game, clock):
    with closing(OtherMachine(clock, Mode.HOST, cue_seconds=0)) as host:
        game, session = watch_two_at(host, open_game)
        for way in list(Direction)[:3]:
            for seat, phase in enumerate(("pick", "look")):
                game.until_phase(phase)
                session.press(seat, way)
        game.until(lambda: "Slow motion" in game.words and "V: save clip" in game.words)


def test_play_here_is_a_league_with_the_hosts_settings_and_ends_in_a_final(open_game):
    game = open_game(**KEYS)
    name_everyone(game, LONG[:3])
    game.click("Play here")
    game.click("continue")
    assert "League" in game.words and "It takes about 5 minutes." in game.words
    game.click("Add a name")
    game.post(pygame.TEXTINPUT, text="Late")
    game.key(pygame.K_RETURN)
    game.click("Pace", share=0.9)
    game.click("Start")
    assert (game.view.rules.pace, game.view.rules.overtime) == ("blitz", True)
    for bout in range(1, 7):
        assert f"Bout {bout} of 7" in game.words
        assert_readable(game)
        game.ready()
        game.session.forfeit(0)
        game.run()
        game.until(lambda: game.scene == "NextUp")
    assert "The final" in game.words


def test_the_host_sits_somebody_out_and_removes_one_person(open_game):
    game = open_game(**KEYS)
    name_everyone(game, ["Ash", "Elm", "Oak", "Yew"])
    game.click("Play here")
    game.click("continue")
    game.click("Start")
    game.click("People")
    game.click("sit0")
    game.click("drop1")
    game.run(GUARD_S + 0.1)
    game.click("Remove")
    assert "Elm" not in game.session.roster.names
    assert "Sitting out" in game.words
    assert sorted(player.name for player in game.session.seated.values()) == ["Oak", "Yew"]


def test_a_guest_does_not_leave_on_enter_and_can_back_a_fighter(open_game, clock):
    with closing(OtherMachine(clock, Mode.HOST)) as host:
        host.launcher.start(Mode.HOST, Lineup(FormatName.STAY, ("Ash", "Elm")))
        host.launcher.enter()
        options = LaunchOptions(Mode.JOIN, Address(LOOPBACK, host.launcher.hosting.port))
        game = open_game(options=options, discovery_port=free_udp_port(), **KEYS)
        game.others = [host.step]
        host.admit(game, "Gathering")
        game.key(pygame.K_RETURN)
        assert game.scene == "People"
        game.click("Back")
        host.launcher.session.start_contest(new_contest(FormatName.STAY))
        game.until(lambda: game.scene == "NextUp")
        game.click("back1")
        game.until(lambda: "Backing blue" in game.words and "Backed by 1" in game.words)
