"""The match on standard output: JSON events for programs, or plain lines for a headless run."""

import json
from typing import Any

from shadowbox.game.events import Event, GameOver, MatchOver, Reveal


class Journal:
    def __init__(self, as_json: bool = False, as_text: bool = False) -> None:
        self._as_json, self._as_text = as_json, as_text

    def say(self, text: str, **fields: Any) -> None:
        if self._as_json:
            if fields:
                print(json.dumps(fields), flush=True)
        elif self._as_text:
            print(text, flush=True)

    def listening(self, port: int, addresses: list[str]) -> None:
        where = " or ".join(f"{address}:{port}" for address in addresses)
        self.say(f"Waiting for a guest at {where}", event="listening", port=port)

    def note(self, event: Event, names: tuple[str, str]) -> None:
        match event:
            case Reveal(pick=pick, look=look, chain=chain):
                pointer, looker = names[event.pointer], names[event.looker]
                outcome = f"hit {len(chain)}" if event.hit else "dodged"
                self.say(
                    f"{pointer} points {pick}, {looker} looks {look}: {outcome}",
                    event="reveal",
                    pointer=pointer,
                    looker=looker,
                    pick=pick,
                    look=look,
                    chain=chain,
                )
            case GameOver(winner, reason):
                text = f"{names[winner]} wins the game ({reason})"
                self.say(text, event="game_over", winner=names[winner], reason=reason)
            case MatchOver(winner, reason, score):
                games = f"{score[winner]}-{score[1 - winner]}"
                self.say(
                    f"{names[winner]} wins the match {games} ({reason})",
                    event="match_over",
                    winner=names[winner],
                    reason=reason,
                    score=dict(zip(names, score, strict=True)),
                )
