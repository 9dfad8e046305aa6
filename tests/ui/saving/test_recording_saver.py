import pygame
import pytest

from shadowbox.vision.recording import load
from tests.support.faces import Sitter
from tests.support.window import TWO_CAMERAS
from tests.vision.test_recording import RecordedReader


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_documents_path", lambda: tmp_path)
    return tmp_path / "Shadowbox"


@pytest.fixture
def game(open_game, folder):
    game = open_game(cameras=TWO_CAMERAS, name="Moth")
    game.into_match("Hotseat")
    for index, way in enumerate(("left", "up")):
        sitter = Sitter(reader=RecordedReader())
        sitter.turn(way)
        game.detector(index).recording = sitter.reader.recording
    return game


def test_f8_saves_each_player_and_no_name(game, folder):
    game.run(0.2)
    assert not folder.exists()
    game.key(pygame.K_F8)
    notice = game.once_threads_allow(lambda: game.app.context.notice)
    paths = sorted(folder.iterdir())
    assert [[f.read for f in load(path) if f.read] for path in paths] == [["left"], ["up"]]
    assert str(paths[0]) in notice and paths[1].name in notice
    assert "Moth" not in paths[0].read_text()


def test_a_folder_that_cannot_be_written_is_named(game, folder):
    folder.write_text("in the way")
    game.key(pygame.K_F8)
    assert f"Cannot save the recording in {folder}" in game.once_threads_allow(
        lambda: game.app.context.notice
    )


def test_there_is_nothing_to_save_without_a_camera(open_game, folder):
    game = open_game()
    game.key(pygame.K_F8)
    assert "Nothing to save" in game.words and not folder.exists()
