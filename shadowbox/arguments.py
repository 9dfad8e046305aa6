"""The command line's grammar."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

from shadowbox import __version__
from shadowbox.errors import UsageError
from shadowbox.game.crowd import FEWEST, MOST
from shadowbox.room.formats.table import PARTY_FORMATS
from shadowbox.settings.schema import KINDS

_SOURCE = "a camera's number, part of its name, or a video file"


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # An abbreviation that works today would break when a later release adds a flag.
        super().__init__(allow_abbrev=False, **options)

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message}. See: {self.prog} --help")


def _setting(key: str) -> Callable[[str], Any]:
    def read(text: str) -> Any:
        try:
            return KINDS[key].read(text)
        except ValueError:
            message = f"'{text}' is not allowed. Use {KINDS[key].allowed}"
            raise argparse.ArgumentTypeError(message) from None

    return read


def parse(argv: list[str] | None) -> argparse.Namespace:
    parser = _Parser(
        prog="shadowbox",
        description="A webcam party game. With no command it opens the menu.",
    )
    parser.add_argument("--version", action="version", version=f"shadowbox {__version__}")
    _add_config(parser, top=True)
    _add_bind(parser, top=True)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, purpose: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=purpose, description=f"{purpose.capitalize()}.")
        _add_config(added)
        return added

    host = command("host", "wait for a guest")
    host.add_argument("--port", type=_setting("port"), metavar="N", help="0 takes any free port")
    join = command("join", "join a host; with no address, list the hosts found")
    join.add_argument("address", nargs="?", metavar="ADDRESS[:PORT]")
    hotseat = command("hotseat", "two players on this machine")
    hotseat.add_argument("--split", action="store_true", help="one camera or file, a face each")
    practice = command("practice", "one player against the bot")
    for playing in (host, join, hotseat, practice):
        _add_playing_options(playing)
    crowd = command("crowd", "everybody before one camera dodges at once")
    crowd.add_argument("--camera", type=_setting("camera"), metavar="SOURCE", help=_SOURCE)
    crowd.add_argument(
        "--players",
        type=int,
        choices=range(FEWEST, MOST + 1),
        metavar="N",
        help="with --autoplay, start at this many faces, or with this many bots",
    )
    _add_unattended_options(crowd)
    for running in (host, hotseat):
        running.add_argument(
            "--party",
            choices=[name.value for name in PARTY_FORMATS],
            help="the party's format; stay is winner stays on",
        )
        running.add_argument("--phones", action="store_true", help="invite phones")
        running.add_argument(
            "--players", type=int, metavar="N", help="with --autoplay, start a party at this many"
        )
        running.add_argument(
            "--party-wins",
            type=_setting("party_wins"),
            metavar="N",
            help="matches needed to take winner-stays-on",
        )
    for linked in (host, join):
        linked.add_argument("--watch", action="store_true", help="no player here, and no camera")

    detect = command("detect", "print the moves read from cameras or video files")
    detect.add_argument("sources", nargs="+", metavar="SOURCE", help=_SOURCE)
    detect.add_argument("--crowd", action="store_true", help="read every face, and number each")
    detect.add_argument("--json", action="store_true", help="one move a line, as JSON")
    detect.add_argument("--sensitivity", type=_setting("sensitivity"), metavar="low|normal|high")
    doctor = command("doctor", "check cameras, model, speed, sound and network")
    doctor.add_argument("--camera", action="append", metavar="SOURCE", help="check only this one")
    _add_bind(doctor)
    return parser.parse_args(argv)


def _add_config(parser: argparse.ArgumentParser, top: bool = False) -> None:
    default = None if top else argparse.SUPPRESS  # A default here would undo the top-level option.
    parser.add_argument(
        "--config", type=Path, default=default, metavar="FILE", help="instead of config.toml"
    )


def _add_bind(parser: argparse.ArgumentParser, top: bool = False) -> None:
    parser.add_argument(
        "--bind",
        type=_setting("bind"),
        default=None if top else argparse.SUPPRESS,
        metavar="ADDRESS",
        help="use only this local address's interface",
    )


def _add_playing_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--name",
        action="append",
        type=_setting("name"),
        help="twice in hotseat; in a party, once for each player here",
    )
    add(
        "--camera",
        action="append",
        type=_setting("camera"),
        metavar="SOURCE",
        help=f"{_SOURCE}; or keys. Twice in hotseat",
    )
    add(
        "--rules",
        type=_setting("party_rules"),
        metavar="classic|memory|mix",
        help="the host's apply; mix is for a party",
    )
    add("--wins", type=_setting("wins"), metavar="N", help="games needed to win the match")
    _add_unattended_options(parser)


def _add_unattended_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--seed", type=int, metavar="N", help="repeat the first Pointer and the bot's moves")
    _add_bind(parser)
    add("--autoplay", action="store_true", help="the bot plays this machine's seats, one match")
    add("--headless", action="store_true", help="no window or sound; implies --autoplay")
    add("--fast", action="store_true", help="no cue or reveal pauses and no bot thinking time")
    add("--json", action="store_true", help="one event a line on standard output")
