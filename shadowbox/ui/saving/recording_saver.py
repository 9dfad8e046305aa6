"""Saves the last seconds of each player's head movements when they ask."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from shadowbox.files import write_numbered
from shadowbox.ui.context import Notify
from shadowbox.ui.input.bindings import shortcut_name
from shadowbox.ui.input.intents import Action
from shadowbox.ui.saving.background_saver import BackgroundSaver, documents_folder

if TYPE_CHECKING:
    from shadowbox.vision.recording import Recording, Sample


class RecordingSaver:
    def __init__(self, notify: Notify) -> None:
        self._notify = notify
        self._saver = BackgroundSaver("recording", documents_folder, notify)

    def save(self, recordings: Sequence["Recording"]) -> None:
        if per_player := [samples for recording in recordings if (samples := recording.samples())]:
            self._saver.start(partial(_write, per_player))
        else:
            keys = shortcut_name(Action.SAVE_RECORDING)
            self._notify(
                f"Nothing to save: {keys} saves head movements while a camera is being read."
            )

    def close(self) -> None:
        self._saver.close()


def _write(per_player: list[list["Sample"]], folder: Path) -> str:
    from shadowbox.vision.recording import SUFFIX, encode

    first, *others = (write_numbered(folder, "head", SUFFIX, encode(each)) for each in per_player)
    saved = " and ".join([str(first), *(path.name for path in others)])
    return f"Saved head movements, with no pictures, to {saved}"
