"""What an ear would check: loudness, clipping, seams and masking. python -m benchmarks.audio

The files are decoded by the game's own mixer, and taken at full volume.
"""

import os
from functools import cache

import numpy as np
import pygame

from shadowbox.files import ASSETS
from shadowbox.ui.audio.sound import LOOPS, REACTIONS, RING_MUSIC

RATE, WINDOW = 44_100, 2048
# These bands are third octaves, from 90 Hz to 9 kHz.
EDGES = 1000 * 2 ** (np.arange(-10, 11) / 3 - 1 / 6)
# Every sound that tells a player something. The crowd may still be cheering under any of them.
CUES = (
    "cue", "go", "accepted", "nothing", "early", "replay_step", "replay_restart", "last_seconds",
    "no_face", "time_up", "hit1", "hit2", "dodge", "knockout", "knock", "count", "bell",
)  # fmt: skip


@cache
def samples(name):
    pygame.mixer.init(RATE, -16, 1, allowedchanges=0)
    try:
        (path,) = (ASSETS / "sounds").glob(f"{name}.*")
        with path.open("rb") as file:
            return np.frombuffer(pygame.mixer.Sound(file=file).get_raw(), np.int16) / 32768
    finally:
        pygame.mixer.quit()


def peak(name):
    return np.abs(samples(name)).max()


def loudness_db(name):
    return 10 * np.log10(np.mean(samples(name) ** 2))


def seam(name):
    """Return the jump from the last sample to the first, over the loop's 99th-percentile step."""
    signal = samples(name)
    return abs(signal[0] - signal[-1]) / np.percentile(np.abs(np.diff(signal)), 99)


@cache
def band_peaks(name):
    """Return the power in each third octave, at that band's loudest 46 ms."""
    signal = np.pad(samples(name), WINDOW)
    frames = np.lib.stride_tricks.sliding_window_view(signal, WINDOW)[:: WINDOW // 4]
    power = np.abs(np.fft.rfft(frames * np.hanning(WINDOW))) ** 2
    starts = np.searchsorted(np.fft.rfftfreq(WINDOW, 1 / RATE), EDGES)
    return np.add.reduceat(power, starts, axis=1)[:, :-1].max(axis=0)


def margin_db(cue):
    """Return how far the cue is above the ring's loudest moment, in its clearest band."""
    music = np.max([band_peaks(name) for name in RING_MUSIC], axis=0)
    behind = music + band_peaks("murmur") + band_peaks("cheer")
    return 10 * np.log10(np.max(band_peaks(cue) / behind))


def worst_peak():
    """Return the sum of the peaks of a cue, the ring's music, the murmur and a reaction."""
    return sum(max(map(peak, names)) for names in (CUES, RING_MUSIC, ["murmur"], REACTIONS))


if __name__ == "__main__":
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    for loop in LOOPS:
        print(
            f"{loop:8} {len(samples(loop)) / RATE:5.1f} s, {loudness_db(loop):.1f} dBFS,", end=" "
        )
        print(f"peak {peak(loop):.2f}, seam {seam(loop):.2f} of a large step")
    print(f"every peak at once: {worst_peak():.2f} of full scale")
    for cue in sorted(CUES, key=margin_db):
        print(f"{cue:15} {margin_db(cue):5.1f} dB above the music and the crowd")
