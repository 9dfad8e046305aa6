"""The computer player. It sees what a screen sees: the view and past reveals."""

import random

from shadowbox.game.bots.predictor import Predictor
from shadowbox.game.events import Reveal
from shadowbox.game.rules import Direction, Level, Seat
from shadowbox.game.view import View

_ROOKIE_FAVOURITE_WEIGHT = 4.0


class Bot:
    def __init__(self, level: Level, seed: int) -> None:
        self.level = level
        self._seed = seed
        self._opponent = Predictor()

    def observe(self, reveal: Reveal, seat: Seat) -> None:
        pointed = reveal.pointer != seat
        theirs, ours = (reveal.pick, reveal.look) if pointed else (reveal.look, reveal.pick)
        if theirs in reveal.free:
            self._opponent.learn(pointed, reveal.free, theirs, ours)

    def move(self, view: View, seat: Seat) -> Direction:
        """The pick or the next look, whichever is this seat's to make."""
        if view.pointer != seat and view.replayed < len(view.replay):
            return view.replay[view.replayed]
        return self.choice(view, seat)

    def choice(self, view: View, seat: Seat) -> Direction:
        """This round's new move. It is the same from the moment that the round starts."""
        chance = self._chance(seat, f"move {view.round}")
        options = chance.sample(view.free, len(view.free))
        if self.level is Level.ROOKIE:
            favourite = self._chance(seat, "favourite").choice(tuple(Direction))
            weights = [_ROOKIE_FAVOURITE_WEIGHT if d is favourite else 1.0 for d in options]
            return chance.choices(options, weights)[0]
        if self.level is Level.CONTENDER:
            return options[0]
        pointing = view.pointer == seat
        odds = self._opponent.odds(not pointing, view.free)
        return (max if pointing else min)(options, key=odds.__getitem__)

    def thinking_s(self, view: View, seat: Seat) -> float:
        """A human-looking delay that says nothing about the move and beats any timer."""
        chance = self._chance(seat, f"think {view.round} {view.phase} {view.replayed}")
        return min(chance.uniform(0.5, 1.1), view.length_s / 5)

    def _chance(self, seat: Seat, purpose: str) -> random.Random:
        # Seeded afresh for each decision, so a match repeats whatever the frame timing.
        return random.Random(f"{self._seed} {seat} {purpose}")
