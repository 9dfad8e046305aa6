"""The game on standard output: JSON events for programs, or plain lines for a headless run."""

import json
from typing import Any

from shadowbox.game.crowd import CrowdEvent, CrowdOver, CrowdReveal, CrowdStart
from shadowbox.game.events import Event, GameOver, MatchOver, Reveal, Signal
from shadowbox.play.reports import (
    Connected,
    Found,
    Guessed,
    Listening,
    PartyOver,
    PhonesInvited,
    Played,
    Report,
)


class EventLog:
    def __init__(self, as_json: bool = False, as_text: bool = False) -> None:
        self._as_json, self._as_text = as_json, as_text

    def say(self, text: str, **fields: Any) -> None:
        if self._as_json:
            if fields:
                # A file's name that is not UTF-8 would make a strict parser refuse the line.
                valid = json.dumps(fields, ensure_ascii=False).encode(errors="replace")
                print(json.dumps(json.loads(valid)), flush=True)
        elif self._as_text:
            print(text, flush=True)

    def report(self, report: Report) -> None:
        match report:
            case Listening(port, addresses):
                where = " or ".join(f"{address}:{port}" for address in addresses)
                self.say(f"Waiting for a guest at {where}", event="listening", port=port)
            case PhonesInvited(url):
                self.say(f"Phones can open {url}", event="phones", url=url)
            case Found(name, address):
                self.say(f"Found {name} at {address}")
            case Connected(name):
                self.say(f"Connected to {name}", event="connected", name=name, encrypted=True)
            case PartyOver(champion, wins, points):
                text = f"{champion} is the champion" if champion else "The party was ended early"
                self.say(
                    text, event="party_over", champion=champion, wins=wins, guess_points=points
                )
            case Guessed(right, wrong):
                text = f"Guessed right: {', '.join(right) or 'nobody'}"
                self.say(text, event="guesses", right=right, wrong=wrong)
            case Played(event, names, twist):
                self._played(event, names, twist)
            case _:
                self._crowd(report)

    def _crowd(self, event: CrowdEvent) -> None:
        match event:
            case CrowdStart(order, laps):
                text = f"{', '.join(order)} play {laps} laps"
                self.say(text, event="crowd_start", players=order, laps=laps)
            case CrowdReveal(practice=False):
                looks = ", ".join(f"{colour} {look}" for colour, look in event.looks.items())
                self.say(
                    f"{event.pointer} points {event.pick}: {looks}",
                    event="crowd_reveal",
                    pointer=event.pointer,
                    pick=event.pick,
                    looks=event.looks,
                    chain=event.chain,
                    points=event.points,
                )
            case CrowdOver(winners, points):
                text = f"The most points: {', '.join(winners)}"
                self.say(text, event="crowd_over", winners=winners, points=points)

    def _played(self, event: Event, names: tuple[str, str], twist: str | None) -> None:
        match event:
            case Signal.MATCH_START:
                text = "{} against {}".format(*names) + (f" ({twist})" if twist else "")
                self.say(text, event="match_start", players=names, twist=twist)
            case Reveal(pick=pick, look=look, chain=chain, hot=hot):
                pointer, looker = names[event.pointer], names[event.looker]
                outcome = f"hit {len(chain)}" if event.hit else "dodged"
                self.say(
                    f"{pointer} points {pick}, {looker} looks {look}: {outcome}",
                    event="reveal",
                    pointer=pointer,
                    looker=looker,
                    pick=pick,
                    look=look,
                    chain=tuple(dict.fromkeys(chain)) if hot else chain,
                    **({"hot": hot} if hot else {}),
                )
            case GameOver(winner, reason):
                text = f"{names[winner]} wins the game ({reason})"
                self.say(text, event="game_over", winner=names[winner], reason=reason)
            case MatchOver(winner, reason, score, certain):
                games = f"{score[winner]}-{score[1 - winner]}"
                how = reason if certain else "the connection was lost"
                self.say(
                    f"{names[winner]} wins the match {games} ({how})",
                    event="match_over",
                    winner=names[winner],
                    reason=reason,
                    score=dict(zip(names, score, strict=True)),
                )
