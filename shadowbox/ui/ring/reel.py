"""A party's knockout faces, one after another. They stay in memory unless somebody saves them."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from pygame import FRect

from shadowbox.room.contest import Progression
from shadowbox.ui.draw.canvas import Canvas, around
from shadowbox.ui.draw.pictures import Pictures
from shadowbox.ui.draw.theme import CREAM, GOLD, MIDDLE
from shadowbox.ui.ring.replay import LENGTH_S, Knockout

if TYPE_CHECKING:
    from shadowbox.play.local.session import Session

CLIP_SIZE = (480, 270)  # A reel has many frames, and all are in memory while it is saved.
MOST_KNOCKOUTS = 10  # Each holds about 3.5 MB of pictures.
EACH_S = 2.0
_SKIPPED_S = 1.2  # The reel leaves out this much of the start of each replay.


class Reel:
    def __init__(self) -> None:
        self.knockouts: list[Knockout] = []
        self._pictures = Pictures()
        self._session: Session | None = None
        self._progress = 0, False
        self._latest_at = -math.inf

    def collect(self, session: "Session", knockout: Knockout | None, now: float) -> None:
        contest = session.roster.contest
        bouts = sum(standing.bouts for standing in contest.standings)
        progress = bouts, contest.progression is not Progression.PLAYING
        is_new_party = session is not self._session or progress < self._progress
        if is_new_party or not contest.has_begun:
            self.forget()
        self._session, self._progress = session, progress
        if knockout and self._latest_at < knockout.at and now > knockout.filmed_until:
            self._latest_at = knockout.at
            if contest.has_begun:
                self.add(knockout.face_only(_SKIPPED_S))

    def add(self, knockout: Knockout) -> None:
        """A full reel drops the oldest of its most repeated face, so that everybody stays in it."""
        self.knockouts.append(knockout)
        if len(self.knockouts) > MOST_KNOCKOUTS:
            losers = [each.loser for each in self.knockouts]
            del self.knockouts[losers.index(max(losers, key=Counter(losers).__getitem__))]

    def draw(self, canvas: Canvas, box: FRect, played_s: float) -> None:
        """Draw the reel, which goes round and round, with a caption under `box`."""
        knockout = _draw_face(canvas, self._pictures, box, self.knockouts, played_s)
        at = box.centerx, box.bottom + 28
        canvas.text(f"K.O. {knockout.loser}", at, 30, CREAM, width=box.width + 30)

    def forget(self) -> None:
        self.knockouts.clear()
        self._pictures.forget()
        self._session = None


def draw_clip(knockouts: Sequence[Knockout], canvas: Canvas, step_s: float) -> Iterator[None]:
    pictures, box = Pictures(), around((MIDDLE, 320), 800, 600)
    for frame in range(math.ceil(EACH_S * len(knockouts) / step_s)):
        canvas.backdrop()
        knockout = _draw_face(canvas, pictures, box, knockouts, frame * step_s)
        canvas.art("logo", (120, 60), 210)
        canvas.shout(knockout.caption, (MIDDLE, 672), 60, GOLD)
        yield None


def _draw_face(
    canvas: Canvas, pictures: Pictures, box: FRect, knockouts: Sequence[Knockout], played_s: float
) -> Knockout:
    turn, share = divmod(played_s / EACH_S, 1)
    knockout = knockouts[int(turn) % len(knockouts)]
    into_replay_s = _SKIPPED_S + share * (LENGTH_S - _SKIPPED_S)
    knockout.draw(canvas, pictures, box, knockout.reveal.looker, into_replay_s, flash=False)
    return knockout
