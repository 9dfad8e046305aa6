"""Which scene is shown, worked out from the launcher's state. Only this file knows the scenes.

Scenes are imported where they are opened, so that the menu does not wait for them.
"""

from collections.abc import Callable
from enum import Enum, auto
from functools import cached_property, partial
from typing import TYPE_CHECKING

from pygame import FRect

from shadowbox.errors import ShadowboxError
from shadowbox.game.events import Event, Reveal
from shadowbox.game.rules import Phase
from shadowbox.play.options import LaunchOptions, Lineup, Mode
from shadowbox.ui.audio.soundtrack import loops_for
from shadowbox.ui.context import Context
from shadowbox.ui.draw.canvas import Canvas
from shadowbox.ui.input.intents import Intent
from shadowbox.ui.join_requests import JoinRequests
from shadowbox.ui.recording_saver import RecordingSaver
from shadowbox.ui.scene import Scene
from shadowbox.ui.scenes.menu import MenuScene
from shadowbox.ui.stack import Stack
from shadowbox.ui.theme import CREAM, GOLD, INK
from shadowbox.ui.widgets import Draft

if TYPE_CHECKING:
    from shadowbox.play.launcher import Launcher
    from shadowbox.play.session import Session
    from shadowbox.ui.match_media import MatchMedia

_AUTOPLAY_RESULT_S, _FAST_RESULT_S = 2.0, 0.3


