"""Failures that a player can fix. Each message names the cause and the fix."""


class ShadowboxError(Exception):
    """The failure is an expected one, so it is shown as plain text and never as a traceback."""

    exit_code = 1


class UsageError(ShadowboxError):
    """A flag or a setting is not allowed."""

    exit_code = 2
