import json
import subprocess
import sys
from pathlib import Path

import pytest

from shadowbox import cli
from tests.support.lan import LOOPBACK, free_udp_port
from tests.support.processes import Game
from tests.support.shared import ROOT


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        ("dance", 2, "invalid choice"),
        ("practice --wins 100", 2, "from 1 to 99"),
        ("practice --rules chess", 2, '"classic", "memory" or "mix"'),
        ("practice --name A --name B", 2, "practice takes it once"),
        ("host --party pool", 2, "invalid choice"),
        ("host --party stay --players 9", 2, "3 to 8 players"),
        ("host --party stay --party-wins 0", 2, "from 1 to"),
        ("hotseat --party stay --name A --name B", 2, "3 to 8 players"),
        ("join --watch --camera 0", 2, "no player"),
        ("hotseat --split", 2, "one --camera"),
        ("host --config gone.toml", 2, "gone.toml"),
        ("host --headless --bind 203.0.113.9", 2, "not this machine's"),
        ("join 1.2.3 --headless", 2, "not four numbers"),
        ("practice --headless --camera gone.mp4", 1, "Cannot read the video gone.mp4"),
        ("practice --headless --camera no-such-\x1b[2Jcamera", 2, "is not allowed"),
        ("practice --headless --camera no-such-camera", 1, "No camera or video file"),
        ("detect gone.mp4", 1, "gone.mp4"),
        ("detect keys", 2, "not keys"),
    ],
)
def test_an_expected_failure_is_one_plain_line(capsys, arguments, code, words):
    assert cli.main(arguments.split()) == code
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert words in err and "\x1b" not in err


def test_json_events_have_their_documented_shape_and_a_seed_repeats(capsys, user_folder):
    def play(seed):
        assert (
            cli.main(f"hotseat --headless --fast --json --name A --name A --seed {seed}".split())
            == 0
        )
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    events = play(1)
    assert events == play(1) != play(2)
    *_, reveal, game_over, match_over = events
    assert reveal.keys() == {"event", "pointer", "looker", "pick", "look", "chain"}
    assert game_over == {"event": "game_over", "winner": reveal["pointer"], "reason": "chain"}
    assert (match_over["reason"], set(match_over["score"])) == ("score", {"A", "A (2)"})
    assert match_over["score"][match_over["winner"]] == 2
    assert not user_folder.exists()


@pytest.mark.parametrize(("party", "wins"), [("bracket", 2), ("stay --party-wins 2", 2)])
def test_a_party_on_one_machine_ends_with_its_champion(capsys, party, wins):
    names = "--name A --name B --name C --name D"
    assert (
        cli.main(f"hotseat --headless --fast --json --seed 1 {names} --party {party}".split()) == 0
    )
    events = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert events[0].keys() == {"event", "players", "twist"}
    assert (events[0]["event"], events[0]["twist"]) == ("match_start", None)
    winners = [event["winner"] for event in events if event["event"] == "match_over"]
    tally = {name: winners.count(name) for name in "ABCD"}
    champion, points = max(tally, key=tally.get), dict.fromkeys(tally, 0)
    ending = {"event": "party_over", "champion": champion, "wins": tally, "guess_points": points}
    assert (events[-1], tally[champion]) == (ending, wins)


def test_a_flag_beats_the_config(capsys, tmp_path):
    (config := tmp_path / "c.toml").write_text('wins = 9\nname = "Configured"')
    cli.main(["practice", "--headless", "--fast", "--config", str(config), "--wins", "1"])
    out = capsys.readouterr().out
    assert "Configured" in out and "wins the match 1-0" in out


def test_autoplay_in_a_window_plays_one_match_and_leaves_the_profile_alone(capsys, user_folder):
    assert (
        cli.main(["practice", "--autoplay", "--fast", "--wins", "1", "--seed", "2", "--json"]) == 0
    )
    assert json.loads(capsys.readouterr().out.splitlines()[-1])["event"] == "match_over"
    assert not user_folder.exists()


def test_the_menu_is_up_before_opencv_or_mediapipe_is_imported(tmp_path):
    script = (
        "import sys; from shadowbox import cli; from shadowbox.settings import profile\n"
        "from shadowbox.ui.app import App\n"
        "profile.default_path = lambda: None\n"
        "App.start_devices = lambda a: (print(a.canvas.texts, set(sys.modules)), a.quit())\n"
        "cli.main([])"
    )
    out = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True)
    assert "'Hotseat'" in out
    assert "'cv2'" not in out and "'mediapipe'" not in out


def test_no_display_is_explained(capsys, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "none-such")
    assert cli.main([]) == 1
    assert "--headless" in capsys.readouterr().err


@pytest.mark.linux
def test_a_full_disk_on_standard_output_is_one_plain_line():
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "shadowbox", "practice", "--headless", "--fast"]
        run = subprocess.run(command, cwd=ROOT, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (run.returncode, run.stderr.count("\n")) == (1, 1)
    assert "No space left" in run.stderr


def test_two_processes_find_each_other_and_report_the_same_match(tmp_path):
    (config := tmp_path / "c.toml").write_text(f"discovery_port = {free_udp_port()}")
    common = ("--headless", "--fast", "--json", "--bind", LOOPBACK, "--config", config)
    with (
        Game("host", "--port", 0, "--rules", "memory", *common) as host,
        Game("join", "--wins", 9, *common) as guest,
    ):
        events = host.finish()
        assert guest.finish() == events
    assert max(events[-1]["score"].values()) == 2
