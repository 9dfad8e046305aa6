"""One of every message. protocol-1.json holds RELEASE_1 as that release put them on the wire."""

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
from shadowbox.net.wire.named_roster import (
    NamedParty,
    NamedRoster,
    NamedStanding,
    PartyKind,
    Player,
)
from shadowbox.room.contest import Bout, Contest, FormatName, Progression, Standing
from shadowbox.room.players import Person, Presence, Roster, Spectator
from shadowbox.room.requests import AddPerson, Back, Guess, SitOut

TOKEN = bytes(range(16))
ABLE = ("video", "resume")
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
RELEASE_1 = {
    "hello": m.Hello("B", 1, "1.0.0", ABLE),
    "waiting": m.Waiting(),
    "welcome": m.Welcome(TOKEN, 1, "1.0.0", ABLE),
    "refuse": m.Refuse("full", 1, "1.0.0"),
    "ping": m.Ping(),
    "state": m.State(VIEW, (*SIGNALS, REVEAL, GAME_OVER, MATCH_OVER)),
    "ready": Ready(0),
    "pick": Pick(41, LEFT),
    "look": Look(41, 3, DOWN),
    "forfeit": Forfeit(41),
    "status": Status(Control.HEAD, Head.NO_FACE),
    "resume": m.Resume(TOKEN, 1, 120),
    "resumed": m.Resumed(17),
    "video_hello": m.VideoHello(TOKEN),
    "picture": m.Picture(9, b"\xff\xd8\xff\xd9"),
    "ack": m.Ack(9),
    "query": m.Query(1),
    "offer": m.Offer("00ff", "A", 47800, "classic", 2, False, 1, "1.0.0"),
}
ROSTER = NamedRoster((Player(0, "A", 0, Control.HEAD), Player(3, "B", 2)), (0, 3))
PARTY = NamedParty(
    PartyKind.BRACKET,
    started=True,
    order=("A", "B"),
    columns=(("A", "", "B", "C"), ("A", "B"), (None,)),
    standings=(NamedStanding("B", 1, 1, 1, 7, 12),),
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
SAMPLES = RELEASE_1 | {
    "guess": Guess(3, 41, UP),
    "back": Back(3, 41, 1),
    "sit out": SitOut(3),
    "add person": AddPerson("D", 1),
    "rejoin": m.Rejoin(2, TOKEN * 2, ABLE),
    "missed result": m.MissedResult(7, ("A", "B"), (None, 0), MATCH_OVER),
    "state with guesses": m.State(VIEW, (REVEAL, Guesses((2,), (4, 5)), Signal.OVERTIME)),
    "state with people": m.State(VIEW, (), room=ROOM),
    "hello for several": m.Hello("B", others=("C", "D"), commitment=TOKEN * 2),
    "waiting with nonce": m.Waiting(TOKEN),
    "nonce": m.Nonce(TOKEN),
    "picture of a player": m.Picture(9, b"\xff\xd8\xff\xd9", 3),
    "state with party": m.State(
        VIEW, (), NamedRoster(ROSTER.players, ROSTER.ring, (Spectator(4, "TV"),), PARTY)
    ),
    "state with roster": m.State(VIEW, (MatchOver(1, Reason.DISCONNECT, (0, 0), False),), ROSTER),
    "act": m.Act(1, Look(41, 3, DOWN)),
    "unready": m.Act(0, Unready(0)),
    "rename": m.Rename(3, "C"),
    "goodbye": m.Goodbye(after_silence=True),
}
