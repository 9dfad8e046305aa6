"""Lets a later release add choices that this one can still read from the network."""

from collections.abc import Callable
from enum import StrEnum
from typing import TypeVar

_Choices = TypeVar("_Choices", bound=type[StrEnum])


def falls_back_to(value: str) -> Callable[[_Choices], _Choices]:
    """Make an enum read any word that it does not know as `value`."""

    def decorate(choices: _Choices) -> _Choices:
        fallback = choices(value)
        choices._missing_ = lambda _: fallback  # type: ignore[method-assign, assignment]
        return choices

    return decorate
