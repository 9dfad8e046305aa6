import threading

import pytest

from shadowbox.game.rules import Level, Reason, RuleSet
from shadowbox.ui.scenes.room.result import FEEDS
from tests.support.window import KEYS, QUICK, TWO_CAMERAS, start_match


def test_a_timeout_and_a_habit_are_on_the_result(open_game):
    game = open_game(pick_seconds=0.5, cue_seconds=0, **KEYS)
    game.into_match("Hotseat")
    for _ in range(20):
        game.hotseat_round("up", "left")
    game.until(lambda: game.scene == "Result")
    assert game.view.game_over.reason is Reason.TIMEOUT
    assert "All tonight: turned left 100% of the time" in game.words
    assert "Landed 0 of 10" in game.words and "ran out of time" in game.words


@pytest.mark.parametrize(
    ("mode", "button", "crowned"),
    [("Practice", "End the match", False), ("Hotseat", "Player 1 forfeits", True)],
)
def test_only_a_match_that_counts_crowns_a_winner(open_game, monkeypatch, mode, button, crowned):
    game, drawn = open_game(**KEYS), []
    game.into_match(mode)
    monkeypatch.setattr(game.app.canvas, "art", lambda name, *_, **__: drawn.append(name))
    game.forfeit(button)
    game.until(lambda: game.scene == "Result")
    assert game.words and ("crown" in drawn) == crowned


def test_the_rules_and_the_bot_change_after_a_match(open_game):
    game = open_game(**KEYS)
    game.into_match("Practice")
    game.forfeit("End the match")
    session = game.session
    game.click("Lobby")
    game.click("Rules", share=0.9)
    game.click("Bot", share=0.1)  # A newcomer starts at the rookie, and the levels wrap round.
    game.ready()
    game.until(lambda: game.scene == "Match")
    assert game.session is session and game.view.rules.rule_set is RuleSet.MEMORY
    assert session.seated[1].bot.brain.level is Level.CHAMPION


def test_a_guest_changes_name_from_the_result_and_both_records_show(joined):
    game, host = joined
    start_match(game, host)
    game.forfeit()
    game.until(lambda: game.scene == "Result")
    assert "Change rules" not in game.words
    assert game.prefs.record("Player 2") == (0, 1)
    game.click("Camera")
    game.rename("Wasp")
    game.until(lambda: game.view.names == ("Moth", "Wasp"))
    assert game.scene == "Setup"
    game.click("continue")
    start_match(game, host)
    host.launcher.session.forfeit(0)
    game.until(lambda: game.scene == "Result")
    game.click("Menu")
    assert "Wasp: 1 won, 0 lost" in game.words and "Player 2: 0 won, 1 lost" in game.words


def test_between_games_there_is_a_countdown_and_names_are_fixed(hosted):
    game, guest = hosted
    start_match(game, guest)
    game.until(lambda: game.scene == "Result")
    assert "Next game in" not in game.words
    guest.launcher.session.ready(1)
    game.until(lambda: "Next game in 30\n" in game.words, within_s=1)
    game.until(lambda: "Next game in 29\n" in game.words, within_s=2)
    game.click("Camera")
    assert not game.widget("name0").enabled


def test_a_lost_connection_is_said_and_not_recorded(hosted):
    game, guest = hosted
    start_match(game, guest)
    game.others = []
    game.until(lambda: game.scene == "Result")
    assert "connection was lost, so this match is not recorded" in game.words
    assert game.prefs.record("Player 1") == (0, 0)


def test_a_host_that_slept_is_told_why_it_lost_and_can_have_a_rematch(hosted):
    game, guest = hosted
    start_match(game, guest)
    for _ in range(150):
        game.clock.advance(0.1)
        guest.step()
    game.until(lambda: "Moth wins the match!" in game.words, within_s=2)
    assert "This computer was asleep" in game.words
    game.once_threads_allow(lambda: guest.launcher.recorder.history.tally(game.view.names)[1])
    start_match(game, guest)


@pytest.mark.parametrize("disk_works", [True, False])
def test_the_game_goes_on_while_a_photo_is_written(open_game, monkeypatch, disk_works):
    released, threads = threading.Event(), []

    def slow_disk(path, data):
        threads.append(threading.current_thread())
        released.wait(10)
        if not disk_works:
            raise OSError(28, "No space left on device")

    monkeypatch.setattr("shadowbox.files.write_atomically", slow_disk)
    game = open_game(**KEYS)
    game.into_match("Hotseat")
    game.knock_out()
    game.click("P: save photo")
    game.once_threads_allow(lambda: threads)
    assert threads != [threading.current_thread()] and "Saved" not in game.words
    released.set()
    game.once_threads_allow(lambda: ("Saved" if disk_works else "No space left") in game.words)


def test_match_point_is_called_and_the_match_is_bigger_than_a_game(open_game):
    def headline_height():
        return next(box.height for text, box in game.app.canvas.texts if " wins the " in text)

    game = open_game(count_in_seconds=0.2, **KEYS)
    game.into_match("Hotseat")
    game.run(0.3)
    game.knock_out()
    game.run(1.5)
    assert "win" in game.sounds and not {"fanfare", "roar", "match_point"} & set(game.sounds)
    assert "Landed 3 of 3" in game.words and "Dodged 0 of 3" in game.words
    for_a_game = headline_height()
    game.ready()
    assert "Match point: Player 1" in game.words and "match_point" in game.sounds
    game.run(0.3)
    game.hotseat_round("up", "down")
    game.knock_out()
    game.run(1.5)
    assert game.sounds.count("win") == 1 and {"fanfare", "roar"} <= set(game.sounds)
    assert headline_height() > 1.5 * for_a_game


def test_both_feeds_stay_live_after_a_knockout(open_game):
    game = open_game(cameras=TWO_CAMERAS, **QUICK)
    game.into_match("Hotseat")
    game.knock_out()
    for seat, box in enumerate(FEEDS):
        game.show(seat, (0, 200, 10 * seat))
        game.run()
        assert game.colour_at(box.center) == (0, 200, 10 * seat)
