"""Which scene a room needs, and how each is wired. It is imported once a room is entered."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from shadowbox.errors import ShadowboxError
from shadowbox.game.rules import Phase
from shadowbox.play.guest.client import Client
from shadowbox.play.host.server import Server
from shadowbox.play.link.states import LinkState
from shadowbox.play.local.session import Session
from shadowbox.play.own_room import start_contest
from shadowbox.play.stages import ClimbingLadder, HostingRoom, InRoom, RunningRoom
from shadowbox.room.contest import Progression
from shadowbox.room.formats.table import FORMATS
from shadowbox.room.history import History
from shadowbox.ui.context import Context
from shadowbox.ui.join_requests import JoinRequests
from shadowbox.ui.ring.match_media import MatchMedia
from shadowbox.ui.scenes.formats import display_of
from shadowbox.ui.scenes.question import QuestionScene
from shadowbox.ui.scenes.room import questions
from shadowbox.ui.scenes.room.add_name import AddNameScene
from shadowbox.ui.scenes.room.champion import ChampionScene
from shadowbox.ui.scenes.room.gathering import GatheringScene
from shadowbox.ui.scenes.room.ladder import LadderScene
from shadowbox.ui.scenes.room.ladder_result import LadderResultScene
from shadowbox.ui.scenes.room.lobby import LobbyScene
from shadowbox.ui.scenes.room.match import MatchScene
from shadowbox.ui.scenes.room.next_up import NextUpScene
from shadowbox.ui.scenes.room.party_result import PartyResultScene
from shadowbox.ui.scenes.room.pause import PauseScene
from shadowbox.ui.scenes.room.people import PeopleScene
from shadowbox.ui.scenes.room.phones import PhonesScene
from shadowbox.ui.scenes.room.reconnecting import ReconnectingScene
from shadowbox.ui.scenes.room.result import ResultActions, ResultScene
from shadowbox.ui.scenes.room.waiting import WaitingScene
from shadowbox.ui.scenes.scene import Scene
from shadowbox.ui.scenes.screens import Screen
from shadowbox.ui.scenes.stack import Stack
from shadowbox.ui.widgets import Draft

_BEFORE_AND_AFTER = {Progression.GATHERING: Screen.GATHERING, Progression.FINISHED: Screen.CHAMPION}


def screen_for(stage: InRoom) -> Screen:
    view, roster = stage.session.view, stage.session.roster
    if stage.session.link_state is LinkState.AWAY and not stage.session.disconnect_message:
        return Screen.RECONNECTING
    if stage.session.disconnect_message and roster.contest.has_begun:
        return Screen.CHAMPION
    if screen := _BEFORE_AND_AFTER.get(roster.contest.progression):
        return screen
    display = display_of(roster)
    if view.phase is not Phase.LOBBY:
        return Screen.MATCH if view.phase.timed else display.result
    alone = isinstance(stage, HostingRoom) and not all(player.present for player in view.players)
    return Screen.WAITING if alone and display.lobby is Screen.LOBBY else display.lobby


@dataclass(frozen=True)
class RoomScenes:
    context: Context
    stack: Stack
    history: History
    media: MatchMedia
    requests: JoinRequests
    leave: Callable[[], None]
    find_host: Callable[[], None]
    open_setup: Callable[[], None]
    open_options: Callable[[], None]
    open_keyboard: Callable[[str, Draft], None]
    add_person: Callable[[str], None]

    def build(self, screen: Screen, stage: InRoom) -> Scene:
        context, session, setup = self.context, stage.session, self.open_setup
        leave = partial(self._ask_before_leaving, session)
        phones = None
        if isinstance(stage, RunningRoom) and not session.against_bot:
            phones = partial(self.open_phones, stage)
        people = partial(self._open_people, session, phones)
        pause = partial(self._open_pause, session, phones)
        result = self.history, self.media, ResultActions(pause, setup, self.find_host)
        start = self.find_host
        if isinstance(stage, RunningRoom):
            start = partial(self._start_contest, stage)
        builders: dict[Screen, Callable[[], Scene]] = {
            Screen.GATHERING: partial(
                GatheringScene, context, leave, stage, start, people, self._open_add_name, phones
            ),
            Screen.LOBBY: partial(LobbyScene, context, leave, session, setup, people, phones),
            Screen.NEXT_UP: partial(NextUpScene, context, people, session, setup),
            Screen.MATCH: partial(MatchScene, context, pause, session, self.history),
            Screen.RESULT: partial(ResultScene, context, leave, session, *result),
            Screen.PARTY_RESULT: partial(PartyResultScene, context, leave, session, *result),
            Screen.CHAMPION: partial(
                ChampionScene, context, leave, session, self.media.podium, start
            ),
        }
        if isinstance(stage, HostingRoom):
            builders[Screen.WAITING] = partial(
                WaitingScene,
                context,
                leave,
                session,
                stage.hosting,
                self.requests,
                setup,
                partial(self.open_phones, stage),
            )
        elif isinstance(stage, ClimbingLadder):
            builders[Screen.LADDER] = partial(
                LadderScene, context, leave, session, stage.ladder, setup
            )
            builders[Screen.LADDER_RESULT] = partial(
                LadderResultScene, context, leave, stage, *result
            )
        elif isinstance(session, Client):
            builders[Screen.RECONNECTING] = partial(ReconnectingScene, context, leave, session)
        return builders[screen]()

    def open_phones(self, stage: RunningRoom) -> None:
        try:
            stage.invitation.open()
        except ShadowboxError as error:
            self.context.notify(str(error))
            return
        start = partial(self._start_contest, stage)
        self.stack.push(
            PhonesScene(self.context, self.stack.pop, stage.session, stage.invitation, start)
        )

    def _ask_before_leaving(self, session: Session) -> None:
        """One key must not end an evening. A duel that nobody is watching is left at once."""
        roster, hosts = session.roster, isinstance(session, Server)
        matters = FORMATS[roster.contest.format].keeps_places or (hosts and roster.audience)
        nothing_to_lose = len(roster.machines) == 1 and not (
            roster.contest.order or roster.has_phones
        )
        if session.disconnect_message or not matters or nothing_to_lose:
            self.leave()
            return
        question = (
            questions.host_leaving(session, self.leave)
            if isinstance(session, Server)
            else questions.guest_leaving(session, self.leave)
        )
        self.stack.push(QuestionScene(self.context, self.stack.pop, *question))

    def _start_contest(self, stage: RunningRoom) -> None:
        start_contest(stage.session, self.context.settings)

    def _open_people(self, session: Session, phones: Callable[[], None] | None) -> None:
        def leave() -> None:
            self.stack.pop()
            self._ask_before_leaving(session)

        self.stack.push(
            PeopleScene(
                self.context,
                self.stack.pop,
                session,
                self.requests,
                leave,
                self._open_add_name,
                phones,
            )
        )

    def _open_add_name(self) -> None:
        self.stack.push(
            AddNameScene(self.context, self.stack.pop, self.add_person, self.open_keyboard)
        )

    def _open_pause(self, session: Session, phones: Callable[[], None] | None) -> None:
        people = partial(self._open_people, session, phones)
        if session.seated and session.view.undecided:
            back = self.stack.pop
            self.stack.push(
                PauseScene(self.context, back, session, self.open_options, people, phones)
            )
        else:
            people()
