import pytest

from shadowbox.game.bots.opponents import OPPONENTS
from shadowbox.game.rules import Phase
from shadowbox.play.options import LaunchOptions
from shadowbox.room.formats.ladder import Progress
from shadowbox.ui.scenes.room.match import FEEDS
from tests.support.window import ARROW_KEYS, KEYS


def at_the_ladder(open_game, progress=None, **settings):
    game = open_game(name="Ana", cue_seconds=0, **KEYS | settings)
    if progress:
        game.prefs.advance_ladder("Ana", lambda _: progress)
    game.click("Ladder")
    game.click("continue")
    return game


def fight(game, to_win):
    """Plays a match, knowing each of the bot's moves."""
    game.ready()
    game.until(lambda: game.scene == "Match")
    for _ in range(500):
        if (view := game.view).phase is Phase.OVER:
            return
        if view.phase is Phase.BETWEEN and not view.players[0].ready:
            game.ready()
        elif view.phase is (Phase.LOOK if view.pointer else Phase.PICK):
            theirs = game.session.seated[1].bot.brain.choice(view, 1)
            same = to_win == (view.pointer == 0)
            game.key(ARROW_KEYS[next(way for way in view.free if (way is theirs) == same)])
        game.clock.advance(0.2)
        game.run()
    raise AssertionError("the match never ended")


def test_a_win_opens_the_next_rung_and_a_loss_gives_a_plainer_hint(open_game):
    game = at_the_ladder(open_game)
    assert game.view.names == ("Ana", "Rusty") and not game.widget("Opponent").enabled
    fight(game, to_win=True)
    assert game.prefs.ladder("Ana") == Progress(1) and OPPONENTS[0].on_losing in game.words
    game.click("Next opponent")
    game.run()
    assert (game.scene, game.view.names[1]) == ("Ladder", "Tock")
    for hint in OPPONENTS[1].hints:
        assert hint not in game.words
        fight(game, to_win=False)
        assert hint in game.words and game.prefs.ladder("Ana") == Progress(1)


def test_a_streak_is_kept_against_the_champion(open_game):
    game = at_the_ladder(open_game, Progress(6, 1, 1))
    fight(game, to_win=True)
    assert "Streak: 2. Best: 2." in game.words
    game.ready()
    game.until(lambda: game.scene == "Match")
    game.forfeit("End the match")
    game.run()
    assert "It does end a streak" in game.words
    assert (game.prefs.ladder("Ana"), game.prefs.record("Ana")) == (Progress(6, 0, 2), (1, 0))


def test_beaten_opponents_can_be_met_again_and_each_name_has_its_own_ladder(open_game):
    game = at_the_ladder(open_game, Progress(3))
    assert game.view.names[1] == "Bramble"
    game.click("Opponent", share=0.1)
    game.run()
    assert game.view.names[1] == "Echo"
    fight(game, to_win=True)
    assert game.prefs.ladder("Ana") == Progress(3)
    game.click("Next opponent")
    game.click("Camera")
    game.rename("Bo")
    game.until(lambda: game.view.names == ("Bo", "Rusty"), within_s=1)


@pytest.mark.parametrize(("beaten", "shows"), [(2, False), (3, True), (4, True), (5, False)])
def test_only_a_tell_shows_what_an_opponent_will_do(open_game, clock, beaten, shows):
    def boxer_mid_twitch(seed):
        clock.now = 1000.0
        game = at_the_ladder(open_game, Progress(beaten), options=LaunchOptions(seed=seed))
        game.ready()
        game.until_phase("pick")
        game.run(0.3)
        return hash(game.app.canvas.surface.subsurface(FEEDS[1]).copy().get_buffer().raw)

    assert (len({boxer_mid_twitch(seed) for seed in range(4)}) > 1) is shows
