"""Remakes the manual's pictures, from the real game: python -m assets.make.screenshots"""

import os
from contextlib import closing

import pygame

from shadowbox.game.crowd import CrowdPhase, Verdict
from shadowbox.game.rules import Direction
from shadowbox.play.options import LaunchOptions, Lineup, Mode
from shadowbox.room.contest import FormatName
from shadowbox.room.requests import Guess
from shadowbox.ui.window import Window
from tests.support.clock import Clock
from tests.support.shared import ROOT
from tests.support.window import Game

SIZE = (1280, 720)
NAMES = ("Red", "Blue", "Gold", "Green", "Pink", "Grey", "Teal", "Plum")


def crowd() -> None:
    options = LaunchOptions(Mode.CROWD, autoplay=True, players=6, seed=3)
    with (
        closing(Window(SIZE)) as window,
        closing(Game(window, Clock(), options=options, camera="keys")) as game,
    ):

        def two_are_hit_in_the_last_lap() -> bool:
            if game.crowd.lap < 2 or game.crowd.phase is not CrowdPhase.REVEAL:
                return False
            verdicts = list(game.crowd.reveal.verdicts.values())
            return len(verdicts) == 5 and verdicts.count(Verdict.HIT) == 2

        game.until(two_are_hit_in_the_last_lap, within_s=300)
        game.run(1.0)
        pygame.image.save(game.app.canvas.surface, ROOT / "docs" / "crowd.png")


def party() -> None:
    options = LaunchOptions(Mode.HOTSEAT, lineup=Lineup(FormatName.LEAGUE, NAMES))
    with (
        closing(Window(SIZE)) as window,
        closing(Game(window, Clock(), options=options, camera="keys", camera_two="keys")) as game,
    ):
        game.click("Start")
        game.ready()
        rounds = ("up", "left"), ("down", "right"), ("left", "up"), ("up", "up"), ("left", "left")
        for pick, look in rounds:
            game.until_phase("pick")
            guesses = pick if pick == look else "right", "down", "left", "right", "left", "down"
            for person, way in enumerate(guesses, 2):
                game.session.request(Guess(person, game.view.round, Direction(way)))
            game.hotseat_round(pick, look)
        game.run(0.4)
        pygame.image.save(game.app.canvas.surface, ROOT / "docs" / "party.png")


if __name__ == "__main__":
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    crowd()
    party()
