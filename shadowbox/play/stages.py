"""Where this machine is, from the menu to a room. Each stage holds only what exists in it."""

from dataclasses import dataclass

from shadowbox.play.crowd import CrowdGame
from shadowbox.play.guest.client import Client
from shadowbox.play.guest.search import HostSearch
from shadowbox.play.host.hosting import Hosting
from shadowbox.play.host.ladder import LadderRun
from shadowbox.play.host.saving import PartySaver
from shadowbox.play.host.server import Server
from shadowbox.play.local.people import LocalPeople
from shadowbox.play.phones.invitation import Invitation


@dataclass(frozen=True)
class AtMenu:
    pass


@dataclass(frozen=True)
class SettingUp:
    """The players are choosing names and cameras."""

    people: LocalPeople


@dataclass(frozen=True)
class Searching:
    people: LocalPeople
    search: HostSearch


@dataclass(frozen=True)
class Visiting:
    """This machine is in another's room."""

    people: LocalPeople
    session: Client


@dataclass(frozen=True)
class RunningRoom:
    """This machine runs a room. The two stages below add to it."""

    people: LocalPeople
    session: Server
    saver: PartySaver
    invitation: Invitation


@dataclass(frozen=True)
class HostingRoom(RunningRoom):
    hosting: Hosting


@dataclass(frozen=True)
class ClimbingLadder(RunningRoom):
    ladder: LadderRun


@dataclass(frozen=True)
class PlayingCrowd:
    """A crowd has no names and no room."""

    game: CrowdGame


InRoom = Visiting | RunningRoom
WithPeople = SettingUp | Searching | InRoom
Stage = AtMenu | PlayingCrowd | WithPeople
