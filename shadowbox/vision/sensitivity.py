"""How small a turn counts. Kept free of numpy, so that the menu need not wait for it."""

from enum import StrEnum


class Sensitivity(StrEnum):
    LOW = "low"
    NORMAL = "normal"
    HIGH = "high"
