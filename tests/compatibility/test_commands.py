"""Release 1's flags are still accepted, and a seed still gives the match that it gave."""

import re

import pytest

from shadowbox import cli
from tests.support.lan import LOOPBACK
from tests.support.processes import MATCH_EVENTS, Game

PLAYING = (
    f"--name A --camera keys --rules memory --wins 3 --seed 7 --bind {LOOPBACK}"
    " --autoplay --headless --fast --json"
)
COMMAND_LINES = {
    "menu": f"--bind {LOOPBACK}",
    "host": f"host --port 0 {PLAYING}",
    "join": f"join {PLAYING}",
    "join_address": f"join {LOOPBACK} {PLAYING}",
    "join_port": f"join {LOOPBACK}:47800 {PLAYING}",
    "hotseat": f"hotseat --split --name B --camera keys {PLAYING}",
    "practice": f"practice {PLAYING}",
    "detect": "detect --json --sensitivity high a.mp4 b.mp4",
    "doctor": f"doctor --camera a.mp4 --bind {LOOPBACK}",
}


def test_the_command_lines_here_have_every_documented_flag(release_1):
    documented = (release_1 / "docs" / "commands.md").read_text("utf-8")
    flag = re.compile(r"--[a-z][a-z-]*")
    used = {"--config", *flag.findall(" ".join(COMMAND_LINES.values()))}
    assert set(flag.findall(documented)) == used


@pytest.mark.parametrize("line", COMMAND_LINES.values(), ids=COMMAND_LINES)
def test_flags_are_accepted(line, tmp_path, capsys):
    # The config is read only once the flags have parsed, and this one stops the command there.
    (config := tmp_path / "config.toml").write_text("no_such_key = 1")
    assert cli.main([*line.split(), "--config", str(config)]) == 2
    assert "no_such_key" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("seed", "flags"),
    [
        (1, ""),
        (2, "--rules memory --wins 1 --name Zoë"),
        (3, "--rules classic --wins 3 --name Bot"),
    ],
)
@pytest.mark.parametrize("command", ["practice", "hotseat"])
def test_a_seed_gives_the_same_events(release_1, play, command, seed, flags):
    arguments = (command, "--headless", "--fast", "--json", "--seed", seed, *flags.split())
    with Game(*arguments, root=release_1) as old:
        expected = old.finish()
    assert {event["event"] for event in old.events} == set(MATCH_EVENTS)
    assert play(*arguments) == expected
