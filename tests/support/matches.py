from shadowbox.game.inputs import Look, Pick, Ready
from shadowbox.game.match import step, tick
from shadowbox.game.rules import Direction, FirstPointer, Phase, Rules, Timing
from shadowbox.game.state import Fighter, Match
from shadowbox.game.view import view_of


class Referee:
    """Drives the state machine in the rulebook's words. Seat 0 points first."""

    def __init__(self, timing=None, remote=False, start=True, seed=0, **rules):
        players = Fighter("A"), Fighter("B", remote=remote)
        rules = Rules(**{"first_pointer": FirstPointer.ONE} | rules)
        self.match = Match(players, rules, timing or Timing(count_in_s=0), seed)
        self.events = []
        self._looks = 0
        if start:
            self.both_ready()

    @property
    def view(self):
        return view_of(self.match)

    def give(self, seat, given):
        self.match, events = step(self.match, seat, given, self.match.now)
        self.events += events
        return events

    def wait(self, seconds):
        self.match, events = tick(self.match, self.match.now + seconds)
        self.events += events
        return events

    def both_ready(self):
        self.give(0, Ready(self.match.round))
        self.give(1, Ready(self.match.round))

    def pick(self, direction, through_cue=True):
        self.give(self.match.pointer, Pick(self.match.round, Direction(direction)))
        if through_cue and self.match.phase is Phase.CUE:
            self.wait(self.match.length_s + 1e-9)

    def look(self, direction):
        self._looks += 1
        return self.give(
            self.match.looker, Look(self.match.round, self._looks, Direction(direction))
        )

    def round(self, pick, *looks):
        self.pick(pick)
        for direction in looks:
            self.look(direction)
        if self.match.phase is Phase.REVEAL:
            self.wait(self.match.length_s + 1e-9)

    def build(self, *chain):
        for direction in chain:
            self.round(direction, *self.view.replay, direction)
