"""Synthesises the sound effects. They differ in rhythm and texture, not only in pitch."""

import wave
from pathlib import Path

import numpy as np

HEADROOM = 0.6  # The mixer adds sounds together, so effects leave room for the music and crowd.
RATE = 44_100  # This is the mixer's rate, so loading a sound needs no resampling.


def _time(seconds):
    return np.arange(round(seconds * RATE)) / RATE


def _shaped(signal, decay):
    t = np.arange(len(signal)) / RATE
    return signal * np.exp(-decay * t) * np.minimum(1, t / 0.003) * np.minimum(1, t[::-1] / 0.015)


def tone(hertz, seconds, to=None, decay=8, bright=0.3):
    pitch = np.geomspace(hertz, to or hertz, len(_time(seconds)))
    phase = 2 * np.pi * np.cumsum(pitch) / RATE
    return _shaped(sum(bright**n * np.sin((2 * n + 1) * phase) for n in range(4)), decay)


def noise(seconds, dull, decay):
    white = np.random.default_rng(dull).normal(size=len(_time(seconds)))
    smooth = np.convolve(white, np.hanning(dull + 2), "same")
    return _shaped(smooth / np.abs(smooth).max(), decay)


def bell(seconds=1.0):
    t = _time(seconds)
    partials = ((1, 1), (2.02, 0.6), (2.76, 0.5), (4.1, 0.25), (5.43, 0.2))
    return (
        _shaped(sum(g * np.sin(2 * np.pi * 740 * n * t) * np.exp(-n * t) for n, g in partials), 3)
        / 2
    )


def mix(*parts):
    """Each part is a start in seconds and a signal."""
    out = np.zeros(max(round(start * RATE) + len(signal) for start, signal in parts))
    for start, signal in parts:
        out[round(start * RATE) :][: len(signal)] += signal
    return out


def notes(pitches, step, length=0.14, **options):
    return mix(*((i * step, tone(hertz, length, **options)) for i, hertz in enumerate(pitches)))


def punch(hertz):
    thump = 1.4 * tone(190, 0.3, to=45, decay=11, bright=0.2)
    return np.tanh(1.6 * mix((0, thump), (0, noise(0.16, 7, 26)), (0.05, 0.35 * tone(hertz, 0.3))))


def whoosh():
    swell = np.sin(np.linspace(0, np.pi, len(_time(0.34)))) ** 2
    fade = np.linspace(0, 1, len(swell))
    return swell * (noise(0.34, 6, 0) * (1 - fade) + noise(0.34, 40, 0) * fade)


def heartbeat():
    # Laptop speakers have no bass, so the overtones carry it.
    beat = tone(95, 0.17, to=55, decay=16, bright=0.45)
    return mix((0, beat), (0.2, 0.7 * beat))


def fanfare():
    chords = (
        (0, 0.14, 523),
        (0.16, 0.14, 523),
        (0.32, 0.4, 622),
        (0.72, 0.3, 698),
        (1.04, 1.5, 784),
    )
    return mix(
        *(
            (start, tone(hertz * ratio, seconds, decay=1.6, bright=0.55))
            for start, seconds, hertz in chords
            for ratio in (0.5, 0.75, 1, 1.26)
        )
    )


def sounds():
    """Return each sound's signal and peak loudness, by name."""
    return {
        "cue": (mix((0, tone(392, 0.1, decay=25)), (0, 0.4 * noise(0.03, 3, 80))), 0.55),
        "go": (tone(784, 0.2, decay=5, bright=0.4), 0.6),
        "accepted": (tone(1175, 0.07, to=1760, decay=10, bright=0), 0.5),
        "nothing": (notes((147, 147), 0.13, 0.1, decay=4, bright=0.75), 0.5),
        "early": (tone(330, 0.28, to=208, decay=3, bright=0.7), 0.5),
        "replay_step": (notes((659, 988), 0.07, bright=0.1), 0.55),
        "replay_restart": (notes((587, 440, 330, 220), 0.075, bright=0.55), 0.55),
        "last_seconds": (mix((0, tone(1568, 0.05, decay=50)), (0, noise(0.02, 2, 120))), 0.55),
        "no_face": (notes((932, 699, 932, 699), 0.11, 0.1, decay=1, bright=0.5), 0.6),
        "hit1": (punch(523), 0.85),
        "hit2": (punch(784), 0.95),
        "dodge": (whoosh(), 0.7),
        "knockout": (
            mix(
                (0, punch(1047)),
                (0, noise(1.0, 90, 4)),
                *((0.3 + 0.2 * i, bell()) for i in range(3)),
            ),
            0.95,
        ),
        "time_up": (tone(110, 0.8, decay=1, bright=0.8), 0.6),
        "heartbeat": (heartbeat(), 0.6),
        "bell": (mix((0, bell(0.8)), (0.17, bell(0.8))), 0.5),
        "knock": (notes((262, 262, 392), 0.13, 0.12, decay=24), 0.6),
        "win": (mix((0, notes((523, 659, 784), 0.11)), (0.33, tone(1047, 0.6, decay=4))), 0.5),
        "count": (mix((0, tone(1319, 0.09, decay=30)), (0, 0.5 * noise(0.03, 4, 90))), 0.6),
        "match_point": (notes((330, 330, 330, 494), 0.09, 0.2, decay=9, bright=0.6), 0.7),
        "streak": (notes((1047, 1319, 1568, 2093), 0.05, 0.12, bright=0), 0.5),
        "fanfare": (fanfare(), 0.8),
        "move": (tone(523, 0.04, decay=40, bright=0.1), 0.2),
        "choose": (notes((523, 784), 0.05, 0.07), 0.3),
    }


def make(folder: Path) -> None:
    for name, (signal, loudness) in sounds().items():
        with wave.open(str(folder / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            peak = loudness * HEADROOM * 32767
            file.writeframes((signal / np.abs(signal).max() * peak).astype("<i2").tobytes())
