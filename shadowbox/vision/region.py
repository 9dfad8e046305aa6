"""Defines a rectangle of a picture."""

from typing import NamedTuple

from shadowbox.camera.picture import Image

Size = tuple[int, int]  # The width comes first.


class Region(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    @classmethod
    def around(cls, x: float, y: float, width: float, height: float, within: Size) -> "Region":
        """Centre a region on a point, then shrink and move it to fit inside the picture."""
        wide, tall = max(1, min(within[0], round(width))), max(1, min(within[1], round(height)))
        left = min(max(0, round(x - wide / 2)), within[0] - wide)
        top = min(max(0, round(y - tall / 2)), within[1] - tall)
        return cls(left, top, wide, tall)

    @property
    def middle(self) -> tuple[float, float]:
        return self.left + self.width / 2, self.top + self.height / 2

    def of(self, image: Image) -> Image:
        return image[self.top : self.top + self.height, self.left : self.left + self.width]


def size_of(image: Image) -> Size:
    return image.shape[1], image.shape[0]
