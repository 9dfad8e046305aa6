from contextlib import ExitStack, closing

import pygame
import pytest

from shadowbox.net.address import Address
from shadowbox.play.options import LaunchOptions, Mode
from shadowbox.ui.window import Window
from tests.support.lan import LOOPBACK, free_udp_port
from tests.support.window import KEYS, Game, OtherMachine


@pytest.fixture
def window():
    with closing(Window((1280, 720))) as window:
        pygame.event.clear()
        yield window


@pytest.fixture
def open_game(window, clock):
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(closing(Game(window, clock, **options)))


@pytest.fixture
def other_machine(clock):
    """It moves on with `game`'s frames. A guest has asked to join by the time it is returned."""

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
    """The window as host, and its guest, in the lobby."""
    guest = other_machine(Mode.JOIN, hosting)
    hosting.launcher.hosting.accept(hosting.launcher.hosting.requests[0], clock())
    hosting.once_threads_allow(lambda: guest.launcher.session)
    return hosting, guest


@pytest.fixture
def joined(open_game, other_machine):
    """The window as guest, and its host, in the lobby."""
    host = other_machine(Mode.HOST)
    options = LaunchOptions(Mode.JOIN, Address(LOOPBACK, host.launcher.hosting.port))
    game = open_game(options=options, discovery_port=free_udp_port(), **KEYS)
    game.others.append(host.step)
    host.admit(game)
    return game, host
