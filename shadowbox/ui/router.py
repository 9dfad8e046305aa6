"""Which scene is shown, worked out from the launcher's state. `room_scenes.py` does a room's.

Scenes are imported where they are opened, so that the menu does not wait for them.
"""

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING

from pygame import FRect

from shadowbox.errors import ShadowboxError
from shadowbox.game.events import Event, Reveal
from shadowbox.play.options import LaunchOptions, Lineup, Mode
from shadowbox.room.formats.table import PARTY_FORMATS
from shadowbox.ui.audio.soundtrack import loops_for
from shadowbox.ui.context import Context
from shadowbox.ui.draw.canvas import Canvas
from shadowbox.ui.draw.theme import CREAM, GOLD, INK
from shadowbox.ui.input.intents import Intent
from shadowbox.ui.join_requests import JoinRequests
from shadowbox.ui.ring.layout import BESIDE_CLOCK, CORNERS
from shadowbox.ui.saving.recording_saver import RecordingSaver
from shadowbox.ui.scenes.menu.main_menu import MenuScene
from shadowbox.ui.scenes.scene import Scene
from shadowbox.ui.scenes.screens import Screen
from shadowbox.ui.scenes.stack import Stack
from shadowbox.ui.widgets import Draft

if TYPE_CHECKING:
    from shadowbox.play.launcher import Launcher
    from shadowbox.play.stages import RunningRoom
    from shadowbox.ui.ring.match_media import MatchMedia
    from shadowbox.ui.scenes.room.room_scenes import RoomScenes

_AUTOPLAY_RESULT_S, _FAST_RESULT_S = 2.0, 0.3


_ENDINGS = Screen.RESULT, Screen.CHAMPION
# Another machine can move a room among these, which must not close what a player has open.
_BETWEEN_MATCHES = set(Screen) - {Screen.MENU, Screen.SETUP, Screen.JOIN, Screen.MATCH}


