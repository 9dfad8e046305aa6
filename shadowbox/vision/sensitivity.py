"""Says how small a turn counts. This module avoids numpy, so that the menu opens quickly."""

from enum import StrEnum


class Sensitivity(StrEnum):
    LOW = "low"
    NORMAL = "normal"
    HIGH = "high"
