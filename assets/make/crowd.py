"""Makes the sounds of a crowd by adding many synthetic voices together."""

import numpy as np

from assets.make.sounds import RATE

# A vowel is a list of formants, each a centre and a width in hertz.
OOH, AAH = ((330, 90), (820, 140)), ((720, 150), (1180, 200), (2600, 400))


def filtered(signal, gain):
    """Scale each frequency by `gain(hertz)`. A signal that loops cleanly still does afterwards."""
    hertz = np.fft.rfftfreq(len(signal), 1 / RATE)
    return np.fft.irfft(np.fft.rfft(signal) * gain(hertz), len(signal))


def _vowel(formants):
    return lambda hertz: sum(1 / (1 + ((hertz - at) / width) ** 2) for at, width in formants)


def _voices(seconds, formants, rise, rng):
    t, total = np.arange(round(seconds * RATE)) / RATE, 0
    for _ in range(70):
        start, length = rng.uniform(0, 0.15) * seconds, rng.uniform(0.55, 0.85) * seconds
        share = np.clip((t - start) / length, 0, 1)
        wobble = 0.03 * np.sin(2 * np.pi * rng.uniform(3, 7) * t + rng.uniform(0, 6))
        pitch = rng.uniform(120, 380) * (1 + rise * np.sin(np.pi * share**0.6) + wobble)
        throat = np.cumsum(pitch) / RATE % 1 - 0.5 + 0.25 * rng.normal(size=len(t))
        total += throat * np.sin(np.pi * share**0.6) ** 2
    return filtered(total, _vowel(formants))


def _applause(seconds, rng):
    count = round(seconds * RATE)
    claps = rng.normal(size=count) * (rng.random(count) < 160 / RATE)
    clap = rng.normal(size=500) * np.exp(-np.arange(500) / 110)
    swell = np.sin(np.pi * np.linspace(0, 1, count) ** 0.7) ** 2
    return filtered(np.convolve(claps, clap, "same"), _vowel(((1900, 1100),))) * swell


def cheer(seconds):
    rng = np.random.default_rng(round(seconds))
    voices, hands = _voices(seconds, AAH, 0.35, rng), _applause(seconds, rng)
    return voices / voices.std() + 0.45 * hands / hands.std()


def gasp():
    return _voices(1.0, OOH, 0.25, np.random.default_rng(0))


def murmur(seconds=9):
    """Make background talk. Each group swells and fades a whole number of times, so it loops."""
    rng, count = np.random.default_rng(1), seconds * RATE
    turn, total = np.linspace(0, 2 * np.pi, count, endpoint=False), 0
    for _ in range(24):
        formants = (rng.uniform(300, 750), 70), (rng.uniform(900, 2000), 90)
        talk = np.sin(rng.integers(8, 24) * turn + rng.uniform(0, 6)) ** 2
        talk *= np.sin(rng.integers(1, 3) * turn + rng.uniform(0, 6)) ** 2
        total += filtered(rng.normal(size=count), _vowel(formants)) * talk
    return total
