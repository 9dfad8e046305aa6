"""A party's guest that cannot reach its host, and is trying to."""

from pygame import FRect

from shadowbox.net.wire.messages import HOST
from shadowbox.play.guest.client import Client
from shadowbox.ui.draw.canvas import Canvas
from shadowbox.ui.draw.theme import CREAM, GOLD, MIDDLE, MUTED
from shadowbox.ui.scenes.formats import display_of
from shadowbox.ui.scenes.room.leaving import ask_before_leaving
from shadowbox.ui.scenes.scene import Navigation, Scene
from shadowbox.ui.widgets import Button, Widget, row


class ReconnectingScene(Scene):
    def __init__(self, nav: Navigation) -> None:
        super().__init__(nav)
        assert isinstance(nav.session, Client)
        self._client = nav.session

    def back(self) -> None:
        ask_before_leaving(self.nav)

    def widgets(self) -> list[Widget]:
        return [Button(row(646, (200,), 60)[0], "Leave", self.back)]

    def paint(self, canvas: Canvas) -> None:
        roster = self._client.roster
        canvas.shout("Reconnecting", (MIDDLE, 84), 72, GOLD)
        canvas.paragraph(self._explanation, FRect(60, 130, 1160, 130), 32, CREAM)
        if roster.contest.has_begun:
            canvas.text("When this computer last heard:", (MIDDLE, 286), 28, MUTED)
            display_of(roster).draw_board(canvas, FRect(30, 312, 1220, 316), roster)

    @property
    def _explanation(self) -> str:
        client = self._client
        host = client.roster.name_of(HOST) or "The host"
        if client.way_back.found_other_room:
            return "The host has opened a different room. To play in that, leave and join again."
        if client.link.goodbye:
            return f"{host} saved the party and left. This computer rejoins when it is resumed."
        return f"{host} is out of reach. This computer rejoins by itself, with its wins and place."
