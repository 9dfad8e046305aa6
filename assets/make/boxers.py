"""The boxers: a robot for each seat, and the ladder's six. Each has a head for every pose."""

import math

import numpy as np

from assets.make.sheet import Sheet, mirrored, moved, oval, tones
from shadowbox.ui.draw.theme import CREAM, GOLD, INK, PLAYER

TURNS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
POSES = ("centre", *TURNS, "hit", "cheer")
STEEL, SCREEN, PINK = (196, 206, 222), (214, 255, 240), (255, 160, 176)
TIN, OWL, PARROT = (122, 178, 178), (168, 132, 214), (84, 204, 104)
RABBIT, FOX, LION, MANE = (240, 236, 244), (250, 132, 44), (250, 196, 92), (206, 104, 36)


def box(left, top, right, bottom, cut):
    """Return a rectangle with its corners cut off. Draw it with `smooth=False`."""
    across = [(left + cut, top), (right - cut, top), (right, top + cut), (right, bottom - cut)]
    return across + [(left + right - x, top + bottom - y) for x, y in across]


class Head:
    """Parts are given as seen from the front. A pose shifts nearer parts more, like a turn."""

    def __init__(self, pose):
        self.sheet = Sheet(560, height=130, top=-30)
        self.x, self.y = TURNS.get(pose, (0, 0))
        self.hit, self.cheering = pose == "hit", pose == "cheer"

    def at(self, points, depth):
        """Move points into this pose. `depth` is 0 on the head's outline, about 12 on the face."""
        near = max(0, min(depth, 12)) / 12
        narrow, flat = 1 - 0.22 * abs(self.x) * near, 1 - 0.2 * abs(self.y) * near
        return [
            (50 + (x - 50) * narrow + self.x * depth, 56 + (y - 56) * flat + self.y * depth * 0.9)
            for x, y in points
        ]

    def shape(self, points, colour, depth=0, outline=1.8, shaded=False, smooth=True):
        shade = tones(colour)[0] if shaded else None
        self.sheet.shape(self.at(points, depth), colour, outline, shade, smooth)

    def pair(self, points, *look, **more):
        """Draw a shape and its mirror image. Each point's x is measured from the middle."""
        for side in (-1, 1):
            self.shape([(50 + side * x, y) for x, y in points], *look, **more)

    def line(self, points, depth=14, width=2.2, colour=INK):
        self.sheet.line(self.at(points, depth), colour, width)

    def eyes(self, apart, y, size, colour=None, frown=3.0):
        """Draw plain dark eyes or, if `colour` is given, pupils on discs of that colour."""
        for side in (-1, 1):
            x, reach = 50 + side * apart, min(size, 5.5)
            if colour:
                self.shape(oval(x, y, size, size), colour, 13, 1.2)
                reach = min(size * 0.55, 5.5)
            if self.hit:
                for slope in (-reach, reach):
                    self.line([(x - reach, y - slope), (x + reach, y + slope)], width=2.8)
            elif self.cheering:
                self.line([(x - reach, y + 2), (x, y - 3), (x + reach, y + 2)], width=3)
            else:
                pupil = size * (0.5 if colour else 0.8)
                self.shape(oval(x, y, pupil, pupil * 1.2), INK, 16 if colour else 14, 0)
                self.shape(oval(x - pupil / 3, y - pupil / 2, 1.2, 1.2), CREAM, 15, 0)
                brow = y - size - 2
                self.line([(x - side * size, brow + frown), (x + side * size, brow - frown / 2)])

    def mouth(self, y, width=7, depth=15):
        """Draw the mouth, which is a zigzag when hit and a smile when cheering."""
        if self.hit:
            self.line(
                [(50 + width * (n / 2 - 1), y + 2 + 1.6 * (-1) ** n) for n in range(5)], depth
            )
        else:
            bend = 4 if self.cheering else 0.6
            self.line(
                [(50 + width * t, y + bend * (1 - t * t)) for t in np.linspace(-1, 1, 9)], depth
            )

    def aerial(self, x, foot, colour):
        tip = (x + 14, foot - 14) if self.hit else (x + (x - 50) / 3, foot - 19)
        self.line([(x, foot), (x, foot - 13), tip], -3, 3)
        self.shape(oval(*tip, 5, 5), colour, -3, 1.6)

    def whiskers(self, y):
        for side in (-1, 1):
            for droop in (-3, 4):
                self.line([(50 + side * 15, y + droop / 3), (50 + side * 31, y + droop)], 13, 1)


