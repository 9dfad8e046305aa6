"""Runs a command, and turns each expected failure into a plain line and an exit code."""

import contextlib
import io
import logging
import random
import sys
from argparse import Namespace
from dataclasses import replace
from typing import Any, NoReturn

from shadowbox import arguments
from shadowbox.camera.sources import KEYS, check_readable, is_keys, video_path
from shadowbox.commands.play import play
from shadowbox.commands.terminal import warn
from shadowbox.errors import ShadowboxError, UsageError
from shadowbox.game.rules import RuleSet
from shadowbox.libraries import load_failure
from shadowbox.log import default_path as log_path
from shadowbox.log import logging_to
from shadowbox.native_log import spare_python_stderr
from shadowbox.net.address import parse_address
from shadowbox.play.options import LaunchOptions, Lineup, Mode
from shadowbox.room.contest import FormatName
from shadowbox.room.formats.table import FORMATS
from shadowbox.room.players import FEWEST_PLAYERS, MOST_PLAYERS
from shadowbox.settings import config_file, party_store, profile
from shadowbox.settings.preferences import Preferences
from shadowbox.settings.schema import DUEL_RULES, Settings
from shadowbox.shutdown import INTERRUPTED, exit_process

_log = logging.getLogger(__name__)


def launch() -> NoReturn:
    """The program's entry point: `main`, with the process set up for it."""
    spare_python_stderr()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A name may not fit the console's code page.
    sys.setswitchinterval(0.001)  # By default the tracker's thread could hold up a frame for 5 ms.
    with logging_to(log_path()):
        code = main()
        _log.info("Exiting with code %d.", code)
    exit_process(code)


def main(argv: list[str] | None = None) -> int:
    try:
        return _run(arguments.parse(argv))
    except ShadowboxError as error:
        _log.error("Stopped: %s", error)
        with contextlib.suppress(OSError):
            warn(str(error))
        return error.exit_code
    except KeyboardInterrupt:
        return INTERRUPTED
    except ImportError as error:
        _log.exception("A library did not load.")
        warn(load_failure(_library_in(error), error))
        return 1
    except BrokenPipeError:
        return 1
    except OSError as error:
        _log.exception("The output could not be written.")
        # Our own files and sockets are dealt with where they are used, which leaves the output.
        with contextlib.suppress(OSError):
            warn(f"Cannot go on: {error.strerror or error}. Check where the output is being sent.")
        return 1


def _library_in(error: ImportError) -> str:
    """The first package outside ours that the import went through."""
    trace = error.__traceback__
    while trace:
        package = trace.tb_frame.f_globals.get("__name__", "").partition(".")[0]
        if package != "shadowbox" and package not in sys.stdlib_module_names:
            return str(package)
        trace = trace.tb_next
    return (error.name or "A library").partition(".")[0]


def _run(args: Namespace) -> int:
    config = config_file.load_settings(args.config)
    flags = {
        key: value
        for key in ("wins", "party_wins", "port", "bind", "sensitivity")
        if (value := getattr(args, key, None)) is not None
    }
    settings = replace(config, **flags)
    if args.command == "detect":
        from shadowbox.commands.detect import detect
        from shadowbox.commands.event_log import EventLog

        return detect(args.sources, settings, EventLog(args.json, as_text=True), args.crowd)
    if settings.bind:
        from shadowbox.net.interfaces import check_bind

        check_bind(settings.bind)
    if args.command == "doctor":
        from shadowbox.commands.doctor import doctor

        return doctor(settings, args.config or config_file.default_path(), args.camera or [])
    options = LaunchOptions(seed=_any_seed())
    if args.command:
        options = _options(Mode(args.command), args, settings)
        is_crowd = options.mode is Mode.CROWD
        flags |= _crowd_flags(args, options) if is_crowd else _seat_flags(args, options)
        flags |= {} if is_crowd else _rules_flags(args, config)
    if not options.autoplay:
        config_file.offer_template()
    saved = profile.Profile(None if options.autoplay else profile.default_path())
    party = party_store.PartyStore(None if options.autoplay else party_store.default_path())
    play(options, Preferences(config, flags, saved, party), getattr(args, "json", False))
    return 0


