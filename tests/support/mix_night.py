"""A whole party of bots through the pure room, on injected time and at a person's pace."""

from dataclasses import dataclass, field

from shadowbox.game.bots.bot import Bot
from shadowbox.game.events import GameOver, Reveal, Signal
from shadowbox.game.inputs import Look, Pick, Ready
from shadowbox.game.rules import SEATS, Level, Pace, Phase, Rules, RuleSet
from shadowbox.game.view import view_of
from shadowbox.room import attendance, transitions
from shadowbox.room.contest import FormatName, Progression
from shadowbox.room.formats.table import FORMATS, new_contest
from shadowbox.room.state import MatchSettings, Room

MOVE_S, CALL_S = 1.2, 15.0  # A pick or a look takes this long, and so does getting a pair ready.


@dataclass
class Bout:
    names: tuple
    rules: Rules
    final: bool
    reveals: list = field(default_factory=list)
    pick_timers: list = field(default_factory=list)
    replayed: int = 0
    games: int = 0


def play_night(size, seed, rule_set, kind=FormatName.LEAGUE):
    """Return the bouts, and how many seconds they all took."""
    rules = FORMATS[kind].rules(Rules(rule_set), 1)
    room = Room.open(MatchSettings(rules, seed=seed), new_contest(kind))
    for name in "ABCDEFGH"[:size]:
        room = attendance.arrive(room, 0, name)
    room = transitions.start_contest(room, new_contest(kind))
    bot, bouts = Bot(Level.CONTENDER, seed), []
    while room.contest.progression is Progression.PLAYING:
        final, (room, events) = room.roster.at_the_final, next_step(room, bot)
        for event in events:
            if event is Signal.MATCH_START:
                bouts.append(Bout(view_of(room.match).names, room.match.rules, final))
            elif isinstance(event, Reveal):
                bouts[-1].reveals.append(event)
            elif event is Signal.ROUND_START:
                bouts[-1].pick_timers.append(room.match.length_s)
            bouts[-1].replayed += event is Signal.REPLAY_STEP
            bouts[-1].games += isinstance(event, GameOver)
    return bouts, room.match.now


def next_step(room, bot):
    match = room.match
    if match.phase in (Phase.LOBBY, Phase.BETWEEN):
        room, _ = transitions.tick(room, match.now + (CALL_S if match.phase is Phase.LOBBY else 5))
        room, _ = transitions.act(room, 0, SEATS[0], Ready(match.round))
        return transitions.act(room, 0, SEATS[1], Ready(match.round))
    if match.phase not in (Phase.PICK, Phase.LOOK):
        wait_s = match.timing.result_s if match.phase is Phase.OVER else match.length_s
        return transitions.tick(room, match.now + max(wait_s - match.elapsed_s, 0.1) + 1e-6)
    room, _ = transitions.tick(room, match.now + match.count_in_s + MOVE_S)
    view = view_of(room.match)
    if match.phase is Phase.PICK:
        return transitions.act(
            room, 0, view.pointer, Pick(view.round, bot.move(view, view.pointer))
        )
    look = Look(view.round, match.last_look_index + 1, bot.move(view, view.looker))
    return transitions.act(room, 0, view.looker, look)


def check_mix(bouts):
    fought, latest = set(), None
    for bout in bouts:
        twist, someone_is_new = bout.rules.twist, not fought >= set(bout.names)
        assert (twist is None) == (bout.final or someone_is_new)
        assert twist is None or twist != latest
        assert bout.games in ((2, 3) if bout.final else (1,))
        assert (bout.pick_timers[-1] < 8) == (twist == "blitz")
        assert (bout.rules.pace is Pace.BLITZ) == (twist == "blitz")
        assert (bout.rules.rule_set is RuleSet.MEMORY) == (twist == "memory")
        check_hits(bout, twist)
        fought, latest = fought | set(bout.names), twist or latest


def check_hits(bout, twist):
    hits = to_replay = 0
    for reveal in bout.reveals:
        assert (reveal.hot in reveal.free) == (twist == "hot_corner")
        assert twist != "sudden_death" or reveal.knockout == reveal.hit
        to_replay += hits * (twist == "memory")
        hits = hits + 1 + (reveal.pick is reveal.hot) if reveal.hit else 0
        assert reveal.knockout == (hits >= reveal.hits_to_win)
        hits *= not reveal.knockout
    assert bout.replayed == to_replay
