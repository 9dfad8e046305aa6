import subprocess
import sys

import pygame

from shadowbox.play.options import LaunchOptions, Mode
from shadowbox.settings.profile import Profile
from tests.support.clock import eventually
from tests.support.shared import ROOT
from tests.support.window import KEYS, QUICK, TWO_CAMERAS, start_match


def test_a_whole_match_from_the_menu_by_mouse_and_keys(open_game, user_folder, tmp_path):
    game = open_game(cameras=TWO_CAMERAS, profile=Profile(tmp_path / "profile.json"), **QUICK)
    game.click("Hotseat")
    game.click("name0")
    game.type("Wasp")
    game.key(pygame.K_RETURN, pygame.K_RETURN)
    game.click("Games to win", share=0.1)
    game.click("ready0")
    assert game.scene == "Lobby"
    game.key(pygame.K_RETURN)
    game.hotseat_round("up", "left")
    for way in ("down", "left", "right"):
        game.hotseat_round(way, way)
    game.until(lambda: "K.O." in game.words and game.scene == "Result")
    assert "Player 2 wins the match!" in game.words
    assert not (user_folder / "pictures").exists()
    for number in (1, 2):
        game.key(pygame.K_p)
        game.once_threads_allow(lambda n=number: f"-{n}.png" in game.app.context.notice)
    assert [pygame.image.load(p).size for p in user_folder.glob("pictures/*/*")] == [
        (1920, 1080)
    ] * 2
    game.ready()
    assert (game.scene, game.view.score) == ("Match", (0, 0))
    game.key(pygame.K_ESCAPE)
    game.click("Player 2 forfeits")
    assert "Wasp wins the match!" in game.words and "1-1" in game.words
    game.click("Menu")
    assert "Wasp: 1 won, 1 lost\nPlayer 2: 1 won, 1 lost" in game.words
    game.prefs.profile.close()
    assert Profile(tmp_path / "profile.json").data["choices"]["wins"]["value"] == 1


def test_the_menu_is_drawn_before_anything_heavy_is_loaded():
    script = (
        "import sys; from shadowbox.ui import app, launch\n"
        "from shadowbox.settings.profile import Profile\n"
        "from shadowbox.settings.schema import Settings\n"
        "app.App.start_devices = lambda a: (print(a.canvas.texts, set(sys.modules)), a.quit())\n"
        "prefs = launch.Preferences(Settings(), {}, Profile(None))\n"
        "launch.run_window(launch.LaunchOptions(), prefs, sys.exit)"
    )
    out = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True)
    assert "'Hotseat'" in out
    heavy = ("numpy", "cv2", "msgspec", "shadowbox.play.launcher")
    assert [name for name in heavy if repr(name) in out] == []


def test_closing_the_window_in_mid_match_stores_a_loss(hosted):
    game, guest = hosted
    start_match(game, guest)
    game.post(pygame.QUIT)
    assert not game.app.running
    game.app.router.close()
    assert game.prefs.record("Player 1") == (0, 1)
    eventually(lambda: guest.step() or guest.prefs.record("Moth") == (1, 0))


def test_flags_with_keys_go_straight_to_the_lobby(open_game):
    assert open_game(options=LaunchOptions(Mode.HOTSEAT), **KEYS).scene == "Lobby"


def test_autoplay_plays_a_match_and_closes(open_game):
    options = LaunchOptions(Mode.PRACTICE, autoplay=True, fast=True)
    game = open_game(options=options, wins=1, **KEYS)
    game.until(lambda: not game.app.running)
    assert "wins the match!" in game.words


def test_a_port_that_is_taken_is_explained_at_the_menu(open_game, other_machine):
    taken = other_machine(Mode.HOST).launcher.hosting.port
    game = open_game(options=LaunchOptions(Mode.HOST, exact_port=True), port=taken, **KEYS)
    assert game.scene == "Menu" and str(taken) in game.words


def test_typing_a_name_survives_the_guest_leaving(hosted):
    game, guest = hosted
    game.click("Camera")
    game.click("name0")
    game.type("Wa")
    guest.launcher.leave()
    game.once_threads_allow(lambda: "Moth left." in game.words)
    game.type("sp")
    game.click("continue")
    assert game.scene == "Gathering" and "Wasp" in game.words
