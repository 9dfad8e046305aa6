"""Saves each player's last seconds of landmarks when asked, off the loop."""

import threading
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import platformdirs

from shadowbox.files import write_numbered

if TYPE_CHECKING:
    from shadowbox.vision.recording import Recording, Sample

_CLOSE_S = 2.0


class RecordingSaver:
    def __init__(self, notify: Callable[[str], None]) -> None:
        self._notify = notify
        self._writer: threading.Thread | None = None

    def save(self, recordings: Sequence["Recording"]) -> None:
        if self._writer and self._writer.is_alive():
            return
        if taken := [samples for recording in recordings if (samples := recording.samples())]:
            self._writer = threading.Thread(
                target=self._write, args=[taken], name="recording", daemon=True
            )
            self._writer.start()
        else:
            self._notify("Nothing to save: F8 saves head movements while a camera is being read.")

    def close(self) -> None:
        if self._writer:
            self._writer.join(_CLOSE_S)

    def _write(self, taken: list[list["Sample"]]) -> None:
        from shadowbox.vision.recording import SUFFIX, encode

        folder = platformdirs.user_documents_path() / "Shadowbox"
        try:
            names = [write_numbered(folder, "head", SUFFIX, encode(each)).name for each in taken]
        except OSError as error:
            self._notify(
                f"Cannot save the recording in {folder}: {error.strerror}. Check that folder."
            )
        else:
            saved = " and ".join([str(folder / names[0]), *names[1:]])
            self._notify(f"Saved head movements, with no pictures, to {saved}")
