"""Each earlier release's own config.toml opens whole, however an editor saved it."""

import json
import tomllib

import pytest

from shadowbox.settings.config_file import load_settings
from tests.compatibility.events import assert_same_play
from tests.support.processes import Game

pytestmark = pytest.mark.slow

NAME = "Zoë 李🥊"
PRACTICE = ("practice", "--headless", "--fast", "--json", "--seed", 1)
WIDE = ("utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
SAVES = {
    "utf-8": lambda text: text.encode(),
    "utf-8-sig": lambda text: text.encode("utf-8-sig"),
    **{f"{name}-bom": lambda text, name=name: f"\ufeff{text}".encode(name) for name in WIDE},
    "utf-16-le": lambda text: text.encode("utf-16-le"),
    "utf-16-be": lambda text: text.encode("utf-16-be"),
    "cp1252-comment": lambda text: "# café, 5 €\n".encode("cp1252") + text.encode(),
    "ctrl-z": lambda text: f"{text}\x1a".encode(),
    "trailing-nuls": lambda text: f"{text}\0\0\0".encode(),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "cr-crlf": lambda text: text.replace("\n", "\r\r\n").encode(),
    "utf-16-crlf-ctrl-z": lambda text: f"{text}\x1a".replace("\n", "\r\n").encode("utf-16"),
}
# Every key that a pinned release has, with a value that is not its default.
EDITED = tomllib.loads("""
name = "Ana"
name_two = "Bo"
camera = "USB Camera"
camera_two = "keys"
sensitivity = "high"
walkthrough = false
rules = "memory"
wins = 4
first_pointer = "two"
allow_repeats = true
show_chain = true
pace = "blitz"
bot_level = "champion"
party_wins = 5
party_games = 2
count_in_seconds = 1.5
pick_seconds = 7.5
cue_seconds = 0.75
cue_wait_seconds = 2.5
centred_seconds = 0.35
look_seconds = 4.5
replay_seconds = 3.5
quick_reveal_seconds = 0.9
reveal_seconds = 1.8
network_allowance_seconds = 0.3
volume = 35
music_volume = 45
mute = true
effects = false
fullscreen = true
port = 47900
discovery_port = 47901
bind = "127.0.0.1"
encrypted_only = true
camera_backend = "v4l2"
model = "face.task"
""")


@pytest.mark.parametrize("save", SAVES.values(), ids=SAVES)
def test_the_config_gives_the_same_match(old, play, tmp_path, save):
    text = old.read("config.toml")
    text = text.replace('name = "Player 1"', f'name = "{NAME}"').replace("wins = 2", "wins = 1")
    (config := tmp_path / "config.toml").write_bytes(save(text))
    with Game(*PRACTICE, "--config", config, root=old.root) as game:
        score = game.finish()[-1]["score"]
    assert (set(score), sum(score.values())) == ({NAME, "Bot"}, 1)
    assert_same_play(game.events, play(*PRACTICE, "--config", config))


def test_every_key_still_takes_effect(old, tmp_path):
    defaults = tomllib.loads(old.read("config.toml"))
    edited = {key: EDITED[key] for key in defaults}
    assert all(edited[key] != defaults[key] for key in defaults)
    lines = [f"{key} = {json.dumps(value)}" for key, value in edited.items()]
    (config := tmp_path / "config.toml").write_text("\n".join(lines))
    settings = load_settings(config)
    edited["model"] = str(tmp_path / "face.task")  # A path is relative to the config file.
    assert {key: getattr(settings, key) for key in edited} == edited
