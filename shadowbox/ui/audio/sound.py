"""The mixer. With no audio device the game plays on in silence."""

import pygame

from shadowbox.files import ASSETS
from shadowbox.native_log import without_chatter


class Sound:
    def __init__(self) -> None:
        self.volume = 1.0
        self.problem: str | None = None
        self._playing = False
        self._sounds: dict[str, pygame.mixer.Sound] = {}

    def start(self) -> None:
        try:
            with without_chatter():
                pygame.mixer.init(44100, -16, 2, 512)
            pygame.mixer.set_num_channels(16)
            self._playing = True
        except (pygame.error, NotImplementedError) as error:
            self.problem = f"No audio device opened ({error}). Connect speakers or headphones."

    def play(self, name: str) -> None:
        if self._playing and self.volume > 0:
            if name not in self._sounds:
                with (ASSETS / "sounds" / f"{name}.wav").open("rb") as file:
                    self._sounds[name] = pygame.mixer.Sound(file=file)
            self._sounds[name].set_volume(self.volume**2)  # ears are not linear
            self._sounds[name].play()

    def close(self) -> None:
        if self._playing:
            self._playing = False
            self._sounds.clear()
            pygame.mixer.quit()
