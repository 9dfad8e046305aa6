"""Keeps the base scene in step with the launcher's stage, and runs the open scenes.

Until a player starts something there is no launcher, and only the menu's modules are imported.
"""

from typing import TYPE_CHECKING

from pygame import FRect

from shadowbox.game.events import Event, Reveal
from shadowbox.room.formats.table import PARTY_FORMATS
from shadowbox.ui.audio.soundtrack import loops_for
from shadowbox.ui.draw.canvas import Canvas
from shadowbox.ui.draw.marks import draw_notice
from shadowbox.ui.draw.theme import INK
from shadowbox.ui.input.intents import Intent
from shadowbox.ui.join_requests import BANNER
from shadowbox.ui.scenes.menu.main_menu import MenuScene, offer_to_resume
from shadowbox.ui.scenes.scene import Navigation, Scene

if TYPE_CHECKING:
    from shadowbox.play.launcher import Launcher
    from shadowbox.play.stages import Stage

_NOTICE = FRect(0, -92, 1280, 88)
_AUTOPLAY_RESULT_S, _FAST_RESULT_S = 2.0, 0.3


class Router:
    def __init__(self, nav: Navigation) -> None:
        self.nav, self._context = nav, nav.context
        self._stage: Stage | None = None  # The base scene was opened in this stage.

    @property
    def launcher(self) -> "Launcher":
        return self.nav.launcher

    def open(self) -> None:
        options = self.nav.options
        might_resume = options.mode is None or options.lineup.format in PARTY_FORMATS
        if might_resume and self._context.prefs.party_store.resumable:
            self._route()
            offer_to_resume(self.nav, self._start_as_asked)
        else:
            self._start_as_asked()
        self._route()

    def handle(self, intent: Intent) -> bool:
        """Return True if the intent was used."""
        used = self.nav.requests.handle(intent) or self.nav.top.handle(intent)
        self._route()  # Without this, a second press could reach a scene that should have closed.
        return used

    def update(self) -> bool:
        """Return True if a reveal has just come."""
        nav = self.nav
        events = self._update_launcher() if nav.launched else []
        nav.top.update()
        self._route()
        session = nav.launcher.session if nav.launched else None
        usual = loops_for(session.view, session.roster.at_the_final) if session else loops_for(None)
        self._context.sound.loop(nav.scenes[0].loops or usual, self._context.now)
        return any(isinstance(event, Reveal) for event in events)

    def draw(self, canvas: Canvas) -> None:
        """The banner and a notice go above the stage, where they can cover nothing."""
        requests, notice = self.nav.requests, self._context.notice or self.nav.top.notice
        notice_box = _NOTICE.move(0, BANNER.top * requests.asking)
        canvas.keep_headroom(-notice_box.top if notice else -BANNER.top * requests.asking)
        self._draw_scenes(canvas)
        if self.nav.launched:
            self.nav.media.clips.draw_more()
        if requests.asking:
            requests.draw_banner(canvas)
        if notice:
            draw_notice(canvas, notice_box, notice)

    def close(self) -> None:
        self.nav.close_all()
        if self.nav.launched:
            self.launcher.leave()
            self.nav.media.close()

    def _draw_scenes(self, canvas: Canvas) -> None:
        scenes = self.nav.scenes
        first = max(index for index, scene in enumerate(scenes) if not scene.overlay)
        if not scenes[first].opaque:
            canvas.backdrop()
        for scene in scenes[first:]:
            if scene.overlay:
                canvas.veil(None, INK, 0.72)
            scene.draw(canvas, scene is scenes[-1])

    def _start_as_asked(self) -> None:
        options = self.nav.options
        if options.mode:
            self.launcher.start(options.mode, options.lineup)
            if not options.autoplay:
                self.nav.skip_setup_without_cameras()

    def _update_launcher(self) -> list[Event]:
        nav, launcher, options = self.nav, self.launcher, self.nav.options
        events = launcher.update(self._context.now)
        self._route()
        while launcher.recorder.notices:
            self._context.notify(launcher.recorder.notices.pop(0))
        nav.requests.update(launcher.hosting, nav.own_room, nav.top)
        base = nav.scenes[0]
        if session := launcher.session:
            for event in events:
                base.note(event)
            nav.media.update(session, launcher.recorder.history, events)
        if options.autoplay and launcher.done and base.shows_result:
            shown_s = _FAST_RESULT_S if options.fast else _AUTOPLAY_RESULT_S
            if base.age_s >= shown_s:
                nav.quit()
        return events

    def _route(self) -> None:
        nav = self.nav
        wanted: type[Scene] = MenuScene
        stage = nav.launcher.stage if nav.launched else None
        if stage:
            from shadowbox.ui.routes import scene_for

            wanted = scene_for(stage)
        if nav.scenes and type(nav.scenes[0]) is wanted:
            return
        new_stage, self._stage = stage is not self._stage, stage
        if not nav.scenes or new_stage or wanted.live or nav.scenes[0].live:
            nav.close_all()
            nav.open(wanted)
        else:  # Another computer may have caused this, so what the player has open stays open.
            nav.scenes[0].leave()
            nav.scenes[0] = wanted(nav)
        if new_stage and (room := nav.own_room):
            from shadowbox.ui.scenes.room.phones import open_phones_if_needed

            open_phones_if_needed(nav, room)
