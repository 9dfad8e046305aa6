"""A program that follows the user docs of any release keeps working."""

import json
import re
from pathlib import Path

import pytest

from shadowbox import cli
from tests.support.lan import LOOPBACK
from tests.support.shared import ROOT

EVENTS = json.loads((Path(__file__).parent / "1.1.0/events.json").read_text("utf-8"))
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
    "host_league": "host --party league --phones",
    "hotseat_phones": "hotseat --party stay --phones --players 4",
    "host_watching": "host --party bracket --watch",
    "join_watching": "join --watch",
    "hotseat_party": f"hotseat --party bracket --name B --name C {PLAYING}",
    "practice": f"practice {PLAYING}",
    "detect": "detect --json --sensitivity high a.mp4 b.mp4",
    "detect_crowd": "detect --crowd --json a.mp4",
    "crowd": "crowd --players 4 --seed 7 --autoplay --headless --fast --json",
    "doctor": f"doctor --camera a.mp4 --bind {LOOPBACK}",
}


def test_the_command_lines_here_have_every_documented_flag():
    documented = (ROOT / "docs/commands.md").read_text("utf-8")
    flag = re.compile(r"(?<!git restore )--[a-z][a-z-]*")
    used = {"--config", "--version", *flag.findall(" ".join(COMMAND_LINES.values()))}
    assert {"--headless"} <= set(flag.findall(documented)) <= used


@pytest.mark.parametrize("line", COMMAND_LINES.values(), ids=COMMAND_LINES)
def test_flags_are_accepted(line, tmp_path, capsys):
    # The config is read only once the flags have parsed, and this one stops the command there.
    (config := tmp_path / "config.toml").write_text("no_such_key = 1")
    assert cli.main([*line.split(), "--config", str(config)]) == 2
    assert "no_such_key" in capsys.readouterr().err


@pytest.mark.parametrize("line", EVENTS)
def test_a_seed_gives_the_recorded_events(play, line):
    """A later release may add kinds of event, and fields."""
    fields = {event["event"]: event.keys() for event in EVENTS[line]}
    printed = [
        {field: event[field] for field in fields[event["event"]]}
        for event in play(*line.split(), "--headless", "--fast", "--json")
        if event["event"] in fields
    ]
    assert printed == EVENTS[line]


def test_the_documented_example_of_the_mock_detector_runs():
    docs = "".join(page.read_text("utf-8") for page in (ROOT / "docs").glob("*.md"))
    examples = re.findall(r"```python\n(.*?)```", docs, re.DOTALL)
    [example] = [code for code in examples if "MockDetector" in code]
    exec(example, {})