def _any_seed() -> int:
    return random.SystemRandom().getrandbits(64)


def _options(mode: Mode, args: Namespace, settings: Settings) -> LaunchOptions:
    typed = getattr(args, "address", None)
    return LaunchOptions(
        mode=mode,
        address=None if typed is None else parse_address(typed, settings.port or Settings.port),
        seed=_any_seed() if args.seed is None else args.seed,
        seeded=args.seed is not None,
        autoplay=args.autoplay or args.headless,
        headless=args.headless,
        lineup=Lineup() if mode is Mode.CROWD else _lineup(mode, args),
        players=getattr(args, "players", None) or FEWEST_PLAYERS,
        fast=args.fast,
        phones=getattr(args, "phones", False),
        split=getattr(args, "split", False),
        exact_port=getattr(args, "port", None) is not None,
    )


def _lineup(mode: Mode, args: Namespace) -> Lineup:
    party = getattr(args, "party", None)
    name = FormatName(party or FormatName.DUEL)
    names, watch = tuple(args.name or ()), getattr(args, "watch", False)
    players = getattr(args, "players", None)
    size = f"{FEWEST_PLAYERS} to {MOST_PLAYERS} players"
    if players is not None and not FORMATS[name].fewest <= players <= FORMATS[name].most:
        raise UsageError(
            f"--players {players} is not allowed. A duel has 2, and --party has {size}."
        )
    if watch and (args.camera or len(names) > 1):
        raise UsageError("--watch has no player. Give it no --camera, and at most one --name.")
    several = bool(party) or mode is Mode.JOIN
    at_one_computer = party and mode is Mode.HOTSEAT
    too_few = at_one_computer and not args.phones and len(names) < (players or FEWEST_PLAYERS)
    if too_few or (several and len(names) > MOST_PLAYERS):
        raise UsageError(f"A party has {size}. Give --name once for each who is at this machine.")
    if at_one_computer:
        return Lineup(name, names, watch=not names)
    return Lineup(name, names if several and len(names) > 1 else (), watch)


def _rules_flags(args: Namespace, config: Settings) -> dict[str, Any]:
    """A party that is started by flags plays Mix only if it is asked to."""
    if getattr(args, "party", None):
        return {"party_rules": args.rules or config.rules}
    if args.rules is RuleSet.MIX and args.command != Mode.JOIN:
        raise UsageError("--rules mix is for a party. Add --party league, or choose other rules.")
    return {"rules": args.rules} if args.rules in DUEL_RULES else {}


def _crowd_flags(args: Namespace, options: LaunchOptions) -> dict[str, Any]:
    if not args.camera:
        return {"camera": KEYS} if options.autoplay else {}
    if is_keys(args.camera):
        raise UsageError("A crowd plays with heads, not keys. Give --camera a camera or a video.")
    if path := video_path(args.camera):
        check_readable(path)
    return {"camera": args.camera}


def _seat_flags(args: Namespace, options: LaunchOptions) -> dict[str, Any]:
    mode = Mode(args.command)
    names, cameras = args.name or [], args.camera or []
    sharing = bool(options.lineup.names)
    names, slots = [] if sharing else names, 2 if sharing else mode.players
    for flag, values in (("--name", names), ("--camera", cameras)):
        if len(values) > slots:
            most = "twice" if slots == 2 else "once"
            raise UsageError(f"{flag} was given {len(values)} times. {mode} takes it {most}.")
    if options.split:
        if len(set(cameras)) != 1:
            raise UsageError("--split shares one picture. Name it with one --camera.")
        cameras = cameras[:1] * 2
    for path in filter(None, map(video_path, cameras)):
        check_readable(path)
    if sharing and len(cameras) == 1:
        cameras = cameras * 2  # They take turns at it, or have half of it each.
    if options.autoplay:
        # The bot looks, unless a flag names something to look with.
        cameras = [*cameras, KEYS, KEYS]
    return {
        **({"party_games": args.wins} if args.wins else {}),
        **dict(zip(("name", "name_two"), names, strict=False)),
        **dict(zip(("camera", "camera_two"), cameras, strict=False)),
    }
