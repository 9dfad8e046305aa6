"""Each earlier release's flags are still accepted, and a seed still gives the same match."""

import re

import pytest

from shadowbox import cli
from tests.compatibility.events import assert_same_play
from tests.compatibility.releases import having
from tests.support.lan import LOOPBACK
from tests.support.processes import Game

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
    "host_party": f"host --party stay --party-wins 2 --players 4 {PLAYING}",
    "host_watching": "host --party bracket --watch",
    "join_watching": "join --watch",
    "hotseat_party": f"hotseat --party bracket --name B --name C {PLAYING}",
    "practice": f"practice {PLAYING}",
    "detect": "detect --json --sensitivity high a.mp4 b.mp4",
    "doctor": f"doctor --camera a.mp4 --bind {LOOPBACK}",
}


@pytest.mark.slow
def test_the_command_lines_here_have_every_documented_flag(old):
    documented = old.read("docs/commands.md")
    flag = re.compile(r"--[a-z][a-z-]*")
    used = {"--config", *flag.findall(" ".join(COMMAND_LINES.values()))}
    assert {"--headless"} <= set(flag.findall(documented)) <= used


@pytest.mark.parametrize("line", COMMAND_LINES.values(), ids=COMMAND_LINES)
def test_flags_are_accepted(line, tmp_path, capsys):
    # The config is read only once the flags have parsed, and this one stops the command there.
    (config := tmp_path / "config.toml").write_text("no_such_key = 1")
    assert cli.main([*line.split(), "--config", str(config)]) == 2
    assert "no_such_key" in capsys.readouterr().err


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seed", "flags"),
    [
        (1, ""),
        (2, "--rules memory --wins 1 --name Zoë"),
        (3, "--rules classic --wins 3 --name Bot"),
    ],
)
@pytest.mark.parametrize("command", ["practice", "hotseat"])
def test_a_seed_gives_the_same_events(old, play, command, seed, flags):
    arguments = (command, "--headless", "--fast", "--json", "--seed", seed, *flags.split())
    with Game(*arguments, root=old.root) as game:
        game.finish()
    assert_same_play(game.events, play(*arguments))


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["stay", "bracket"])
@pytest.mark.parametrize("release", having("party"))
def test_a_seed_gives_the_same_party(old, play, kind):
    names = [word for name in "ABCDE" for word in ("--name", name)]
    arguments = ("hotseat", "--party", kind, *names, "--headless", "--fast", "--json", "--seed", 4)
    with Game(*arguments, root=old.root) as game:
        game.finish("party_over")
    assert_same_play(game.events, play(*arguments))
