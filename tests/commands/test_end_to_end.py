"""These tests run whole processes in real time. MediaPipe reads every look from a real face."""

import pytest

from shadowbox.camera.video_file import file_frames
from tests.support.lan import LOOPBACK, free_udp_port
from tests.support.processes import Game
from tests.support.videos import labelled_moves, write_video

pytestmark = pytest.mark.usefixtures("loader")

# With this seed both players look, and the bot's picks soon match the clips. Any other seed
# passes too, but may take half a minute.
SEED = 6


@pytest.fixture
def players(clip, tmp_path):
    """Returns each player's flags and possible looks.

    Each clip's last move is cut, so a look in that direction would show that a bot had made it.
    """
    result = {}
    for name, sitter in (("A", "011"), ("B", "032")):
        source, cut = clip("flick", sitter), tmp_path / f"{name}.mp4"
        *kept, dropped = labelled_moves(source)
        images = (f.image for f in file_frames(source) if 0.5 < f.time < dropped["onset"])
        write_video(cut, images, 30)
        result[name] = ("--name", name, "--camera", cut), {move["direction"] for move in kept}
    return result


@pytest.fixture
def common(tmp_path):
    # The champion learns a looping clip, which keeps the match short.
    config = tmp_path / "config.toml"
    config.write_text(
        f'bot_level = "champion"\nlook_seconds = 40\ndiscovery_port = {free_udp_port()}'
    )
    flags = f"--headless --fast --json --wins 1 --seed {SEED} --bind {LOOPBACK}"
    return (*flags.split(), "--config", config)


def check(events, players):
    reveals = [event for event in events if event["event"] == "reveal"]
    assert all(reveal["look"] in players[reveal["looker"]][1] for reveal in reveals)
    assert (events[-2]["reason"], len(reveals[-1]["chain"])) == ("chain", 3)


def test_host_and_join(players, common):
    with Game("host", "--port", 0, *players["A"][0], *common) as host:
        address = f"{LOOPBACK}:{host.next('listening')['port']}"
        with Game("join", address, *players["B"][0], *common) as guest:
            events = host.finish()
            assert guest.finish() == events
    check(events, players)


def test_hotseat(players, common):
    with Game("hotseat", *players["A"][0], *players["B"][0], *common) as game:
        check(game.finish(), players)


def test_a_head_that_only_fidgets_runs_out_of_time(clip, tmp_path):
    (config := tmp_path / "config.toml").write_text('first_pointer = "two"\nwins = 1')
    flags = "--headless", "--fast", "--json", "--config", config
    with Game("practice", *flags, "--camera", clip("fidget", "012")) as game:
        assert game.finish()[0] == {"event": "game_over", "winner": "Bot", "reason": "timeout"}
