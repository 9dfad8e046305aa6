"""The screens around a party's matches: what the call says, and that a sofa can read them."""

import pygame
import pytest

from shadowbox.game.twists import twist_of
from shadowbox.phones.messages import Join, Tap, TapKind
from shadowbox.play.options import LaunchOptions, Mode
from shadowbox.settings.party_store import PartyStore
from tests.support.qr import scan
from tests.support.window import KEYS
from tests.ui.scenes.room.test_party import assert_readable, name_everyone
from tests.ui.scenes.room.test_phones import call, gateway, grey, guests  # noqa: F401


def gathered(open_game, names=("Ana", "Bo", "Cy", "Dev"), **settings):
    game = open_game(**KEYS | settings)
    name_everyone(game, names)
    game.click("Play here")
    if names:
        game.click("continue")
    return game


def give_up(game, seat=1):
    game.ready()
    game.run(0.2)
    game.session.forfeit(seat)
    game.until(lambda: game.scene == "PartyResult")
    game.clock.advance(20)
    game.until(lambda: game.scene in ("NextUp", "Champion"))
    game.run()


def test_each_call_has_its_number_and_its_twist_and_the_last_is_a_final(open_game):
    game, twists = gathered(open_game), 0
    game.click("Start")
    for bout in range(1, 7):
        assert f"Bout {bout} of 7" in game.words and "The final" not in game.words
        assert "By wins, then hits" in game.words and "done for now" not in game.words
        if twist := twist_of(game.view.rules):
            assert f"{twist.title}: {twist.line}" in game.words
            twists += 1
        assert_readable(game)
        give_up(game)
    assert twists == 4
    assert "The final" in game.words and "First to 2 games" in game.words
    assert game.words.count("A win takes the title") == 2
    assert_readable(game)


def test_the_code_stays_on_the_gathering_and_the_call_once_phones_are_invited(open_game):
    game = gathered(open_game)
    assert guests(game) is None and "Choose Phones" in game.words
    game.click("Phones")
    game.click("Back")
    assert scan(grey(game)) == guests(game).url
    game.click("Start")
    assert game.scene == "NextUp" and scan(grey(game)) == guests(game).url


def test_after_a_phones_ready_enter_readies_the_other_player(open_game):
    game = gathered(open_game, ())
    game.click("Phones")
    for name in ("Ana", "Bo", "Cy"):
        call(game, Join(name), name)
    game.click("Start")
    game.run()
    call(game, Tap(1, game.view.round, TapKind.READY), game.view.names[0])
    game.run()
    assert [player.ready for player in game.view.players] == [True, False]
    game.key(pygame.K_RETURN)
    assert game.scene == "Match"


@pytest.mark.parametrize("saved_on", ["PartyResult", "NextUp"])
def test_a_resumed_partys_set_up_names_the_pair_that_is_due(open_game, saved_on):
    store = PartyStore(None)
    game = gathered(open_game, party_store=store)
    game.click("Start")
    game.ready()
    game.session.forfeit(1)
    game.until(lambda: game.scene == "PartyResult")
    game.until(lambda: game.scene == saved_on)
    game.launcher.resume(store.resumable)
    game.run(0.1)
    named = [word for word in game.words.split("\n") if word in ("Ana", "Bo", "Cy", "Dev")]
    game.click("continue")
    assert named == list(game.view.names) == ["Cy", "Dev"]


def test_a_duels_lobby_never_offers_mix(open_game):
    game = open_game(options=LaunchOptions(Mode.HOTSEAT), **KEYS)
    for _ in range(3):
        assert game.scene == "Lobby" and "mix" not in game.words.lower()
        game.click("Rules", share=0.9)
