"""Remakes the README's animation, from the real game: python -m assets.make.preview"""

import os
from contextlib import closing

from PIL import Image

from shadowbox.game.rules import FirstPointer
from shadowbox.ui.window import Window
from tests.support.clock import Clock
from tests.support.shared import ROOT
from tests.support.window import FRAME_S, Game

SIZE = (720, 405)
EVERY = 2  # The animation keeps one frame in this many.
EARLIER = (("up", "left"), ("down", "right"), ("left", "left"), ("up", "down"), ("right", "up"))
FILMED = (("left", "up"), ("right", "right"), ("up", "up"), ("left", "left"))


def main() -> None:
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    players = {"name": "Red", "name_two": "Blue", "camera": "keys", "camera_two": "keys"}
    timing = {
        "wins": 1,
        "first_pointer": FirstPointer.TWO,
        "cue_seconds": 0.2,
        "reveal_seconds": 1.0,
    }
    frames = []
    with (
        closing(Window(SIZE)) as window,
        closing(Game(window, Clock(), **players, **timing)) as game,
    ):
        game.into_match("Hotseat")
        for pick, look in EARLIER:
            game.hotseat_round(pick, look)
        game.until_phase("pick")
        game.others = [lambda: frames.append(Image.frombytes("RGB", SIZE, game.pixels()))]
        for pick, look in FILMED:
            for phase, way in (("pick", pick), ("look", look)):
                game.until_phase(phase)
                game.run(0.5)
                seat = game.view.pointer if phase == "pick" else game.view.looker
                game.seat_key(seat, way)
        game.run(4.2)
    frames = frames[::EVERY]
    # All frames share one palette and are not dithered, so the GIF stores unchanged pixels once.
    samples = frames[:: len(frames) // 16]
    strip = Image.new("RGB", (SIZE[0], SIZE[1] * len(samples)))
    for index, frame in enumerate(samples):
        strip.paste(frame, (0, SIZE[1] * index))
    palette = strip.quantize(127, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    milliseconds = round(1000 * EVERY * FRAME_S, -1)
    first.save(
        ROOT / "docs" / "match.gif",
        save_all=True,
        append_images=rest,
        duration=milliseconds,
        loop=0,
    )


if __name__ == "__main__":
    main()
