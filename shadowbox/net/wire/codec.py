"""Messages to maps and back. Decoding checks every field and ignores whatever it does not know."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass
from enum import StrEnum
from typing import Any

from shadowbox.game.events import Event, GameOver, MatchOver, Reveal, Signal
from shadowbox.game.inputs import Forfeit, Look, Pick, Ready, Status
from shadowbox.game.rules import (
    CHAIN_TO_WIN,
    MAX_WINS,
    Control,
    Direction,
    FirstPointer,
    Head,
    Phase,
    Reason,
    Rules,
    RuleSet,
    Stall,
)
from shadowbox.game.view import PlayerView, View
from shadowbox.net.wire.fields import Fields
from shadowbox.net.wire.framing import Map
from shadowbox.net.wire.limits import PROTOCOL, ProtocolError
from shadowbox.net.wire.messages import (
    Ack,
    Hello,
    Message,
    Offer,
    Picture,
    Ping,
    Query,
    Refuse,
    Resume,
    Resumed,
    State,
    VideoHello,
    Waiting,
    Welcome,
)


def encode(message: Message) -> Map:
    if isinstance(message, State):
        events = [_encode_event(event) for event in message.events]
        return {"type": "state", "view": _plain(message.view), "events": events}
    return {"type": _MESSAGE_NAMES[type(message)], **_plain(message)}


def decode(raw: Map) -> Message | None:
    """The message, or None if its type is a later release's."""
    message = Fields(raw)
    known = _MESSAGES.get(message.text("type"))
    return known[1](message) if known else None


def _plain(value: Any) -> Any:
    if isinstance(value, StrEnum):
        return value.value
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    if is_dataclass(value):
        return {field.name: _plain(getattr(value, field.name)) for field in fields(value)}
    return value


def _encode_event(event: Event) -> Map:
    if isinstance(event, Signal):
        return {"type": event.value}
    return {"type": _EVENT_NAMES[type(event)], **_plain(event)}


def _event(f: Fields) -> Event | None:
    name = f.text("type")
    if name in _EVENTS:
        return _EVENTS[name][1](f)
    return next((signal for signal in Signal if signal.value == name), None)


def _reveal(f: Fields) -> Reveal:
    reveal = Reveal(
        f.seat("pointer"),
        f.choice("pick", Direction),
        f.choice("look", Direction),
        f.choices("free", Direction, len(Direction)),
        f.choices("chain", Direction, CHAIN_TO_WIN),
    )
    if not {reveal.pick, reveal.look} <= set(reveal.free) or reveal.hit != bool(reveal.chain):
        raise ProtocolError("a reveal contradicts itself")
    return reveal


def _game_over(f: Fields) -> GameOver:
    return GameOver(f.seat("winner"), f.choice("reason", Reason))


def _match_over(f: Fields) -> MatchOver:
    first, second = (
        Fields({"score": n}).count("score", 0, MAX_WINS) for n in f.items("score", 2, 2)
    )
    return MatchOver(f.seat("winner"), f.choice("reason", Reason), (first, second))


def _rules(f: Fields) -> Rules:
    return Rules(
        f.choice("rule_set", RuleSet),
        f.count("wins", 1, MAX_WINS),
        f.choice("first_pointer", FirstPointer),
        f.flag("allow_repeats"),
    )


def _player(f: Fields) -> PlayerView:
    return PlayerView(
        name=f.name("name"),
        control=f.choice("control", Control),
        head=f.choice("head", Head),
        present=f.flag("present"),
        ready=f.flag("ready"),
        score=f.count("score", 0, MAX_WINS),
        stall=f.choice("stall", Stall) if f.has("stall") else None,
        freeze_left_s=f.seconds("freeze_left_s"),
    )


