"""Runs a finished build, because a missing file is noticed only when the game loads it."""

import json
import os
import subprocess
import tempfile
import threading
import urllib.request
from pathlib import Path

from bundle.steps import BuildError
from shadowbox.commands.detect import _NO_STILL_FACE

_TIMEOUT_S = 300
_FPS = 30


def check(program: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        config, clip = Path(name, "config.toml"), Path(name, "face.mp4")
        config.touch()  # An empty config keeps the builder's own settings out of the check.
        match = ("practice", "--autoplay", "--fast", "--wins", "1", "--seed", "1", "--json")
        if '"match_over"' not in _run(program, *match, "--config", config).stdout:
            raise BuildError("The build did not finish a match. See bundle/contents.py.")
        check_phones([program], config)
        _write_still_face(clip)
        if _NO_STILL_FACE in (words := _run(program, "detect", clip, "--config", config).stderr):
            raise BuildError(f"The build finds no face in its sample:\n{words}")


def check_phones(program: list[object], config: Path) -> None:
    """The web server is imported only when phones are invited, so a match does not load it."""
    party = "hotseat", "--party", "league", "--players", 8, "--phones", "--bind", "127.0.0.1"
    words = [str(part) for part in (*program, *party, "--headless", "--json", "--config", config)]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as game:
        limit = threading.Timer(_TIMEOUT_S, game.kill)
        limit.start()
        try:
            events = map(json.loads, game.stdout or ())
            url = next(event["url"] for event in events if event["event"] == "phones")
            urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url).close()
        except (StopIteration, OSError) as error:
            raise BuildError(
                f"The build does not serve the phones' page ({error!r}). See bundle/contents.py."
            ) from None
        finally:
            limit.cancel()
            game.kill()


def _run(*command: object) -> subprocess.CompletedProcess[str]:
    words = [str(part) for part in command]
    hidden = {**os.environ, "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    try:
        done = subprocess.run(
            words, env=hidden, capture_output=True, text=True, errors="replace", timeout=_TIMEOUT_S
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise BuildError(f"The build did not run '{words[1]}': {error}") from None
    if done.returncode:
        raise BuildError(f"The build failed '{words[1]}' (exit {done.returncode}):\n{done.stderr}")
    return done


def _write_still_face(path: Path) -> None:
    import cv2

    from shadowbox.vision.loader import sample_portrait

    portrait = sample_portrait()
    assert portrait is not None
    video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), _FPS, portrait.shape[1::-1])
    for _ in range(2 * _FPS):
        video.write(portrait)
    video.release()
