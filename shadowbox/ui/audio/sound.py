"""The mixer. With no audio device the game plays on in silence, and keeps trying to open one.

SDL never reopens a device that it has lost, and it reports no new ones while the mixer is closed.
"""

import ctypes
import io
import os
import sys
import threading
from collections.abc import Collection

import pygame

from shadowbox.files import ASSETS
from shadowbox.native_log import without_chatter

# The music moves to the next of these loops as a knockout comes nearer.
RING_MUSIC = ("ring0", "ring1", "ring2")
MUSIC = ("menu", *RING_MUSIC)
LOOPS = (*MUSIC, "murmur")
REACTIONS = ("gasp", "cheer", "roar")
_FADE_S = 0.35
RETRY_S = 2.0
_GONE = "The sound has stopped. Connect speakers or headphones, and it will come back."
_MOVED = "The sound device was disconnected. The sound now plays on another."
_SOUNDS = ASSETS / "sounds"


class Sound:
    def __init__(self) -> None:
        self.volume = self.music_volume = 1.0  # The music's volume is a share of the main one.
        self.problem: str | None = None
        self._playing = False
        self._sounds: dict[str, pygame.mixer.Sound] = {}
        self._levels: dict[str, float] = {}  # Each started loop has a loudness from 0 to 1.
        self._faded_at = self._retry_at = 0.0
        self._just_lost = False
        self._loader: threading.Thread | None = None

    def start(self) -> None:
        try:
            if _windows_has_no_device():
                raise pygame.error("Windows lists none")
            with without_chatter():
                pygame.mixer.init(44100, -16, 2, 512)
            pygame.mixer.set_num_channels(16 + len(LOOPS))
            pygame.mixer.set_reserved(len(LOOPS))
        except (pygame.error, NotImplementedError) as error:
            self.problem = f"No audio device opened ({error}). Connect speakers or headphones."
            return
        self._playing, self.problem = True, None
        self._loader = threading.Thread(target=self._load_all, name="sounds", daemon=True)
        self._loader.start()

    def note_device_lost(self) -> None:
        if self._playing:
            self.close()
            self.problem, self._just_lost = _GONE, True

    def recover(self, now: float) -> str | None:
        """Try now and then to open a device if there is none. Return any news for the player."""
        if not self.problem:
            return None
        just_lost, self._just_lost = self._just_lost, False
        if now >= self._retry_at:
            self._retry_at = now + RETRY_S
            self.start()
        if self.problem:
            return _GONE if just_lost else None
        return _MOVED if just_lost else "The sound is back."

    def play(self, name: str) -> None:
        """A sound that has not been loaded yet, in the first moments, is left out."""
        if self._playing and self.volume > 0 and (sound := self._sounds.get(name)):
            sound.set_volume(self.volume**2)  # Squaring makes the steps of volume sound even.
            sound.play()

    def loop(self, wanted: Collection[str], now: float) -> None:
        """Fade the `wanted` loops in and the rest out. Silent ones play on, to stay in step."""
        step, self._faded_at = (now - self._faded_at) / _FADE_S, now
        for index, name in enumerate(LOOPS if self._playing else ()):
            if name not in self._levels and self._can_start(name):
                self._levels[name] = 0.0
                self._sounds[name].set_volume(0)
                pygame.mixer.Channel(index).play(self._sounds[name], loops=-1)
            if self._levels.get(name) or (name in wanted and name in self._levels):
                level = self._levels[name] + (step if name in wanted else -step)
                level = self._levels[name] = min(max(level, 0.0), 1.0)
                share = self.music_volume if name in MUSIC else 1.0
                self._sounds[name].set_volume(level * (self.volume * share) ** 2)

    def close(self) -> None:
        if self._playing and self._loader:
            self._playing = False
            self._loader.join()
            self._sounds.clear()
            self._levels.clear()
            pygame.mixer.quit()

    def _can_start(self, name: str) -> bool:
        return all(each in self._sounds for each in (RING_MUSIC if name in RING_MUSIC else [name]))

    def _load_all(self) -> None:
        # The cues come first, because they are needed soonest and are quick to load.
        music = [_SOUNDS / f"{name}.ogg" for name in (*LOOPS, *REACTIONS)]
        for path in (*_SOUNDS.glob("*.wav"), *music):
            if self._playing:
                # SDL is given bytes, since it is unreliable with non-ASCII folders on Windows.
                self._sounds[path.stem] = pygame.mixer.Sound(file=io.BytesIO(path.read_bytes()))


def _windows_has_no_device() -> bool:
    """SDL would wait 8 s for a device there, and hold up every thread meanwhile."""
    if sys.platform == "win32" and os.environ.get("SDL_AUDIODRIVER") != "dummy":
        return not ctypes.windll.winmm.waveOutGetNumDevs()
    return False