def _view(f: Fields) -> View:
    first, second = (_player(Fields(item)) for item in f.items("players", 2, 2))
    view = View(
        players=(first, second),
        rules=_rules(f.nested("rules")),
        phase=f.choice("phase", Phase),
        round=f.count("round"),
        pointer=f.seat("pointer"),
        chain=f.choices("chain", Direction, CHAIN_TO_WIN),
        replayed=f.count("replayed", 0, CHAIN_TO_WIN - 1),
        remaining_s=f.seconds("remaining_s"),
        length_s=f.seconds("length_s"),
        paused=f.flag("paused"),
        last_reveal=_reveal(f.nested("last_reveal")) if f.has("last_reveal") else None,
        game_over=_game_over(f.nested("game_over")) if f.has("game_over") else None,
        match_over=_match_over(f.nested("match_over")) if f.has("match_over") else None,
    )
    # A screen relies on these, so a host that leaves one out is dropped here.
    needed = {Phase.REVEAL: "last_reveal", Phase.BETWEEN: "game_over", Phase.OVER: "match_over"}
    if view.phase in needed and not f.has(needed[view.phase]):
        raise ProtocolError(f"the phase '{view.phase}' needs '{needed[view.phase]}'")
    return view


def _state(f: Fields) -> State:
    events = (_event(Fields(item)) for item in f.items("events"))
    return State(_view(f.nested("view")), tuple(event for event in events if event is not None))


def _version(f: Fields) -> tuple[int, str]:
    return f.count("protocol"), f.text("release", 32) if f.has("release") else "unknown"


def _hello(f: Fields) -> Hello:
    protocol, release = _version(f)
    if protocol != PROTOCOL:  # the rest may have changed shape, and is not needed to refuse it
        return Hello("", protocol, release, ())
    return Hello(f.name("name"), protocol, release, f.words("capabilities"))


def _offer(f: Fields) -> Offer:
    return Offer(
        f.text("id", 32),
        f.name("name"),
        f.count("port", 1, 65535),
        f.text("rule_set", 16) if f.has("rule_set") else "",
        f.count("wins", 0, 9999) if f.has("wins") else 0,
        f.has("busy") and f.flag("busy"),
        *_version(f),
    )


_EVENTS: dict[str, tuple[type, Callable[[Fields], Event]]] = {
    "reveal": (Reveal, _reveal),
    "game_over": (GameOver, _game_over),
    "match_over": (MatchOver, _match_over),
}
_MESSAGES: dict[str, tuple[type, Callable[[Fields], Message]]] = {
    "hello": (Hello, _hello),
    "waiting": (Waiting, lambda f: Waiting()),
    "welcome": (Welcome, lambda f: Welcome(f.blob("token"), *_version(f), f.words("capabilities"))),
    "refuse": (Refuse, lambda f: Refuse(f.text("reason"), *_version(f))),
    "resume": (Resume, lambda f: Resume(f.blob("token"), f.count("attempt"), f.count("received"))),
    "resumed": (Resumed, lambda f: Resumed(f.count("received"))),
    "ping": (Ping, lambda f: Ping()),
    "state": (State, _state),
    "ready": (Ready, lambda f: Ready(f.count("round"))),
    "pick": (Pick, lambda f: Pick(f.count("round"), f.choice("direction", Direction))),
    "look": (
        Look,
        lambda f: Look(f.count("round"), f.count("index"), f.choice("direction", Direction)),
    ),
    "forfeit": (Forfeit, lambda f: Forfeit(f.count("round"))),
    "status": (Status, lambda f: Status(f.choice("control", Control), f.choice("head", Head))),
    "video_hello": (VideoHello, lambda f: VideoHello(f.blob("token"))),
    "picture": (Picture, lambda f: Picture(f.count("number"), f.blob("jpeg"))),
    "ack": (Ack, lambda f: Ack(f.count("number"))),
    "query": (Query, lambda f: Query(f.count("protocol"))),
    "offer": (Offer, _offer),
}
_EVENT_NAMES = {kind: name for name, (kind, _) in _EVENTS.items()}
_MESSAGE_NAMES = {kind: name for name, (kind, _) in _MESSAGES.items()}
