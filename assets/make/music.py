"""The music and the crowd. The ring's three loops are one piece, with more parts at each hit."""

from pathlib import Path

import numpy as np
import soundfile

from assets.make import crowd
from assets.make.sounds import RATE, mix, noise, tone

BARS, STEPS = 8, 16
CUE_PITCHES = (392, 784)  # The ring's music is quieter at the pitches of the Looker's two beeps.
# Each bar is a bass note and a chord, as MIDI numbers.
MENU_BARS = [(45, (57, 60, 64)), (41, (57, 60, 65)), (48, (55, 60, 64)), (43, (55, 59, 62))] * 2
RING_BARS = [(42, (54, 57, 61))] * 2 + [(38, (54, 57, 62)), (40, (56, 59, 64))]
RING_BARS += [*RING_BARS[:3], (37, (56, 61, 65))]
# Each string is one bar of eighth notes, in which a dot is a rest.
MENU_TUNE = (
    "76 . 76 74 . 72 . 69", ". 72 . 69 72 . 74 .", "76 . 76 79 . 76 . 72", "74 . . 71 . . . .",
    "76 . 76 74 . 72 . 69", ". 72 . 74 77 . 76 .", "79 . 76 . 72 . 74 76", "74 . 71 . 67 . 71 .",
)  # fmt: skip


def synth(note, seconds, decay, bright):
    """Play a note on two slightly detuned voices, whose higher harmonics fade first."""
    t = np.arange(round(seconds * RATE)) / RATE
    hertz = 440 * 2 ** ((note - 69) / 12)
    wave = sum(
        np.sin(2 * np.pi * hertz * detune * n * t) * bright**n / n * np.exp(-decay * t * n**0.6)
        for n in range(1, 10)
        for detune in (0.998, 1.002)
    )
    return wave * np.minimum(1, t / 0.006) * np.minimum(1, t[::-1] / 0.02)


KICK = tone(140, 0.16, to=48, decay=16, bright=0.15)
SNARE = mix((0, noise(0.16, 4, 24)), (0, 0.5 * tone(196, 0.1, decay=30)))
HAT = np.diff(noise(0.05, 1, 70))


class Loop:
    """A sound that runs past the end wraps round to the start, so the loop repeats smoothly."""

    def __init__(self, beats_a_minute):
        self._step = RATE * 15 // beats_a_minute
        self.signal = np.zeros(BARS * STEPS * self._step)

    def play(self, bar, pattern, sound, gain):
        """`pattern` is the bar's sixteenth notes, with x for each one that sounds."""
        for step in (step for step, mark in enumerate(pattern) if mark == "x"):
            at = (bar * STEPS + step) * self._step + np.arange(len(sound))
            self.signal[at % len(self.signal)] += gain * sound


def chord(notes, *shape):
    return sum(synth(note, *shape) for note in notes)


def menu():
    loop = Loop(105)
    for bar, ((root, notes), tune) in enumerate(zip(MENU_BARS, MENU_TUNE, strict=True)):
        loop.play(bar, "x.....x.x.......", KICK, 0.7)
        loop.play(bar, "....x.......x...", SNARE, 0.45)
        loop.play(bar, "x.x.x.x.x.x.x.xx", HAT, 0.14)
        loop.play(bar, "x..x..x.x.....x.", synth(root, 0.26, 4, 0.9), 0.3)
        loop.play(bar, "...........x....", synth(root + 12, 0.2, 6, 0.9), 0.25)
        loop.play(bar, "x.......x.......", chord(notes, 1.2, 1.2, 0.6), 0.12)
        for eighth, note in enumerate(tune.split()):
            for echo, gain in ((0, 0.26), (3, 0.08)) if note != "." else ():
                loop.play(bar, "." * (2 * eighth + echo) + "x", synth(int(note), 0.4, 5, 0.7), gain)
    return loop.signal


def ring(hits):
    loop = Loop(126)
    for bar, (root, notes) in enumerate(RING_BARS):
        loop.play(bar, ("x.......x.......", "x...x...x...x...")[hits > 0], KICK, 0.55)
        loop.play(bar, ("..x...x...x...x.", "x.x.x.x.x.x.x.x.", "x" * 16)[hits], HAT, 0.16)
        loop.play(
            bar, ("x..x..x...x.x...", "x.xx.xx.x.xx.xx.")[hits > 0], synth(root, 0.2, 6, 0.95), 0.28
        )
        loop.play(bar, "x.......x.......", chord(notes, 1.0, 1, 0.55), 0.11)
        if hits >= 1:
            loop.play(bar, "....x.......x...", SNARE, 0.4)
            loop.play(bar, "..x..x....x..x..", chord(notes, 0.14, 10, 0.9), 0.11)
        if hits >= 2:
            loop.play(bar, ".............xxx" if bar % 2 else ".......x", SNARE, 0.25)
            for step in range(STEPS):
                note = notes[step % 3] + 12 * (1 + step // 3 % 2)
                loop.play(bar, "." * step + "x", synth(note, 0.14, 12, 0.8), 0.17)
    return loop.signal


def room_for_cues(hertz):
    octaves_away = np.log2(np.maximum(hertz, 1)[:, None] / CUE_PITCHES)
    return np.prod(1 - 0.8 * np.exp(-((octaves_away / 0.2) ** 2)), axis=1)


def make(folder: Path) -> None:
    rings = [crowd.filtered(ring(hits), room_for_cues) for hits in range(3)]
    loudest = np.abs(rings[-1]).max()
    pieces = {f"ring{n}": 0.18 * np.tanh(1.6 * rings[n] / loudest) for n in range(len(rings))}
    for name, signal, peak in (
        ("menu", menu(), 0.34),
        ("murmur", crowd.murmur(), 0.035),
        ("gasp", crowd.gasp(), 0.15),
        ("cheer", crowd.cheer(1.6), 0.08),
        ("roar", crowd.cheer(4), 0.17),
    ):
        pieces[name] = signal / np.abs(signal).max() * peak
    for name, signal in pieces.items():
        with soundfile.SoundFile(folder / f"{name}.ogg", "w", RATE, 1) as file:
            for part in np.array_split(signal, 64):  # libsndfile can crash on one long write.
                file.write(part)
