from shadowbox.game.events import Signal
from shadowbox.room.history import History
from tests.support.matches import Referee


def test_each_players_account_is_of_the_latest_match():
    game, history = Referee(), History()
    for pick, look in [("up", "left"), ("up", "down"), ("up", "left"), ("right", "right")]:
        game.round(pick, look)
    for event in game.events:
        history.note(event, ("A", "B"))
    assert history.account("A") == ["Landed 0 of 2", "Dodged 1 of 2"]
    assert history.account("B") == ["Landed 1 of 2", "Dodged 2 of 2"]
    assert (history.figures["A"].run, history.figures["B"].run) == (0, 2)
    history.note(Signal.MATCH_START, ("A", "B"))
    assert history.account("A") == ["No punches"]
