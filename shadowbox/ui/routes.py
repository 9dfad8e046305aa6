"""Which scene each of the launcher's stages shows. A new mode adds its stage to `scene_for`."""

from shadowbox.game.rules import Phase
from shadowbox.play.link.states import LinkState
from shadowbox.play.stages import (
    AtMenu,
    HostingRoom,
    InRoom,
    PlayingCrowd,
    Searching,
    SettingUp,
    Stage,
)
from shadowbox.room.contest import FormatName, Progression
from shadowbox.ui.scenes.crowd.sofa import SofaScene
from shadowbox.ui.scenes.menu.join import JoinScene
from shadowbox.ui.scenes.menu.main_menu import MenuScene
from shadowbox.ui.scenes.menu.setup import SetupScene
from shadowbox.ui.scenes.room.champion import ChampionScene
from shadowbox.ui.scenes.room.gathering import GatheringScene
from shadowbox.ui.scenes.room.ladder import LadderScene
from shadowbox.ui.scenes.room.ladder_result import LadderResultScene
from shadowbox.ui.scenes.room.lobby import LobbyScene
from shadowbox.ui.scenes.room.match import MatchScene
from shadowbox.ui.scenes.room.next_up import NextUpScene
from shadowbox.ui.scenes.room.party_result import PartyResultScene
from shadowbox.ui.scenes.room.reconnecting import ReconnectingScene
from shadowbox.ui.scenes.room.result import ResultScene
from shadowbox.ui.scenes.scene import Scene

# Each format has a scene for before a match, and one for after it.
_AROUND_A_MATCH: dict[FormatName, tuple[type[Scene], type[Scene]]] = {
    FormatName.DUEL: (LobbyScene, ResultScene),
    FormatName.LADDER: (LadderScene, LadderResultScene),
}
_IN_A_PARTY = NextUpScene, PartyResultScene


def scene_for(stage: Stage) -> type[Scene]:
    match stage:
        case AtMenu():
            return MenuScene
        case SettingUp():
            return SetupScene
        case Searching():
            return JoinScene
        case PlayingCrowd():
            return SofaScene
    return _room_scene(stage)


def _room_scene(stage: InRoom) -> type[Scene]:
    session = stage.session
    view, contest, ended = session.view, session.roster.contest, session.disconnect_message
    if session.link_state is LinkState.AWAY and not ended:
        return ReconnectingScene
    if contest.progression is Progression.FINISHED or (ended and contest.has_begun):
        return ChampionScene
    if contest.progression is Progression.GATHERING:
        return GatheringScene
    before, after = _AROUND_A_MATCH.get(contest.format, _IN_A_PARTY)
    if view.phase is not Phase.LOBBY:
        return MatchScene if view.phase.timed else after
    alone = isinstance(stage, HostingRoom) and not all(player.present for player in view.players)
    return GatheringScene if alone and before is LobbyScene else before
