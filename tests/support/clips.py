"""Labelled clips are slow to render, so each is rendered once and kept for later runs."""

import hashlib
import os
import tempfile
from functools import cache
from pathlib import Path

from filelock import FileLock

from benchmarks import clips
from tests.support.shared import HEADS, ROOT


def rendered_clip(condition, sitter, room=False):
    folder = _cache_folder() / f"{'room' if room else 'head'}-{condition}-{sitter}"
    with FileLock(folder.with_suffix(".lock")):
        if not folder.exists():
            _render(folder, clips.render_rooms if room else clips.render, condition, sitter)
    return folder / f"{condition}-{sitter}.mp4"


@cache
def _cache_folder():
    """The folder is named after the renderers' code, so a change to them renders new clips."""
    renderers = Path(clips.__file__), HEADS / "make_clips.py", HEADS / "make_rooms.py"
    version = hashlib.sha256(b"".join(path.read_bytes() for path in renderers)).hexdigest()[:8]
    folder = Path(os.environ.get("SHADOWBOX_CLIPS") or ROOT / ".clips_cache") / version
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def _render(folder, render, condition, sitter):
    """The folder appears only when it is complete, so an interrupted run leaves no broken clip."""
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        draft = Path(scratch) / "draft"
        render(draft, [condition], [sitter])
        try:
            draft.rename(folder)
        except OSError:
            # A run under Wine does not see a Linux run's lock, and may have finished first.
            if not folder.exists():
                raise
