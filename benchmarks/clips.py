"""The labelled clips: the shared renderer's, and harder ones from the same photographs."""

import importlib.util
import json
import os
import sys
import zlib
from dataclasses import replace
from pathlib import Path
from types import ModuleType

import cv2
import numpy as np

from tests.support.shared import HEADS
from tests.support.videos import write_video

EXTRA = ("quick", "flick10", "flick60", "normal10", "covered")


def cache_folder() -> Path:
    """Outside the checkout: nothing made from the photographs may be committed."""
    import platformdirs

    default = platformdirs.user_cache_path("shadowbox") / "benchmarks"
    return Path(os.environ.get("SHADOWBOX_BENCHMARK_CACHE", default))


def shared_script(name: str) -> ModuleType:
    path = HEADS / f"{name}.py"
    if not path.exists():
        sys.exit(f"{path} is missing. This benchmark needs the shared folder beside the checkout.")
    spec = importlib.util.spec_from_file_location(name, path)
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def render(folder: Path, conditions, sitters) -> list[Path]:
    """The clips' paths, rendering those that are not there yet."""
    maker = shared_script("make_clips")
    base = maker.CONDITIONS
    recipes = base | {
        "quick": maker.Condition(out_s=0.2, hold_s=0.1, back_s=0.2, rest_s=0.1),
        "flick10": replace(base["flick"], fps=10),
        "flick60": replace(base["flick"], fps=60),
        "normal10": replace(base["normal"], fps=10),
    }
    folder.mkdir(parents=True, exist_ok=True)
    clips = []
    for name in sitters:
        sitter = shared_sitter(maker, name)
        for condition in conditions:
            clips.append(clip := folder / f"{condition}-{name}.mp4")
            if clip.with_suffix(".json").exists():
                continue
            if condition == "covered":
                write_video(clip, _covered(sitter.photo((0, 0)), clip.stem), 30)
                clip.with_suffix(".json").write_text(json.dumps({"seconds": 10, "moves": []}))
            else:
                maker.render(sitter, recipes[condition], clip)
    return clips


def render_rooms(folder: Path, conditions, sitters) -> list[Path]:
    """As `render`, for the shared rooms; all of them if `conditions` is None."""
    maker, rooms = shared_script("make_clips"), shared_script("make_rooms")
    folder.mkdir(parents=True, exist_ok=True)
    clips = []
    for name in sitters:
        other = f"0{int(name[:2]) % 8 + 1}{name[2]}"
        people = shared_sitter(maker, name), shared_sitter(maker, other)
        for condition in conditions or rooms.SCENES:
            clips.append(clip := folder / f"{condition}-{name}.mp4")
            if not clip.with_suffix(".json").exists():
                rooms.render(rooms.SCENES[condition], *people, clip)
    return clips


def shared_sitter(maker: ModuleType, name: str):
    matches = ((maker.NAME.fullmatch(f.name), f) for f in HEADS.rglob(f"person{name}*.jpg"))
    return maker.Sitter({(int(m[2]), int(m[3])): file for m, file in matches if m})


def two_clips() -> list[Path]:
    """One for each player."""
    return render(cache_folder() / "clips", ["normal"], ["011", "032"])


def _covered(photo, name: str):
    """A still head, with a skin-coloured oval the size of a hand passing over it from each side."""
    rng = np.random.default_rng(zlib.crc32(name.encode()))
    skin = np.median(photo[230:280, 290:350].reshape(-1, 3), axis=0).tolist()
    sides = ((1, 0), (0, 1), (-1, 0), (0, -1))
    for frame in range(300):
        picture = photo.copy()
        if frame >= 60:
            (dx, dy), t = sides[frame // 60 - 1], frame % 60 / 30
            away = 420 * min(1.0, max(0.0, abs(t - 0.7) - 0.25) / 0.45)
            centre = round(320 + dx * away), round(240 + dy * away)
            cv2.ellipse(picture, centre, (95, 135), 0, 0, 360, skin, -1, cv2.LINE_AA)
        yield cv2.add(picture, rng.integers(0, 5, picture.shape, np.uint8))
