"""Turns one phone's tap into an input or a request for its own person, and says if it counted."""

from shadowbox.game.inputs import UNNUMBERED, PlayerInput, Ready
from shadowbox.game.rules import Control, Phase, Seat
from shadowbox.phones.messages import Answer, Tap, TapKind
from shadowbox.play.host.server import Server
from shadowbox.play.local.turn import Turn
from shadowbox.room.players import Person
from shadowbox.room.requests import Back, Guess, Request, SitOut

_COUNTED, _TOO_LATE = Answer(True), Answer(False, "Too late.")


def apply_tap(server: Server, person: Person, tap: Tap, now: float) -> Answer:
    if tap.kind in (TapKind.SIT_OUT, TapKind.PLAY):
        request = SitOut(person.id, tap.kind is TapKind.SIT_OUT)
        return _COUNTED if request.out == person.sitting_out else _ask(server, person, request)
    if tap.round != server.view.round:
        return _TOO_LATE
    replays = server.view.replaying and server.roster.ring[server.view.looker] == person.id
    if tap.direction and tap.direction not in server.view.free and not replays:
        return Answer(False, "That way is already in the chain.")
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
    view, answer = server.view, _COUNTED
    if tap.kind is TapKind.MOVE and tap.direction:
        turn = Turn(view, seat, now, view.players[seat].control is Control.HEAD)
        if seat == view.pointer and view.phase in (Phase.CUE, Phase.LOOK):
            return Answer(False, "Your first pick stands.")
        if not (turn.picking or turn.looking):
            return Answer(False, "It is not your turn.")
        if turn.looking and turn.by_head:
            return Answer(False, "Look by turning your head.")
        if view.replaying and tap.direction != view.replay[view.replayed]:
            answer = Answer(False, "Wrong move: replay from the start.")
        given = turn.move(tap.direction, UNNUMBERED)
    elif tap.kind is TapKind.READY:
        detector = server.detector(seat)
        if detector and not (detector.report.calibrated or detector.report.stalled):
            return Answer(False, "Face the camera and hold still first.")
        given = Ready(tap.round)
    else:
        return Answer(False, "You are in the ring.")
    return answer if server.act(person.machine, seat, given) else _TOO_LATE
