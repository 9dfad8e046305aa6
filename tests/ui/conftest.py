from contextlib import ExitStack, closing
from functools import cache

import pygame
import pytest

from shadowbox.net.address import Address
from shadowbox.play.options import LaunchOptions, Mode
from shadowbox.ui.draw.canvas import load_art
from shadowbox.ui.window import Window
from tests.support.canvas import WINDOW_SIZE
from tests.support.lan import LOOPBACK, free_udp_port
from tests.support.window import KEYS, Game, OtherMachine

load_art_once = cache(load_art)


@pytest.fixture
def window(monkeypatch):
    for module in ("shadowbox.ui.draw.canvas", "shadowbox.ui.window"):
        monkeypatch.setattr(f"{module}.load_art", load_art_once)
    with closing(Window(WINDOW_SIZE)) as window:
        pygame.event.clear()
        yield window


@pytest.fixture
def open_game(window, clock):
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(closing(Game(window, clock, **options)))


@pytest.fixture
def other_machine(clock):
    """The machine is updated with each of `game`'s frames. A guest has already asked to join."""

    def make(mode, game=None, **settings):
        address = Address(LOOPBACK, game.launcher.hosting.port) if mode is Mode.JOIN else None
        other = stack.enter_context(closing(OtherMachine(clock, mode, address, **settings)))
        if game:
            game.others.append(other.step)
        if address:
            game.once_threads_allow(lambda: game.launcher.hosting.requests)
        return other

    with ExitStack() as stack:
        yield make


@pytest.fixture
def hosting(open_game):
    options = LaunchOptions(Mode.HOST)
    return open_game(options=options, discovery_port=free_udp_port(), pick_seconds=3, **KEYS)


@pytest.fixture
def hosted(hosting, other_machine, clock):
    """Returns the hosting window and its guest, both in the lobby."""
    guest = other_machine(Mode.JOIN, hosting)
    hosting.launcher.hosting.accept(hosting.launcher.hosting.requests[0], clock())
    hosting.once_threads_allow(lambda: guest.launcher.session)
    return hosting, guest


@pytest.fixture
def joined(open_game, other_machine):
    """Returns the guest's window and its host, both in the lobby."""
    host = other_machine(Mode.HOST)
    options = LaunchOptions(Mode.JOIN, Address(LOOPBACK, host.launcher.hosting.port))
    game = open_game(options=options, discovery_port=free_udp_port(), **KEYS)
    game.others.append(host.step)
    host.admit(game)
    return game, host
