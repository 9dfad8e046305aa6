"""Turns one phone's tap into an input or a request for its own person, and says if it counted."""

from shadowbox.game.inputs import UNNUMBERED, PlayerInput, Ready
from shadowbox.game.rules import Control, Seat
from shadowbox.phones.messages import Answer, Tap, TapKind
from shadowbox.play.host.server import Server
from shadowbox.play.local.turn import Turn
from shadowbox.room.players import Person
from shadowbox.room.requests import Back, Guess, Request, SitOut

_COUNTED, _TOO_LATE = Answer(True), Answer(False, "Too late.")


def apply_tap(server: Server, person: Person, tap: Tap, now: float) -> Answer:
    if tap.kind in (TapKind.SIT_OUT, TapKind.PLAY):
        return _ask(server, person, SitOut(person.id, tap.kind is TapKind.SIT_OUT))
    if tap.round != server.view.round:
        return _TOO_LATE
    if tap.direction and tap.direction not in server.view.free and not server.view.replaying:
        return Answer(False, "That way is crossed out.")
    if person.id in server.roster.ring:
        return _fight(server, person, server.roster.ring.index(person.id), tap, now)
    if tap.kind is TapKind.MOVE and tap.direction:
        return _ask(server, person, Guess(person.id, tap.round, tap.direction))
    if tap.kind is TapKind.BACK and tap.seat is not None:
        return _ask(server, person, Back(person.id, tap.round, tap.seat))
    return Answer(False, "You are not in the ring.")


def _ask(server: Server, person: Person, request: Request) -> Answer:
    before = server.room
    server.request(request, person.machine)
    return _TOO_LATE if server.room is before else _COUNTED


def _fight(server: Server, person: Person, seat: Seat, tap: Tap, now: float) -> Answer:
    given: PlayerInput
    if tap.kind is TapKind.MOVE and tap.direction:
        turn = Turn(server.view, seat, now, server.view.players[seat].control is Control.HEAD)
        if not (turn.picking or turn.looking):
            return Answer(False, "It is not your turn.")
        if turn.looking and turn.by_head:
            return Answer(False, "Look by turning your head.")
        given = turn.move(tap.direction, UNNUMBERED)
    elif tap.kind is TapKind.READY:
        detector = server.detector(seat)
        if detector and not (detector.report.calibrated or detector.report.stalled):
            return Answer(False, "Face the camera and hold still first.")
        given = Ready(tap.round)
    else:
        return Answer(False, "You are in the ring.")
    return _COUNTED if server.act(person.machine, seat, given) else _TOO_LATE
