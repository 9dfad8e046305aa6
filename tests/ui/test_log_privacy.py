"""A whole LAN match, with both ends writing to one log."""

import base64
import logging
import re
import secrets

import pytest

from shadowbox import log
from shadowbox.game.rules import Direction, Phase
from shadowbox.play.options import LaunchOptions, Mode
from tests.support.clock import eventually
from tests.support.lan import free_udp_port
from tests.support.window import QUICK, TWO_CAMERAS, start_match

# Each round is a pick and a look. The guest dodges, and then knocks the host out.
ROUNDS = (("up", "down"), ("down", "down"), ("left", "left"), ("right", "right"))
BINARY_DATA = re.compile(r"\bb['\"]|\\x[0-9a-f]{2}|array\(|\[\[|JFIF|[A-Za-z0-9+]{40}")


@pytest.fixture
def made_secrets(monkeypatch):
    made, token_bytes = [], secrets.token_bytes

    def recording_token_bytes(size=None):
        made.append(token_bytes(size))
        return made[-1]

    monkeypatch.setattr(secrets, "token_bytes", recording_token_bytes)
    return made


@pytest.fixture
def read_log():
    """`read_log()` returns the file's text, once everything logged so far is in it."""
    path, marks = log.default_path(), iter(range(1000))

    def read():
        logging.getLogger("shadowbox.test").info(mark := f"Mark {next(marks)}.")
        return eventually(
            lambda: path.exists() and mark in (text := path.read_text("utf-8")) and text
        )

    with log.logging_to(path):
        yield read


@pytest.fixture
def hosting(read_log, made_secrets, open_game):
    """This replaces the shared fixture, so that the host has a camera and is logged throughout."""
    options = LaunchOptions(Mode.HOST)
    game = open_game(
        options=options, cameras=TWO_CAMERAS, discovery_port=free_udp_port(), wins=1, **QUICK
    )
    game.run(0.2)
    game.click("continue")
    return game


def test_it_holds_no_pick_before_its_reveal_no_secret_and_no_picture(
    hosted, read_log, made_secrets
):
    game, guest = hosted
    sessions = game.session, guest.launcher.session
    game.show(0, (200, 30, 30))
    start_match(game, guest)
    for pick, look in ROUNDS:
        game.until(lambda: all(session.view.phase is Phase.PICK for session in sessions))
        pointer, before = game.view.pointer, len(read_log())
        sessions[pointer].press(pointer, Direction(pick))
        game.until(lambda: all(session.view.phase is Phase.LOOK for session in sessions))
        game.run(0.2)
        assert not re.search(rf"\b{pick}\b", read_log()[before:], re.IGNORECASE)
        if pointer == 0:
            sessions[1].press(1, Direction(look))
        else:
            game.detector(0).turn(look)
        game.until(lambda: game.view.phase is not Phase.LOOK)
    game.until(lambda: game.scene == "Result")
    game.until(lambda: sessions[1].picture(0) is not None)

    text = read_log()
    assert "Reading a player from Built-in" in text
    assert not BINARY_DATA.search(text)
    (check_code,) = game.session.check_codes.values()
    assert not re.search(rf"\b{check_code}\b", re.sub(r"(?m)^.*?\]", "", text))
    # The shorter random values are public, such as the id that a host announces.
    private = [secret for secret in made_secrets if len(secret) >= 16]
    assert len(private) >= 4  # They are the key's password, two nonces and the guest's token.
    for secret in private:
        assert secret.hex() not in text and base64.b64encode(secret).decode() not in text
