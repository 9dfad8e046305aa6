"""The knockout in slow motion. Pictures are kept only while one is a single hit away."""

import math
from bisect import bisect_left
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from pygame import FRect

from shadowbox.game.events import Event, Reveal, Signal
from shadowbox.game.rules import KNOCKOUT_REPLAY_S, SEATS, Seat
from shadowbox.ui.draw.canvas import Canvas, around
from shadowbox.ui.draw.marks import tag
from shadowbox.ui.draw.pictures import Pictures
from shadowbox.ui.draw.theme import GOLD, MIDDLE, PLAYER
from shadowbox.ui.ring.boxer import Boxer, Stance
from shadowbox.ui.ring.fighters import boxer_of, picture_of
from shadowbox.ui.ring.hud import sided
from shadowbox.ui.ring.punch import Punch

if TYPE_CHECKING:
    from shadowbox.camera.picture import Image
    from shadowbox.play.local.session import Session

LENGTH_S = KNOCKOUT_REPLAY_S
_SPEED = 0.5
_BEFORE_S = 0.9  # The replay starts this long before the reveal.
_AFTER_S = LENGTH_S * _SPEED - _BEFORE_S
_SHORTEST_GAP_S = 0.025
_MOST_PICTURES = round((_BEFORE_S + _AFTER_S) / _SHORTEST_GAP_S) + 1
_LONGEST_SIDE = 480
_KEPT_SIDE, _KEPT_GAP_S = 320, 0.1  # Footage that is kept all night is smaller and sparser.
_Footage = deque[tuple[float, "Image"]]


@dataclass(frozen=True)
class Knockout:
    reveal: Reveal
    at: float
    names: tuple[str, str]
    boxers: tuple[Boxer, ...]
    footage: tuple[_Footage, ...]

    @property
    def loser(self) -> str:
        return self.names[self.reveal.looker]

    @property
    def caption(self) -> str:
        return f"{self.names[self.reveal.pointer]} knocks out {self.loser}"

    @property
    def filmed_until(self) -> float:
        return self.at + _AFTER_S

    def face_only(self, from_s: float) -> "Knockout":
        """Return a light copy, with only the loser's feed, from this far into the replay."""
        footage: tuple[_Footage, ...] = deque(), deque()
        due = self._filmed_at(from_s)
        for at, picture in self.footage[self.reveal.looker]:
            if at >= due:
                footage[self.reveal.looker].append((at, shrunk(picture, _KEPT_SIDE)))
                due += _KEPT_GAP_S
        return replace(self, footage=footage)

    def draw(
        self,
        canvas: Canvas,
        pictures: Pictures,
        box: FRect,
        seat: Seat,
        played_s: float,
        flash: bool,
    ) -> None:
        """Draw that seat's feed as it was this far into the replay."""
        now = self._filmed_at(played_s)
        punch, looker = Punch(self.reveal, self.at, flash), seat == self.reveal.looker
        if footage := self.footage[seat]:
            index = min(bisect_left(footage, now, key=lambda shot: shot[0]), len(footage) - 1)
            pictures.draw(canvas, ("replay", seat), footage[index][1], box)
        else:
            stance: Stance = "centre" if now < self.at else punch.stance(now) if looker else "cheer"
            self.boxers[seat].draw_in_corner(canvas, box, now, stance)
        if looker:
            punch.draw(canvas, box, now)
        canvas.frame(box, PLAYER[seat], 4)

    def draw_clip(self, canvas: Canvas, step_s: float) -> Iterator[None]:
        pictures = Pictures()
        canvas.backdrop()
        canvas.art("logo", (MIDDLE, 66), 440)
        canvas.shout(self.caption, (MIDDLE, 672), 48, GOLD)
        for frame in range(math.ceil(LENGTH_S / step_s)):
            for seat in SEATS:
                box = around((sided(seat, 326), 366), 608, 456)
                self.draw(canvas, pictures, box, seat, frame * step_s, flash=False)
                tag(canvas, box.midbottom, 460, self.names[seat], PLAYER[seat], size=32)
            yield None

    def _filmed_at(self, played_s: float) -> float:
        return self.at - _BEFORE_S + played_s * _SPEED


class Replay:
    def __init__(self) -> None:
        self.knockout: Knockout | None = None
        self.forget()

    def note(self, event: Event, session: "Session", now: float) -> None:
        if isinstance(event, Reveal) and event.knockout:
            boxers = tuple(boxer_of(session, seat) for seat in SEATS)
            self.knockout = Knockout(event, now, session.view.names, boxers, self._footage)
        elif event is Signal.ROUND_START:
            self.forget()

    def record(self, session: "Session", now: float) -> None:
        view = session.view
        longest_next = len(view.chain) + (2 if view.hot else 1)
        near = view.phase.timed and not view.game_over and longest_next >= view.hits_to_win
        if not (now <= self.knockout.filmed_until if self.knockout else near):
            return
        for seat, footage in enumerate(self._footage):
            picture = picture_of(session, seat)
            due = not footage or now - footage[-1][0] >= _SHORTEST_GAP_S
            if due and picture is not None and picture is not self._latest[seat]:
                self._latest[seat] = picture
                footage.append((now, shrunk(picture)))
            while footage and now - footage[0][0] > _BEFORE_S and not self.knockout:
                footage.popleft()

    def forget(self) -> None:
        self.knockout = None
        self._footage: tuple[_Footage, ...] = tuple(deque(maxlen=_MOST_PICTURES) for _ in SEATS)
        self._latest: list[Image | None] = [None, None]


def shrunk(image: "Image", longest_side: int = _LONGEST_SIDE) -> "Image":
    import cv2
    import numpy as np

    scale = min(1.0, longest_side / max(image.shape[:2]))
    size = [max(1, round(side * scale)) for side in image.shape[1::-1]]
    return np.asarray(cv2.resize(image, size), np.uint8)
