"""Writes NOTICES.txt, which says where the licence of each shipped library is."""

import shutil
from collections.abc import Mapping
from pathlib import Path

from bundle import libraries
from bundle.steps import BuildError, say

_OPENING = """Third-party software in Shadowbox

This file was made from the files in this build. Each folder here holds the
licence files of one package. Each line below names a shipped file, the package
that it came with, and the place of its licence. A text from another package
may be that of another version of the library. Where a line names a licence,
that is the one of the shipped version.
"""
_NO_TEXT = "its licence's text is not in this build"
_DATA = {
    "DejaVuSans-Bold.ttf": "see LICENSE_DEJAVU in that package's folder",
    "grace_hopper.jpg": "a photograph of Grace Hopper, in the public domain",
    "face_landmarker.task": "Google's model, under Apache-2.0; see MediaPipe's folder",
}


def write(owners: Mapping[Path, str], folder: Path) -> None:
    """`owners` gives each shipped file its package's folder in `folder`, or "" if it has none."""
    named = {text: libraries.sections(text) for text in sorted(folder.glob("*/*"))}
    notices = {path: _DATA[path.name] for path in owners if path.name in _DATA}
    for path in filter(libraries.is_shared, owners):
        notices[path] = _notice(path, folder, owners[path], named)
        if stated := libraries.stated_licence(path):
            notices[path] += f'; it states its licence as "{stated}"'
            if not stated.startswith("LGPL"):
                say(f"{path.name} is {stated}. Read docs/building.md before you share this build.")
    lines = sorted(f"{p.name} ({owners[p] or 'no package'}): {n}" for p, n in notices.items())
    (folder / "NOTICES.txt").write_text("\n".join([_OPENING, *lines, ""]), "utf-8")
    if lacking := sorted(path.name for path, notice in notices.items() if _NO_TEXT in notice):
        say(f"These have a notice but no licence text: {', '.join(lacking)}. See docs/building.md.")


def _notice(path: Path, folder: Path, owner: str, named: Mapping[Path, set[str]]) -> str:
    name = libraries.name_of(path.name)
    if owner.startswith(f"{name}-") or (owner and (folder / owner / "copyright").exists()):
        return f"see {owner}/"
    if owner.startswith("Python-"):
        return f"see {owner}/, which may not cover a library that only comes with Python"
    facts, text = libraries.known(name), libraries.text_for(name, folder / owner, named)
    if not (facts or text):
        raise BuildError(
            f"{path} is in the build, and has no notice. Give its licence in "
            "bundle/known_libraries.toml, or leave it out in bundle/contents.py."
        )
    where = f"see {_copied_in(text, folder).as_posix()}" if text else _NO_TEXT
    return f"{facts.licence}, from {facts.home}; {where}" if facts else where


def _copied_in(text: Path, folder: Path) -> Path:
    """Return the text's place within `folder`."""
    if not text.is_relative_to(folder):
        (copy := folder / text.parent.name).mkdir(exist_ok=True)
        text = Path(shutil.copy(text, copy))
    return text.relative_to(folder)
