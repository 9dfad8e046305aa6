"""One of every message.

protocol-2.json holds these as version 2.0.0 put them on the wire. Add to it, and never change it.
"""

import json
from pathlib import Path

from shadowbox.game.events import GameOver, Guesses, MatchOver, Reveal, Signal
from shadowbox.game.inputs import Forfeit, Look, Pick, Ready, Status, Unready
from shadowbox.game.rules import (
    Control,
    Direction,
    FirstPointer,
    Head,
    Phase,
    Reason,
    Rules,
    RuleSet,
    Stall,
)
from shadowbox.game.view import PlayerView, View
from shadowbox.net.wire import messages as m
from shadowbox.room.contest import Bout, Contest, FormatName, Progression, Standing
from shadowbox.room.players import Person, Presence, Roster, Spectator
from shadowbox.room.requests import AddPerson, Back, Guess, SitOut

TOKEN = bytes(range(16))
UP, DOWN, LEFT, RIGHT = Direction
REVEAL = Reveal(0, UP, UP, (UP, DOWN), (RIGHT, LEFT, UP))
GAME_OVER, MATCH_OVER = GameOver(0, Reason.CHAIN), MatchOver(0, Reason.SCORE, (2, 1))
VIEW = View(
    players=(
        PlayerView("A", Control.HEAD, Head.CENTRED, True, False, 2, 10.0),
        PlayerView("B", Control.KEYS, Head.NO_CAMERA, True, False, 1, 7.5, Stall.NETWORK),
    ),
    rules=Rules(RuleSet.MEMORY, 2, FirstPointer.RANDOM, False),
    phase=Phase.REVEAL,
    round=41,
    pointer=0,
    chain=REVEAL.chain,
    replayed=2,
    remaining_s=1.25,
    length_s=1.4,
    paused=False,
    last_reveal=REVEAL,
    game_over=GAME_OVER,
    match_over=MATCH_OVER,
)
SIGNALS = tuple(
    map(
        Signal,
        ("match_start", "round_start", "picked", "go", "nothing", "replay_step", "replay_restart"),
    )
)
ROOM = Roster(
    (Person(0, "A", 0), Person(2, "C", 1, presence=Presence.LEFT), Person(3, "B", 2)),
    (0, 3),
    (Spectator(4, "TV"),),
    Contest(
        FormatName.BRACKET,
        Progression.PLAYING,
        order=(0, 3),
        bouts=(Bout(0, None, 0, 0), Bout(3, 2, 0, 3), Bout(0, 3, 1)),
        standings=(Standing(3, 1, 1, 1, 7, 12),),
    ),
)
SAMPLES = {
    "hello": m.Hello("B", 2, "2.0.0", ("C", "D"), commitment=TOKEN * 2),
    "waiting": m.Waiting(TOKEN),
    "nonce": m.Nonce(TOKEN),
    "welcome": m.Welcome(1, "00ff", TOKEN),
    "refuse": m.Refuse("full", 2, "2.0.0"),
    "rejoin": m.Rejoin(2, TOKEN * 2, 17, 2, "2.0.0"),
    "ping": m.Ping(),
    "state": m.State(VIEW, (*SIGNALS, REVEAL, GAME_OVER, MATCH_OVER), number=18),
    "state with guesses": m.State(VIEW, (REVEAL, Guesses((2,), (4, 5)), Signal.OVERTIME)),
    "state with people": m.State(VIEW, (MatchOver(1, Reason.DISCONNECT, (0, 0), False),), ROOM),
    "ready": m.Act(0, Ready(0)),
    "unready": m.Act(0, Unready(0)),
    "pick": m.Act(0, Pick(41, LEFT)),
    "act": m.Act(1, Look(41, 3, DOWN)),
    "forfeit": m.Act(1, Forfeit(41)),
    "status": m.Act(1, Status(Control.HEAD, Head.NO_FACE)),
    "guess": Guess(3, 41, UP),
    "back": Back(3, 41, 1),
    "sit out": SitOut(3),
    "add person": AddPerson("D", 1),
    "rename": m.Rename(3, "C"),
    "concede": m.Concede(),
    "goodbye": m.Goodbye(will_resume=True),
    "video_hello": m.VideoHello(TOKEN),
    "picture": m.Picture(9, b"\xff\xd8\xff\xd9", 3),
    "ack": m.Ack(9),
    "query": m.Query(2),
    "offer": m.Offer("00ff", "A", 47800, "classic", 2, False, 2, "2.0.0"),
}
VERSION_1, VERSION_2 = (
    json.loads((Path(__file__).parents[1] / f"protocol-{number}.json").read_text())
    for number in (1, 2)
)
