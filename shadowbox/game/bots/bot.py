"""The computer player. It sees what a screen sees: the view and past reveals."""

import random

from shadowbox.game.bots.predictor import Predictor
from shadowbox.game.events import Reveal
from shadowbox.game.rules import Direction, Level, Seat
from shadowbox.game.view import View

_ROOKIE_FAVOURITE_WEIGHT = 4.0


class Bot:
    name = "Bot"

    def __init__(self, level: Level, seed: int) -> None:
        self.level = level
        self._seed = seed
        self._predictor = Predictor()

    def at_level(self, level: Level) -> "Bot":
        """Return the bot that plays on once `level` is chosen."""
        self.level = level
        return self

    def observe(self, reveal: Reveal, seat: Seat) -> None:
        pointed = reveal.pointer != seat
        theirs, ours = (reveal.pick, reveal.look) if pointed else (reveal.look, reveal.pick)
        if theirs in reveal.free:
            self._predictor.learn(pointed, reveal.free, theirs, ours)

    def move(self, view: View, seat: Seat) -> Direction:
        """Return this seat's pick, or its next look, which may be a step of the replay."""
        if view.pointer != seat and view.replayed < len(view.replay):
            return view.replay[view.replayed]
        return self.choice(view, seat)

    def choice(self, view: View, seat: Seat) -> Direction:
        """Return this round's new move. The answer stays the same throughout the round."""
        rng = self._random_for(seat, f"move {view.round}")
        options = rng.sample(view.free, len(view.free))
        if view.hot and len(view.chain) + 1 < view.hits_to_win:
            # A hit there is worth two, so in either role nobody can take advantage of a player who
            # goes there half as often as any other way.
            return rng.choices(options, [0.5 if d is view.hot else 1.0 for d in options])[0]
        if self.level is Level.ROOKIE:
            favourite = self._random_for(seat, "favourite").choice(tuple(Direction))
            weights = [_ROOKIE_FAVOURITE_WEIGHT if d is favourite else 1.0 for d in options]
            return rng.choices(options, weights)[0]
        if self.level is Level.CONTENDER:
            return options[0]
        pointing = view.pointer == seat
        odds = self._predictor.odds(not pointing, view.free)
        return (max if pointing else min)(options, key=odds.__getitem__)

    def guess(self, view: View, person: int) -> Direction:
        """Return a guess at the pick, for somebody who is waiting for their turn."""
        return self._random_for(person, f"guess {view.round}").choice(view.free)

    def thinking_s(self, view: View, seat: Seat) -> float:
        """Return a human-looking delay, which ends before any timer and hints at no move."""
        rng = self._random_for(seat, f"think {view.round} {view.phase} {view.replayed}")
        return min(rng.uniform(0.5, 1.1), view.length_s / 5)

    def _random_for(self, seat: Seat, purpose: str) -> random.Random:
        # Each decision has its own seed, so that the frame timing cannot change how a match goes.
        return random.Random(f"{self._seed} {seat} {purpose}")
