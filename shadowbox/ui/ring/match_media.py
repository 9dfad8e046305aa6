"""A session's sounds, photos and replay, which carry on whichever scene is up."""

from functools import partial
from typing import TYPE_CHECKING

from shadowbox.game.events import Event
from shadowbox.ui.audio.announcer import Announcer
from shadowbox.ui.context import Context
from shadowbox.ui.ring.photo_finish import PhotoFinish
from shadowbox.ui.ring.podium import Podium
from shadowbox.ui.ring.reel import CLIP_SIZE, Reel, draw_clip
from shadowbox.ui.ring.replay import Replay
from shadowbox.ui.saving.clip_saver import ClipSaver
from shadowbox.ui.saving.photo_saver import PhotoSaver

if TYPE_CHECKING:
    from shadowbox.play.local.session import Session
    from shadowbox.room.history import History


class MatchMedia:
    def __init__(self, context: Context) -> None:
        self.photo_finish = PhotoFinish()
        self.replay = Replay()
        self.podium = Podium()
        self.reel = Reel()
        self.photos = PhotoSaver(context.notify)
        self.clips = ClipSaver(context.notify)
        self._context = context
        self._announcer = Announcer(context.sound)

    def update(self, session: "Session", history: "History", events: list[Event]) -> None:
        now, view = self._context.now, session.view
        for event in events:
            self.photo_finish.note(event, session, now)
            self.replay.note(event, session, now)
            self._announcer.note(event, view, history, now)
        self.photo_finish.photograph(session, now)
        self.replay.record(session, now)
        self.reel.collect(session, self.replay.knockout, now)
        self.podium.photograph(session, now)
        self._announcer.update(view, now)

    def save_clip(self) -> None:
        if knockout := self.replay.knockout:
            self.clips.save("knockout", knockout.draw_clip)
        else:
            self._context.notify("Nothing to save: V saves a clip of the last knockout.")

    def save_reel(self) -> None:
        self.clips.save("knockouts", partial(draw_clip, tuple(self.reel.knockouts)), CLIP_SIZE)

    def forget(self) -> None:
        self.photo_finish.forget()
        self.replay.forget()
        self.podium.forget()
        self.reel.forget()
        self._announcer = Announcer(self._context.sound)

    def close(self) -> None:
        self.photos.close()
        self.clips.close()
