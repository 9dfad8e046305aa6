from dataclasses import replace

from shadowbox.play.options import LaunchOptions, Mode
from tests.support.window import KEYS, TWO_CAMERAS


def test_ready_waits_for_calibration(open_game):
    game = open_game(cameras=TWO_CAMERAS)
    game.click("Practice")
    game.run(0.2)
    game.click("continue")
    head = game.detector()
    head.poll, head.report = lambda now: None, replace(head.report, calibrated=False)
    game.click("ready0")
    game.run(1)
    assert "Hold still" in game.words and not game.view.players[0].ready
    assert game.scene == "Lobby"
    del head.poll
    game.run()
    game.click("ready0")
    game.until(lambda: game.scene == "Match")


def test_ready_can_be_undone(open_game):
    game = open_game(options=LaunchOptions(Mode.HOTSEAT), **KEYS)
    game.click("ready0")
    assert game.view.players[0].ready
    game.click("ready0")
    game.click("ready1")
    assert [player.ready for player in game.view.players] == [False, True]
    game.click("ready0")
    assert game.scene == "Match"
