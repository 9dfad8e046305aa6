"""Failures that a player can fix. Each message names the cause and the fix."""


class ShadowboxError(Exception):
    """An expected failure, shown as plain text and never as a traceback."""

    exit_code = 1


class UsageError(ShadowboxError):
    """A bad flag or setting."""

    exit_code = 2