def robot(head, colour, domed):
    for x in (32, 68) if domed else (50,):
        head.aerial(x, 20, GOLD)
    head.pair(box(33, 42, 46, 68, 4), STEEL, -2, shaded=True, smooth=False)
    if domed:
        skull = mirrored([(50, 10), (27, 17), (14, 40), (14, 68), (24, 87), (50, 91)])
        head.shape(skull, colour, shaded=True)
    else:
        head.shape(box(13, 14, 87, 90, 11), colour, shaded=True, smooth=False)
    head.shape(box(23, 33, 77, 64, 6), SCREEN, 11, smooth=False)
    head.eyes(13, 51, 5.5)
    head.shape(box(35, 70, 65, 81, 3), STEEL, 10, 1.4, smooth=False)
    if head.hit:
        head.mouth(73.5, 10, 10)
    for x in () if head.hit else (42.5, 50, 57.5):
        head.line([(x, 73), (x, 78)], 10, 1.8)


def rusty(head):
    head.shape(
        [(34, 18), (46, -4), (46, -16), (55, -16), (55, -4), (67, 18)],
        STEEL,
        -3,
        shaded=True,
        smooth=False,
    )
    head.pair(box(30, 48, 42, 62, 3), STEEL, -2, smooth=False)
    head.shape(box(17, 16, 83, 91, 4), TIN, shaded=True, smooth=False)
    for x in range(24, 80, 13):
        head.shape(oval(x, 23, 1.8, 1.8), STEEL, 2, 0.7)
    head.shape([(58, 66), (72, 63), (74, 75), (60, 78)], MANE, 8, 1, smooth=False)
    head.eyes(14, 48, 9.5, GOLD, frown=-3)
    head.shape([(50, 55), (55, 65), (45, 65)], STEEL, 17, 1.2, smooth=False)
    head.mouth(74, 7, 12)


def tock(head):
    head.pair([(14, 22), (26, 6), (42, -6), (39, 16), (33, 34)], OWL, -3, shaded=True)
    head.shape(oval(50, 53, 40, 39), OWL, shaded=True)
    head.pair(oval(15, 51, 18, 21), CREAM, 11, 0)
    head.eyes(15, 50, 11, GOLD, frown=1.5)
    head.shape([(50, 58), (56, 64), (50, 78), (44, 64)], FOX, 18, 1.4, smooth=False)
    head.shape(oval(50, 24, 8, 8), CREAM, 8, 1.2)
    head.line([(50, 19), (50, 24), (54, 26)], 8, 1.3)


def echo(head):
    for x, colour in ((-17, GOLD), (17, GOLD), (0, PLAYER[0])):
        plume = [
            (50 + x / 3 - 6, 20),
            (50 + x - 7, -4),
            (50 + 1.4 * x, -22 + abs(x) / 2),
            (50 + x + 7, -4),
            (50 + x / 3 + 6, 20),
        ]
        head.shape(plume, colour, -4, shaded=True)
    head.shape(oval(50, 53, 36, 39), PARROT, shaded=True)
    head.pair(oval(19, 64, 6, 5), PINK, 11, 0)
    head.eyes(16, 44, 8.5, CREAM, frown=-1)
    head.shape(oval(50, 75 + 4 * (head.hit or head.cheering), 8, 7), FOX, 16, 1.4)
    head.shape(mirrored([(50, 50), (40, 55), (40, 67), (50, 81)]), GOLD, 20, 1.5, shaded=True)


