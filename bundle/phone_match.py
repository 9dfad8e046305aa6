"""Plays a match with phones over HTTP, against the game that the arguments start.

    python phone_match.py PROGRAM [ARGUMENT ...]

Three phones join a league, and fight until it ends.
"""

import json
import subprocess
import sys
import threading
import urllib.request
from concurrent.futures import ThreadPoolExecutor

TIMEOUT_S = 120
PARTY = "hotseat --party league --players 3 --phones --bind 127.0.0.1 --wins 1 --seed 1"


def follow_match(url: str, name: str) -> int:
    """Return how many of this phone's moves as a fighter counted by the end of the party."""
    phone = urllib.request.build_opener(
        urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor()
    )

    def post(action: str, **fields: object) -> bool:
        body, kind = json.dumps(fields).encode(), {"Content-Type": "application/json"}
        with phone.open(urllib.request.Request(f"{url}/{action}", body, kind)) as reply:
            return bool(json.load(reply)["counted"])

    phone.open(f"{url}/").close()
    if not post("join", name=name, watch=False):
        sys.exit(f"{name}'s phone could not join.")
    moves, answered = 0, None
    with phone.open(f"{url}/events") as stream:
        for screen in (json.loads(line[6:]) for line in stream if line.startswith(b'data: {"')):
            step, number = screen["step"], screen["next_tap"]
            asked = step, screen["round"], screen["to_replay"], screen["fighters"]
            if step == "finished":
                break
            if step == "ready" and not screen["ready"]:
                post("tap", number=number, round=screen["round"], kind="ready")
            elif step in ("pick", "look") and asked != answered:
                answered = asked
                move = {"kind": "move", "direction": screen["free"][0]}
                moves += post("tap", number=number, round=screen["round"], **move)
    return moves


def main(program: list[str]) -> None:
    words = [*program, *PARTY.split(), "--autoplay", "--fast", "--json"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as game:
        limit = threading.Timer(TIMEOUT_S, game.kill)
        limit.start()
        try:
            events = map(json.loads, game.stdout or ())
            url = next(e["url"] for e in events if e["event"] == "phones").rstrip("/")
            with ThreadPoolExecutor() as pool:
                phones = [pool.submit(follow_match, url, name) for name in ("Ann", "Bo", "Cy")]
                ended = "match_over" in [event["event"] for event in events]
                counted = [phone.result() for phone in phones]
            game.wait()
        finally:
            limit.cancel()
            game.kill()
    if game.returncode or not (ended and all(counted)):
        sys.exit(f"The party did not end, or a phone had no move counted: {counted}.")
    print(f"The party ended, and the phones' counted moves were {counted}.")


if __name__ == "__main__":
    main(sys.argv[1:])
