"""SDL's virtual gamepads, which go through the same hot-plug path as real ones."""

import ctypes
from pathlib import Path

import pygame
import pytest

from shadowbox.game.rules import Direction, FirstPointer, Phase

A, B, START, UP, DOWN, LEFT = 0, 1, 6, 11, 12, 13
KEYS = {"camera": "keys", "camera_two": "keys", "first_pointer": FirstPointer.ONE}


@pytest.fixture
def sdl():
    package = Path(pygame.__file__).parent
    # Where the wheels keep it on Windows, macOS and Linux.
    places = ("SDL2.dll", ".dylibs/libSDL2-2*", "../pygame_ce.libs/libSDL2-2*")
    found = [path for place in places for path in package.glob(place)]
    if not found:
        pytest.skip("needs the SDL from pygame-ce's wheel")
    library = ctypes.CDLL(str(found[0]))
    library.SDL_JoystickFromInstanceID.restype = ctypes.c_void_p
    return library


class Pad:
    def __init__(self, sdl, game):
        self._sdl, self._game = sdl, game
        game.app.pads.start()
        self.id = sdl.SDL_JoystickGetDeviceInstanceID(sdl.SDL_JoystickAttachVirtual(1, 6, 15, 0))
        self._pump()

    def press(self, *buttons):
        for button in buttons:
            for down in (1, 0):
                self._sdl.SDL_JoystickSetVirtualButton(self._handle, button, down)
                self._pump()

    def lean(self, axis, *values):
        for value in values:
            self._sdl.SDL_JoystickSetVirtualAxis(self._handle, axis, ctypes.c_int16(value))
            self._pump()

    def unplug(self):
        ids = [
            self._sdl.SDL_JoystickGetDeviceInstanceID(i) for i in range(pygame.joystick.get_count())
        ]
        self._sdl.SDL_JoystickDetachVirtual(ids.index(self.id))
        self._pump()

    @property
    def _handle(self):
        return ctypes.c_void_p(self._sdl.SDL_JoystickFromInstanceID(self.id))

    def _pump(self):
        pygame.event.pump()
        self._game.run()


def test_one_pad_works_the_menus_and_serves_whoever_is_pointing(open_game, sdl):
    game = open_game(**KEYS)
    pad = Pad(sdl, game)
    pad.press(DOWN, DOWN)
    pad.lean(1, 25000, 32000, 26000, 0)
    pad.press(A, A, A, A)
    assert (game.scene, len(game.session.humans)) == ("Match", 2)
    pad.press(LEFT)
    game.until_phase("look")
    pad.press(UP)
    assert game.view.phase is Phase.LOOK
    game.key(pygame.K_DOWN)
    game.until_phase("pick")
    pad.press(UP, START)
    assert (game.view.phase, game.scene) == (Phase.CUE, "Pause")
    pad.press(B)
    assert game.scene == "Match"


def test_two_pads_keep_their_seats_through_a_replug(open_game, sdl):
    game = open_game(**KEYS)
    first, second = Pad(sdl, game), Pad(sdl, game)
    game.into_match("Hotseat")
    first.unplug()
    first = Pad(sdl, game)
    second.press(UP)
    assert game.view.phase is Phase.PICK
    first.press(LEFT)
    game.until_phase("look")
    second.press(DOWN)
    assert (game.view.last_reveal.pick, game.view.last_reveal.look) == (
        Direction.LEFT,
        Direction.DOWN,
    )


def test_a_pad_that_sdl_has_no_layout_for(open_game):
    game = open_game(**KEYS)
    for value in ((0, -1), (0, 0)) * 4:
        game.post(pygame.JOYHATMOTION, instance_id=7, hat=0, value=value)
    for _ in range(2):
        game.post(pygame.JOYBUTTONDOWN, instance_id=7, button=0)
    assert (game.scene, game.view.names[1]) == ("Lobby", "Rusty")


def press_together(game, pads, button):
    for down in (1, 0):
        for pad in pads:
            pad._sdl.SDL_JoystickSetVirtualButton(pad._handle, button, down)
        pygame.event.pump()
        game.run()


def test_a_pad_shown_twice_presses_once_and_serves_whoever_is_pointing(open_game, sdl):
    game = open_game(**KEYS)
    twins = Pad(sdl, game), Pad(sdl, game)
    game.into_match("Hotseat")
    press_together(game, twins, START)
    assert game.scene == "Pause"
    press_together(game, twins, B)
    game.hotseat_round("up", "down")
    game.until_phase("pick")
    assert game.view.pointer == 1
    press_together(game, twins, LEFT)
    assert game.view.phase is Phase.CUE


def seats_that_press(game, *presses):
    """Each press is a list of pads. Returns the seats that the game hears from, in order."""
    heard = []
    game.app.router.handle = lambda intent: heard.append(intent.player)
    for pads in presses:
        press_together(game, pads, UP)
    return heard


def test_two_pads_shown_twice_get_a_seat_each(open_game, sdl):
    game = open_game(**KEYS)
    first, second = ([Pad(sdl, game), Pad(sdl, game)] for _ in range(2))
    assert seats_that_press(game, first, second, first, second)[2:] == [0, 1]


def test_two_real_pads_that_once_press_together_stay_two(open_game, sdl):
    game = open_game(**KEYS)
    one, two = Pad(sdl, game), Pad(sdl, game)
    seats_that_press(game, [one, two], [one])
    assert seats_that_press(game, [two], [one]) == [1, 0]
    assert sorted(seats_that_press(game, [one, two])) == [0, 1]