class Router:
    def __init__(
        self,
        context: Context,
        options: LaunchOptions,
        make_launcher: Callable[[], "Launcher"],
        quit: Callable[[], None],
    ) -> None:
        self.stack = Stack()
        self._context, self._options = context, options
        self._make_launcher, self._quit = make_launcher, quit
        self._launched = False
        self._screen: Screen | None = None
        self._recordings = RecordingSaver(context.notify)
        self._requests = JoinRequests(context)

    @cached_property
    def launcher(self) -> "Launcher":
        self._launched = True
        return self._make_launcher()

    @cached_property
    def media(self) -> "MatchMedia":
        from shadowbox.ui.ring.match_media import MatchMedia

        return MatchMedia(self._context)

    @property
    def linked(self) -> bool:
        return self._launched and self.launcher.linked

    def open(self) -> None:
        options = self._options
        might_resume = options.mode is None or options.lineup.format in PARTY_FORMATS
        if might_resume and self._context.prefs.party_store.resumable:
            self._route()
            self._offer_to_resume(self._start_as_asked)
        else:
            self._start_as_asked()
        self._route()

    def handle(self, intent: Intent) -> bool:
        """Returns true if the intent was used."""
        used = self._requests.handle(intent) or self.stack.top.handle(intent)
        self._route()  # Without this, a second press could reach a scene that should have closed.
        return used

    def update(self) -> bool:
        """Returns true if a reveal has just come."""
        events = self._follow_launcher(self.launcher) if self._launched else []
        self.stack.top.update()
        self._route()
        session = self.launcher.session if self._launched else None
        self._context.sound.loop(loops_for(session.view if session else None), self._context.now)
        return any(isinstance(event, Reveal) for event in events)

    def draw(self, canvas: Canvas) -> None:
        self.stack.draw(canvas)
        if self._launched:
            self.media.clips.draw_more()
        under_banner = self._requests.draw_banner(canvas)
        if notice := self._context.notice or self._camera_problem_while_gathering():
            box = FRect(190, 100 if under_banner else 8, 900, 70)
            if self._screen is Screen.MATCH:
                box = CORNERS[1] if under_banner else BESIDE_CLOCK[0]
            canvas.panel(box, INK, GOLD)
            canvas.paragraph(notice, box.inflate(-40, -12), 21, CREAM)

    def _camera_problem_while_gathering(self) -> str | None:
        """A party's first screen shows no camera, so it has no box in which to say this."""
        slots = self.launcher.slots.all if self._screen is Screen.GATHERING else []
        return next((slot.problem for slot in slots if slot.problem), None)

    def recalibrate(self) -> None:
        if self._launched:
            self.launcher.recalibrate()

    def save_recordings(self) -> None:
        slots = self.launcher.slots.all if self._launched else []
        self._recordings.save([slot.detector.recording for slot in slots if slot.detector])

    def close(self) -> None:
        self.stack.clear()
        if self._launched:
            self.launcher.leave()
            self.media.close()
        self._recordings.close()

    def _start_as_asked(self) -> None:
        if mode := self._options.mode:
            self.launcher.start(mode, self._options.lineup)
            if not self._options.autoplay and all(s.by_keys for s in self.launcher.slots.all):
                self._enter()

    def _offer_to_resume(self, otherwise: Callable[[], None] = lambda: None) -> None:
        from shadowbox.ui.scenes.question import Answer, QuestionScene
        from shadowbox.ui.scenes.room.questions import resuming

        if party := self._context.prefs.party_store.resumable:

            def resume() -> None:
                self.launcher.resume(party)
                if all(slot.by_keys for slot in self.launcher.slots.all):
                    self._enter()

            question = resuming(party, resume, Answer("Not now", otherwise))
            self.stack.push(QuestionScene(self._context, self.stack.pop, *question))

    def _follow_launcher(self, launcher: "Launcher") -> list[Event]:
        events = launcher.update(self._context.now)
        self._route()
        while launcher.recorder.notices:
            self._context.notify(launcher.recorder.notices.pop(0))
        listed = self._screen is Screen.WAITING and len(self.stack.scenes) == 1
        self._requests.update(launcher.hosting, self.stack.top, listed)
        self._requests.update_claims(self._own_room)
        if session := launcher.session:
            for event in events:
                self.stack.scenes[0].note(event)
            self.media.follow(session, launcher.recorder.history, events)
            if self._options.autoplay and launcher.done and self._result_was_seen:
                self._quit()
        return events

    @property
    def _result_was_seen(self) -> bool:
        shown_s = _FAST_RESULT_S if self._options.fast else _AUTOPLAY_RESULT_S
        return self._screen in _ENDINGS and self.stack.scenes[0].age_s >= shown_s

    def _wanted(self) -> Screen:
        if not self._launched:
            return Screen.MENU
        from shadowbox.play.stages import AtMenu, InRoom, Searching

        stage = self.launcher.stage
        if isinstance(stage, InRoom):
            from shadowbox.ui.scenes.room.room_scenes import screen_for

            return screen_for(stage)
        if isinstance(stage, AtMenu):
            return Screen.MENU
        return Screen.JOIN if isinstance(stage, Searching) else Screen.SETUP

    def _route(self) -> None:
        before, self._screen = self._screen, self._wanted()
        if self._screen is before:
            return
        if {before, self._screen} <= _BETWEEN_MATCHES:
            self.stack.replace_base(self._base_scene(self._screen))
        else:
            self.stack.clear()
            self.stack.push(self._base_scene(self._screen))
        just_entered = before in (None, Screen.MENU, Screen.SETUP)
        room = self._own_room if just_entered and self._options.phones else None
        if room and room.invitation.guests:
            self._room_scenes.open_phones(room)

    @property
    def _own_room(self) -> "RunningRoom | None":
        if not self._launched:
            return None
        from shadowbox.play.stages import RunningRoom

        return self.launcher.stage if isinstance(self.launcher.stage, RunningRoom) else None

    def _base_scene(self, screen: Screen) -> Scene:
        context = self._context
        if screen is Screen.MENU:
            return MenuScene(
                context,
                self._start,
                self._open_party,
                self._offer_to_resume,
                self._open_help,
                self._open_options,
                self._quit,
            )
        from shadowbox.play.stages import InRoom, Searching

        stage = self.launcher.stage
        if isinstance(stage, InRoom):
            return self._room_scenes.build(screen, stage)
        if isinstance(stage, Searching):
            from shadowbox.ui.scenes.menu.join import JoinScene

            return JoinScene(context, self._leave, stage.search, self._open_keyboard)
        return self._setup_scene(self._leave, self._enter)

    @cached_property
    def _room_scenes(self) -> "RoomScenes":
        from shadowbox.ui.scenes.room.room_scenes import RoomScenes

        return RoomScenes(
            self._context,
            self.stack,
            self.launcher.recorder.history,
            self.media,
            self._requests,
            leave=self._leave,
            find_host=self._enter,
            open_setup=self._open_setup,
            open_options=self._open_options,
            open_keyboard=self._open_keyboard,
            add_person=self.launcher.add_person,
        )

    def _setup_scene(self, back: Callable[[], None], done: Callable[[], None]) -> Scene:
        from shadowbox.ui.scenes.menu.setup import SetupActions, SetupScene

        actions = SetupActions(done, self._open_keyboard, self._open_cameras)
        return SetupScene(self._context, back, self.launcher, actions, not self._options.autoplay)

    def _start(self, mode: Mode, lineup: Lineup | None = None) -> None:
        self.launcher.start(mode, lineup)
        if not self.launcher.slots.all:  # A machine that only watches has nothing to set up.
            self._enter()

    def _enter(self) -> None:
        try:
            self.launcher.enter()
        except ShadowboxError as error:
            self._context.notify(str(error))
            self._leave()

    def _leave(self) -> None:
        self.launcher.leave()
        self._context.pictures.forget()
        self.media.forget()

    def _open_party(self) -> None:
        from shadowbox.ui.scenes.menu.party_setup import PartySetupScene

        self.stack.push(
            PartySetupScene(self._context, self.stack.pop, self._start, self._open_keyboard)
        )

    def _open_help(self) -> None:
        from shadowbox.ui.scenes.menu.how_to_play import HowToPlayScene

        self.stack.push(HowToPlayScene(self._context, self.stack.pop))

    def _open_options(self) -> None:
        from shadowbox.ui.scenes.menu.options import OptionsScene

        self.stack.push(OptionsScene(self._context, self.stack.pop))

    def _open_keyboard(self, label: str, draft: Draft) -> None:
        from shadowbox.ui.scenes.keyboard import KeyboardScene

        self.stack.push(KeyboardScene(self._context, self.stack.pop, label, draft))

    def _open_setup(self) -> None:
        self.stack.push(self._setup_scene(self.stack.pop, self.stack.pop))
        self.recalibrate()

    def _open_cameras(self, index: int, seat: int) -> None:
        from shadowbox.ui.scenes.menu.cameras import CamerasScene

        slots = self.launcher.slots
        choose = partial(slots.choose, index)
        current = source.name if (source := slots.all[index].source) else ""
        self.stack.push(
            CamerasScene(self._context, self.stack.pop, slots.pool, seat, choose, current)
        )
