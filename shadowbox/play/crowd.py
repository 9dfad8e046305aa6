"""A crowd in play: it gives faces their colours, and passes what the camera reads to the rules."""

import math
import random
from dataclasses import replace
from pathlib import Path

from shadowbox.game import crowd as rules
from shadowbox.game.crowd import Colour, Crowd, CrowdEvent, CrowdPhase, CrowdTiming, Turn
from shadowbox.game.rules import Direction
from shadowbox.play.local.camera_slots import CameraSlots
from shadowbox.vision.crowd_detector import Beat, CrowdDetector, FaceNumber

_HELD_S = 0.5  # After a gap this long between updates, people may have missed a tick.
_NOD_TOGETHER_S = 2.0
_PODIUM_S = 3.0  # Nods are ignored for this long, so that everybody sees who won.
_IDLE = CrowdPhase.GATHERING, CrowdPhase.OVER


class CrowdGame:
    """Nothing happens between calls to `update`. With no camera slot, `bots` play."""

    def __init__(self, slots: CameraSlots, timing: CrowdTiming, seed: int, bots: int = 0) -> None:
        self.crowd = Crowd(timing)
        self.colours: dict[FaceNumber, Colour] = {}
        self.beat: Beat | None = None  # The latest reveal was read from this.
        self.paused = False
        self._slots, self._seed = slots, seed
        self._detector: CrowdDetector | None = None
        self._events: list[CrowdEvent] = []
        self._nodded_at: dict[Colour, float] = {}
        self._now = self._nods_from = -math.inf
        for colour in list(Colour)[:bots]:
            self.crowd = rules.join(self.crowd, colour)

    @property
    def detector(self) -> CrowdDetector | None:
        return self._detector

    @property
    def problem(self) -> str | None:
        """What is wrong with the camera, and the fix."""
        return next((slot.problem for slot in self._slots.all), None)

    @property
    def nodding(self) -> list[Colour]:
        """Those whose nod would count toward starting a game now."""
        return [c for c, at in self._nodded_at.items() if self._now - at <= _NOD_TOGETHER_S]

    def start(self) -> None:
        self._apply(rules.start(self.crowd, self._seed))
        self.colours = {n: c for n, c in self.colours.items() if c in self.crowd.players}
        self._nodded_at = {}

    def update(self, now: float) -> list[CrowdEvent]:
        held, self._now = now - self._now > _HELD_S, now
        self._poll_camera()
        stalled = self._slots.all and (not self._detector or self._detector.report.stalled)
        if held or stalled or self.paused:
            self.crowd = rules.interrupt(self.crowd, now)
        else:
            self._play()
        events, self._events = self._events, []
        return events

    def _poll_camera(self) -> None:
        if not self._slots.all:
            self.crowd = replace(self.crowd, in_sight=tuple(self.crowd.players))
            return
        self._slots.poll(self._now, may_change=not self.colours, names=())
        slot, detector = self._slots.all[0], self._slots.all[0].detector
        assert detector is None or isinstance(detector, CrowdDetector)
        if detector is not self._detector:  # Another camera has other faces.
            self._detector, self.colours, self.crowd = detector, {}, Crowd(self.crowd.timing)
        if detector:
            self._read_faces(detector, joins_by_being_steady=isinstance(slot.source, Path))

    def _read_faces(self, detector: CrowdDetector, joins_by_being_steady: bool) -> None:
        from_the_left = sorted(detector.faces.items(), key=lambda each: -each[1].x)
        seen = [number for number, face in from_the_left if face.in_sight]
        for number, move in detector.take_face_moves():
            if number not in self.colours:
                self._join(number)
            elif move.direction is Direction.DOWN and self._now >= self._nods_from:
                self._nodded_at[self.colours[number]] = self._now
        for number in seen if joins_by_being_steady else ():
            if detector.faces[number].steady and number not in self.colours:
                self._join(number)
        in_sight = tuple(self.colours[number] for number in seen if number in self.colours)
        self.crowd = replace(self.crowd, in_sight=in_sight)
        may_join = [n for n in seen if n not in self.colours and self.crowd.next_colour]
        may_nod = [n for n in seen if n in self.colours and self.crowd.phase in _IDLE]
        detector.watched = [*may_join, *may_nod]

    def _join(self, number: FaceNumber) -> None:
        if colour := self.crowd.next_colour:
            self.colours[number] = colour
            self.crowd = rules.join(self.crowd, colour)

    def _play(self) -> None:
        if self.crowd.can_start and set(self.crowd.in_sight) <= set(self.nodding):
            self.start()
        before, timing = self.crowd, self.crowd.timing
        self._apply(rules.tick(before, self._now))
        if self.crowd.phase is CrowdPhase.OVER and before.phase is not CrowdPhase.OVER:
            self._nods_from = self._now + _PODIUM_S
        if self._detector and self.crowd.round != before.round:
            playing, beat_at = (self.crowd.pointer, *self.crowd.lookers), self.crowd.beat_at
            faces = [number for number, colour in self.colours.items() if colour in playing]
            self._detector.expect_beat(faces, beat_at - timing.before_s, beat_at + timing.after_s)
        if self.crowd.phase is CrowdPhase.READ:
            self._read_beat()

    def _read_beat(self) -> None:
        if self._detector is None:
            self._apply(rules.judge(self.crowd, bots_turns(self.crowd, self._seed), self._now))
        elif (beat := self._detector.take_beat()) and beat.whole:
            turns = {self.colours[number]: caught.turn for number, caught in beat.turns.items()}
            self.beat = beat
            self._apply(rules.judge(self.crowd, turns, self._now))
        elif beat:
            self.crowd = rules.interrupt(self.crowd, self._now)

    def _apply(self, step: rules.Step) -> None:
        self.crowd, events = step
        self._events += events


def bots_turns(crowd: Crowd, seed: int) -> dict[Colour, Turn]:
    """Each bot turns a free way at random."""
    chance = random.Random(f"crowd bots {seed} {crowd.round}")
    return {colour: chance.choice(crowd.free) for colour in crowd.players}
