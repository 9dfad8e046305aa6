"""Choosing a camera from live previews."""

from functools import partial

from pygame import FRect

from shadowbox.camera.feed import Feed
from shadowbox.camera.sources import KEYS
from shadowbox.ui.draw.canvas import Canvas
from shadowbox.ui.draw.theme import EDGE, GOLD, INK, MIDDLE, MUTED
from shadowbox.ui.input.intents import Action, Intent
from shadowbox.ui.ring.boxer import Boxer
from shadowbox.ui.scenes.scene import Navigation, Scene
from shadowbox.ui.widgets import Button, Widget, row

_PER_PAGE = 3
_RELIST_S = 2.0


class CamerasScene(Scene):
    def __init__(self, nav: Navigation, index: int, seat: int | None) -> None:
        """A crowd has no seat, and is not offered the keys."""
        super().__init__(nav)
        self._slots, self._index, self._seat = nav.launcher.slots, index, seat
        self._pool, source = self._slots.pool, self._slots.all[index].source
        self._current = source.name if source else None  # It is cleared once it has the focus.
        self._previews: dict[str, Feed] = {}
        # Cameras keep the order in which they first appeared, so that no card moves under a click.
        self._order: dict[str, int] = {}
        self._page = 0
        self._listed_at = float("-inf")

    def update(self) -> None:
        if self.context.now - self._listed_at >= _RELIST_S:
            self._listed_at = self.context.now
            self._pool.refresh()
        cameras = self._pool.cameras or []
        for camera in cameras:
            self._order.setdefault(camera.name, len(self._order))
        cameras.sort(key=lambda camera: self._order[camera.name])
        if self._current in (names := [camera.name for camera in cameras]):
            # The picker opens on the camera in use, so that Enter keeps it.
            self._page = names.index(self._current) // _PER_PAGE
            self.focus, self._current = self._current, None
        first = self._page * _PER_PAGE if self._page * _PER_PAGE < len(cameras) else 0
        self._page, shown = first // _PER_PAGE, cameras[first : first + _PER_PAGE]
        before = self._previews
        self._previews = {
            c.name: before.pop(c.name) if c.name in before else self._pool.open(c, preview=True)
            for c in shown
        }
        for gone in before.values():
            self._pool.release(gone)
        for feed in self._previews.values():
            self._pool.poll(feed, self.context.now)

    def leave(self) -> None:
        while self._previews:
            self._pool.release(self._previews.popitem()[1])

    def widgets(self) -> list[Widget]:
        back, more = row(620, (200, 260))
        widgets: list[Widget] = [
            Button(FRect(box.x, box.bottom + 14, box.width, 56), label, partial(self._pick, source))
            for box, source, label in self._cards()
        ]
        if len(self._pool.cameras or []) > _PER_PAGE:
            return [
                *widgets,
                Button(back, "Back", self.back),
                Button(more, "More cameras", self._next_page),
            ]
        return [*widgets, Button(row(620, (200,))[0], "Back", self.back)]

    def handle(self, intent: Intent) -> bool:
        for box, source, _ in self._cards():
            if intent.action is Action.CLICK and box.collidepoint(intent.at):
                self._pick(source)
                return True
        return super().handle(intent)

    def paint(self, canvas: Canvas) -> None:
        canvas.shout("Choose a camera", (MIDDLE, 76), 52, GOLD)
        for box, source, _ in self._cards():
            feed = self._previews.get(source)
            if feed is None:
                Boxer(self._seat or 0).draw_in_corner(canvas, box, self.context.now)
            elif feed.frame and not feed.problem:
                self.context.pictures.draw(canvas, source, feed.frame.image, box)
            else:
                canvas.fill(box, INK)
                canvas.paragraph(feed.problem or "Starting...", box.inflate(-24, -24), 18, MUTED)
            canvas.frame(box, EDGE, 3)
        note = "" if self._seat is None else "Two players can share one camera, side by side."
        if not self._previews:
            note = self._pool.problem or "No camera was found. Plug one in and it will appear here."
        canvas.paragraph(note, FRect(200, 520, 880, 70), 20, MUTED)

    def _cards(self) -> list[tuple[FRect, str, str]]:
        choices = [(name, name) for name in self._previews]
        choices += [] if self._seat is None else [(KEYS, "Look by keys")]
        boxes = row(190, [292] * len(choices), 219)
        return [(box, *choice) for box, choice in zip(boxes, choices, strict=True)]

    def _pick(self, source: str) -> None:
        # The choice is made while the preview is still open, so that the camera need not reopen.
        self._slots.choose(self._index, source)
        self.back()

    def _next_page(self) -> None:
        self._page += 1