def bramble(head):
    ear = [(7, 26), (5, -4), (14, -26), (24, -8), (22, 28)]
    if head.hit:
        ear = [(8, 26), (16, 6), (36, 4), (46, 26), (34, 20), (24, 30)]
    head.pair(ear, RABBIT, -4, shaded=True)
    if not head.hit:
        head.pair([(12, 18), (11, -2), (14.5, -15), (18, -4), (17, 18)], PINK, -4, 0)
    skull = mirrored([(50, 16), (28, 24), (19, 48), (13, 68), (27, 87), (50, 91)])
    head.shape(skull, RABBIT, shaded=True)
    head.eyes(14, 50, 5.5, frown=-3)
    head.whiskers(67)
    if not head.hit:
        head.shape(box(46, 73, 54, 81, 1), CREAM, 15, 1, smooth=False)
    head.mouth(71, 8)
    head.shape(mirrored([(50, 60), (45, 61), (50, 67)]), PINK, 18, 1.1)


def flint(head):
    head.pair([(8, 24), (34, -14), (39, 38)], FOX, -4, shaded=True, smooth=False)
    head.pair([(19, 21), (31, 1), (33, 29)], CREAM, -4, 0, smooth=False)
    skull = mirrored([(50, 16), (26, 22), (15, 44), (5, 64), (27, 80), (50, 92)])
    head.shape(skull, FOX, shaded=True)
    head.pair([(0, 66), (12, 58), (32, 59), (22, 73), (0, 86)], CREAM, 9, 0)
    head.eyes(14, 48, 4.6, frown=5)
    head.mouth(76, 7, 13)
    head.shape(mirrored([(50, 63), (44, 64), (50, 71)]), INK, 19, 0)


def regent(head):
    tufts = zip(np.arange(24) * math.pi / 12, [46, 38] * 12, strict=True)
    head.shape(
        [(50 + r * math.cos(a), 51 + r * math.sin(a)) for a, r in tufts], MANE, -1, shaded=True
    )
    head.pair(oval(23, 27, 7, 7), LION, 2)
    head.shape(mirrored([(50, 22), (30, 28), (23, 50), (31, 76), (50, 86)]), LION, 6, shaded=True)
    head.eyes(12, 49, 4.4, frown=4)
    head.pair(oval(6, 68, 8, 7), CREAM, 15, 0)
    head.mouth(72, 7)
    head.shape(mirrored([(50, 58), (43, 59), (50, 67)]), MANE, 18, 1.1)
    crown = [(35, 16), (30, -10), (41, 1), (50, -16), (59, 1), (70, -10), (65, 16)]
    head.shape(moved(crown, 16 * head.hit, 3 * head.hit), GOLD, 2, shaded=True, smooth=False)


def body(skin, vest, plated):
    sheet = Sheet(1000, height=46)
    torso = mirrored([(50, 3), (41, 4), (38, 12), (24, 16), (11, 23), (6, 38), (6, 60), (50, 64)])
    sheet.shape(torso, skin, 1.2, shade=tones(skin)[0])
    cloth = mirrored(
        [(50, 26), (41, 22), (36, 14), (29, 15.5), (28, 30), (24, 44), (25, 62), (50, 64)]
    )
    sheet.shape(cloth, vest, 1.0, shade=tones(vest)[0])
    for x in (17, 83) if plated else ():
        sheet.shape(oval(x, 27, 3.5, 3.5), GOLD, 0.8)
    return sheet.finished()


def pictures():
    boxers = {
        "robot0": (lambda head: robot(head, PLAYER[0], False), STEEL),
        "robot1": (lambda head: robot(head, PLAYER[1], True), STEEL),
        "rusty": (rusty, TIN),
        "tock": (tock, OWL),
        "echo": (echo, PARROT),
        "bramble": (bramble, RABBIT),
        "flint": (flint, FOX),
        "regent": (regent, LION),
    }
    made = {}
    for name, (draw, skin) in boxers.items():
        made[f"{name}-body"] = body(skin, PLAYER[name != "robot0"], skin in (STEEL, TIN))
        for pose in POSES:
            draw(head := Head(pose))
            made[f"{name}-{pose}"] = head.sheet.finished()
    return made
