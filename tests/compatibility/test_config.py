"""Release 1's own config.toml, saved in every way that release 1 could read."""

import pytest

from tests.support.processes import Game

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


@pytest.mark.parametrize("save", SAVES.values(), ids=SAVES)
def test_the_config_gives_the_same_match(release_1, play, tmp_path, save):
    text = (release_1 / "config.toml").read_text("utf-8")
    text = text.replace('name = "Player 1"', f'name = "{NAME}"').replace("wins = 2", "wins = 1")
    (config := tmp_path / "config.toml").write_bytes(save(text))
    with Game(*PRACTICE, "--config", config, root=release_1) as old:
        expected = old.finish()
    score = expected[-1]["score"]
    assert (set(score), sum(score.values())) == ({NAME, "Bot"}, 1)
    assert play(*PRACTICE, "--config", config) == expected
