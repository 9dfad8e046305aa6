"""A restless player clicks and presses at random, and nothing may raise.

SHADOWBOX_RANDOM_RUNS asks for more seeds than the one that each case gets by default.
"""

import os
import random

import pygame
import pytest

from shadowbox.game.crowd import CrowdPhase
from shadowbox.game.rules import Direction
from shadowbox.play.options import LaunchOptions, Lineup, Mode
from shadowbox.room.contest import FormatName
from tests.support.lan import free_udp_port
from tests.support.sofa import Sofa
from tests.support.window import ARROW_KEYS, QUICK, TWO_CAMERAS, WASD_KEYS

NAMES = "Ann", "Bo", "Cy"
WATCHING = Lineup(FormatName.LEAGUE, watch=True)
LAUNCHES = {
    "menu": LaunchOptions(),
    "crowd": LaunchOptions(Mode.CROWD),
    "ladder": LaunchOptions(Mode.LADDER),
    "duel with phones": LaunchOptions(Mode.HOTSEAT, phones=True),
    "league": LaunchOptions(Mode.HOTSEAT, lineup=Lineup(FormatName.LEAGUE, NAMES)),
    "bracket": LaunchOptions(Mode.HOST, lineup=Lineup(FormatName.BRACKET, NAMES)),
    "one name": LaunchOptions(Mode.HOTSEAT, lineup=Lineup(FormatName.STAY, NAMES[:1])),
    "tv": LaunchOptions(Mode.HOST, lineup=WATCHING),
    "unattended tv": LaunchOptions(Mode.HOST, lineup=WATCHING, autoplay=True),
}
KEYS = (*ARROW_KEYS.values(), *WASD_KEYS.values(), *map(ord, "\t\r\bfrm"))
WAYS = list(Direction)
# These would end most runs early, so they are chosen less often.
EXITS = "Back", "Leave", "Menu", "Quit"


def stir(sofa, rng):
    sofa.turns = {face: rng.choice(WAYS) for face in sofa.faces if rng.random() < 0.9}
    sofa.unplugged = rng.random() < 0.05
    for face in sofa.faces:
        sofa.turn(face, rng.choice(WAYS))
        sofa.change(face, in_sight=rng.random() < 0.9, x=rng.random(), y=rng.random())


def act(game, rng):
    what = rng.choices(("click", "key", "type", "turn", "wait", "escape"), (8, 6, 1, 2, 2, 1))[0]
    if what == "click" and (widgets := game.top.widgets()):
        widget = rng.choices(widgets, [0.1 if w.label in EXITS else 1 for w in widgets])[0]
        game.click(widget.box, rng.uniform(0.05, 0.95))
    elif what == "key":
        game.key(rng.choice(KEYS))
    elif what == "type" and game.scene in ("PartySetup", "AddName", "Setup"):
        game.type(rng.choice(("Di", "Ann", " ")))
    elif what == "turn":
        for detector in filter(None, (slot.detector for slot in game.launcher.slots.all)):
            stir(detector, rng) if isinstance(detector, Sofa) else detector.turn(rng.choice(WAYS))
    elif what == "wait":
        game.run(0.5)
    elif what == "escape":
        game.key(pygame.K_ESCAPE)


def fidget(game, rng):
    for _ in range(250):
        act(game, rng)
        assert game.words, f"the {game.scene} scene is blank"


@pytest.fixture(params=range(int(os.environ.get("SHADOWBOX_RANDOM_RUNS", "1"))))
def rng(request, monkeypatch):
    # The game must not look up an address that was typed at random, nor open a file manager.
    monkeypatch.setattr("shadowbox.ui.scenes.menu.join.JoinScene._connect", lambda *_: None)
    monkeypatch.setattr("shadowbox.ui.saving.folder_opener._run_system_opener", lambda _: None)
    return random.Random(request.node.name)


@pytest.mark.parametrize("launch", LAUNCHES)
def test_no_input_breaks_a_game_at_one_computer(open_game, launch, rng):
    pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=(9, 9)))  # It is there at the launch.
    options = LAUNCHES[launch]
    # An unattended game ends with an error, on purpose, when a player has no camera.
    cameras = TWO_CAMERAS if options.autoplay else TWO_CAMERAS[: rng.randrange(3)]
    ports = {"discovery_port": free_udp_port(), "phone_port": 0}
    short = {"pick_seconds": 2, "look_seconds": 2, "wins": 1} | QUICK
    fidget(open_game(cameras=cameras, options=options, **ports | short), rng)


def test_no_input_breaks_a_crowd_from_joining_to_the_podium(open_game, rng):
    options = LaunchOptions(Mode.CROWD, fast=True)
    game = open_game(cameras=TWO_CAMERAS, options=options, people=7, crowd_after_seconds=0.1)
    keys = (*KEYS, pygame.K_p, pygame.K_ESCAPE)
    while game.crowd.phase is not CrowdPhase.OVER:
        stir(game.detector(), rng)
        game.run(0.3)
        if game.crowd.phase is CrowdPhase.GATHERING:
            game.key(pygame.K_RETURN)
        elif game.crowd.phase is not CrowdPhase.OVER:
            game.key(rng.choice(keys))
        if game.scene == "Question":
            game.key(pygame.K_ESCAPE)
        assert game.words
    fidget(game, rng)


@pytest.mark.parametrize("side", ["hosted", "joined"])
def test_no_input_breaks_a_duel_whose_other_player_is_restless_too(request, side, rng):
    def play_along():
        if session := other.launcher.session:
            for seat in session.humans:
                session.ready(seat)
                session.press(seat, rng.choice(list(Direction)))
            if rng.random() < 0.003:
                other.launcher.leave()

    game, other = request.getfixturevalue(side)
    game.others.append(play_along)
    fidget(game, rng)
