"""Runs a command, and turns each expected failure into a plain line and an exit code."""

import contextlib
import io
import os
import random
import sys
import threading
from argparse import Namespace
from dataclasses import replace
from typing import Any, NoReturn

from shadowbox import arguments
from shadowbox.camera.sources import KEYS, check_readable, video_path
from shadowbox.commands.terminal import warn
from shadowbox.errors import ShadowboxError, UsageError
from shadowbox.native_log import spare_python_stderr
from shadowbox.net.address import parse_address
from shadowbox.play.journal import Journal
from shadowbox.play.options import LaunchOptions, Mode
from shadowbox.settings import config_file, profile
from shadowbox.settings.preferences import Preferences
from shadowbox.settings.schema import Settings

_INTERRUPTED = 130


def launch() -> NoReturn:
    """The program's entry point: `main`, with the process set up for it."""
    spare_python_stderr()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a name may not fit the console's code page
    sys.setswitchinterval(0.001)  # so that the tracker's Python cannot hold up a frame for 5 ms
    code = main()
    for stream in filter(None, (sys.stdout, sys.stderr)):
        with contextlib.suppress(OSError):
            stream.flush()
    # A thread stuck in a camera driver or mid-import can crash an orderly shutdown, and a
    # closed pipe makes it complain.
    if code or threading.active_count() > 1:
        os._exit(code)
    sys.exit(code)


def main(argv: list[str] | None = None) -> int:
    try:
        return _run(arguments.parse(argv))
    except ShadowboxError as error:
        warn(str(error))
        return error.exit_code
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        return 1


def _run(args: Namespace) -> int:
    config = config_file.load_settings(args.config)
    flags = {
        key: value
        for key in ("rules", "wins", "port", "bind", "sensitivity")
        if (value := getattr(args, key, None)) is not None
    }
    settings = replace(config, **flags)
    if args.command == "detect":
        from shadowbox.commands.detect import detect

        return detect(args.sources, settings, Journal(args.json, as_text=True))
    if settings.bind:
        from shadowbox.net.interfaces import check_bind

        check_bind(settings.bind)
    if args.command == "doctor":
        from shadowbox.commands.doctor import doctor

        return doctor(settings, args.config or config_file.default_path(), args.camera or [])
    if args.command is None:
        _open_window(LaunchOptions(seed=_any_seed()), config, flags, Journal())
        return 0
    mode = Mode(args.command)
    plan = _plan(mode, args, settings)
    flags |= _seat_flags(mode, args, plan)
    if args.headless:
        from shadowbox.commands.headless import Headless

        Headless(plan, replace(config, **flags), Journal(args.json, as_text=True)).run(mode)
    else:
        _open_window(plan, config, flags, Journal(args.json))
    return 0


def _any_seed() -> int:
    return random.SystemRandom().getrandbits(64)


def _plan(mode: Mode, args: Namespace, settings: Settings) -> LaunchOptions:
    typed = getattr(args, "address", None)
    return LaunchOptions(
        mode=mode,
        address=None if typed is None else parse_address(typed, settings.port or Settings.port),
        seed=_any_seed() if args.seed is None else args.seed,
        autoplay=args.autoplay or args.headless,
        fast=args.fast,
        split=getattr(args, "split", False),
        exact_port=getattr(args, "port", None) is not None,
    )


def _seat_flags(mode: Mode, args: Namespace, plan: LaunchOptions) -> dict[str, Any]:
    names, cameras = args.name or [], args.camera or []
    for flag, values in (("--name", names), ("--camera", cameras)):
        if len(values) > mode.players:
            most = "twice" if mode.players == 2 else "once"
            raise UsageError(f"{flag} was given {len(values)} times. {mode} takes it {most}.")
    if plan.split:
        if len(set(cameras)) != 1:
            raise UsageError("--split shares one picture. Name it with one --camera.")
        cameras = cameras[:1] * 2
    for path in filter(None, map(video_path, cameras)):
        check_readable(path)
    if plan.autoplay:
        # The bot looks, unless a flag names something to look with.
        cameras = [*cameras, KEYS, KEYS]
    return {
        **dict(zip(("name", "name_two"), names, strict=False)),
        **dict(zip(("camera", "camera_two"), cameras, strict=False)),
    }


def _open_window(
    plan: LaunchOptions, config: Settings, flags: dict[str, Any], journal: Journal
) -> None:
    from shadowbox.ui.launch import run_window

    if not plan.autoplay:
        config_file.offer_template()
    saved = profile.Profile(None if plan.autoplay else profile.default_path())
    run_window(plan, Preferences(config, flags, saved), journal)