class Screen(Enum):
    MENU = auto()
    SETUP = auto()
    JOIN = auto()
    WAITING = auto()
    GATHERING = auto()
    NEXT_UP = auto()
    CHAMPION = auto()
    LOBBY = auto()
    MATCH = auto()
    RESULT = auto()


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
        from shadowbox.ui.match_media import MatchMedia

        return MatchMedia(self._context)

    @property
    def linked(self) -> bool:
        return self._launched and self.launcher.linked

    def open(self) -> None:
        if mode := self._options.mode:
            self.launcher.start(mode, self._options.lineup)
            if not self._options.autoplay and all(s.by_keys for s in self.launcher.slots.all):
                self._enter()
        self._route()

    def handle(self, intent: Intent) -> bool:
        """True if the intent was used."""
        used = self._requests.handle(intent) or self.stack.top.handle(intent)
        self._route()  # at once, or a second press would reach a scene that has had its turn
        return used

    def update(self) -> bool:
        """True if a reveal has just come."""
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
        top = 100 if self._requests.draw_banner(canvas) else 8
        if notice := self._context.notice:
            canvas.panel(FRect(190, top, 900, 70), INK, GOLD)
            canvas.paragraph(notice, FRect(210, top + 6, 860, 58), 21, CREAM)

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

    def _follow_launcher(self, launcher: "Launcher") -> list[Event]:
        events = launcher.update(self._context.now)
        self._route()
        while launcher.notices:
            self._context.notify(launcher.notices.pop(0))
        listed = self._screen is Screen.WAITING and len(self.stack.scenes) == 1
        self._requests.update(launcher.hosting, self.stack.top, listed)
        if session := launcher.session:
            for event in events:
                self.stack.scenes[0].note(event)
            self.media.follow(session, launcher.history, events)
            if self._options.autoplay and launcher.done and self._result_was_seen:
                self._quit()
        return events

    @property
    def _result_was_seen(self) -> bool:
        shown_s = _FAST_RESULT_S if self._options.fast else _AUTOPLAY_RESULT_S
        return (
            self._screen in (Screen.RESULT, Screen.CHAMPION)
            and self.stack.scenes[0].age_s >= shown_s
        )

    def _wanted(self) -> Screen:
        if not self._launched or self.launcher.mode is None:
            return Screen.MENU
        if self.launcher.session is None:
            return Screen.JOIN if self.launcher.search else Screen.SETUP
        session = self.launcher.session
        view, party = session.view, session.roster.party
        if party and (party.champion or session.parting):
            return Screen.CHAMPION
        if party and view.phase is Phase.LOBBY:
            return Screen.NEXT_UP if party.started else Screen.GATHERING
        if view.phase is not Phase.LOBBY:
            return Screen.MATCH if view.phase.timed else Screen.RESULT
        alone = self.launcher.hosting and not all(player.present for player in view.players)
        return Screen.WAITING if alone else Screen.LOBBY

    def _route(self) -> None:
        before, self._screen = self._screen, self._wanted()
        if self._screen is before:
            return
        if {before, self._screen} <= _BETWEEN_MATCHES:
            self.stack.replace_base(self._base_scene())
        else:
            self.stack.clear()
            self.stack.push(self._base_scene())

    def _base_scene(self) -> Scene:
        context = self._context
        if self._screen is Screen.MENU:
            return MenuScene(
                context,
                self._start,
                self._open_party,
                self._open_help,
                self._open_options,
                self._quit,
            )
        if self.launcher.session:
            return self._room_scene(self.launcher.session)
        if self.launcher.search:
            from shadowbox.ui.scenes.join import JoinScene

            return JoinScene(context, self._leave, self.launcher.search, self._open_keyboard)
        return self._setup_scene(self._leave, self._enter)

    def _room_scene(self, session: "Session") -> Scene:
        from shadowbox.ui.scenes.ladder import LadderScene
        from shadowbox.ui.scenes.lobby import LobbyScene
        from shadowbox.ui.scenes.match import MatchScene
        from shadowbox.ui.scenes.result import ResultActions, ResultScene
        from shadowbox.ui.scenes.waiting import WaitingScene

        context, history, hosting = self._context, self.launcher.history, self.launcher.hosting
        ladder, people = self.launcher.ladder, partial(self._open_people, session)
        pause = partial(self._open_pause, session, people)
        if self._screen in (Screen.GATHERING, Screen.NEXT_UP, Screen.CHAMPION):
            return self._party_scene(session, people)
        if self._screen is Screen.MATCH:
            return MatchScene(context, pause, session, history)
        if self._screen is Screen.RESULT:
            actions = ResultActions(pause, self._open_setup, self._enter)
            return ResultScene(context, self._leave, session, history, self.media, actions, ladder)
        if ladder:
            return LadderScene(context, self._leave, session, ladder, self._open_setup)
        if self._screen is Screen.WAITING and hosting:
            requests = self._requests
            return WaitingScene(context, self._leave, session, hosting, requests, self._open_setup)
        return LobbyScene(context, self._leave, session, self._open_setup, people)

    def _party_scene(self, session: "Session", people: Callable[[], None]) -> Scene:
        from shadowbox.ui.scenes.champion import ChampionScene
        from shadowbox.ui.scenes.gathering import GatheringScene
        from shadowbox.ui.scenes.next_up import NextUpScene

        if self._screen is Screen.GATHERING:
            return GatheringScene(self._context, self._leave, session, self.launcher, people)
        if self._screen is Screen.NEXT_UP:
            return NextUpScene(self._context, people, session, self._open_setup)
        again = self.launcher.start_party if session.can_configure else self._enter
        return ChampionScene(self._context, self._leave, session, again)

    def _setup_scene(self, back: Callable[[], None], done: Callable[[], None]) -> Scene:
        from shadowbox.ui.scenes.setup import SetupActions, SetupScene

        actions = SetupActions(done, self._open_keyboard, self._open_cameras)
        return SetupScene(self._context, back, self.launcher, actions, not self._options.autoplay)

    def _start(self, mode: Mode, lineup: Lineup | None = None) -> None:
        self.launcher.start(mode, lineup)
        if not self.launcher.slots.all:  # a machine that only watches has nothing to set up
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
        from shadowbox.ui.scenes.party_setup import PartySetupScene

        self.stack.push(
            PartySetupScene(self._context, self.stack.pop, self._start, self._open_keyboard)
        )

    def _open_people(self, session: "Session") -> None:
        from shadowbox.ui.scenes.people import PeopleScene

        self.stack.push(PeopleScene(self._context, self.stack.pop, session, self._leave))

    def _open_help(self) -> None:
        from shadowbox.ui.scenes.how_to_play import HowToPlayScene

        self.stack.push(HowToPlayScene(self._context, self.stack.pop))

    def _open_options(self) -> None:
        from shadowbox.ui.scenes.options import OptionsScene

        self.stack.push(OptionsScene(self._context, self.stack.pop))

    def _open_keyboard(self, label: str, draft: Draft) -> None:
        from shadowbox.ui.scenes.keyboard import KeyboardScene

        self.stack.push(KeyboardScene(self._context, self.stack.pop, label, draft))

    def _open_setup(self) -> None:
        self.stack.push(self._setup_scene(self.stack.pop, self.stack.pop))
        self.recalibrate()

    def _open_cameras(self, index: int, seat: int) -> None:
        from shadowbox.ui.scenes.cameras import CamerasScene

        slots = self.launcher.slots
        choose = partial(slots.choose, index)
        self.stack.push(CamerasScene(self._context, self.stack.pop, slots.pool, seat, choose))

    def _open_pause(self, session: "Session", people: Callable[[], None]) -> None:
        from shadowbox.ui.scenes.pause import PauseScene

        if session.seated and session.view.undecided:
            back, options = self.stack.pop, self._open_options
            self.stack.push(PauseScene(self._context, back, session, options, people))
        else:
            people()
