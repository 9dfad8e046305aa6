"""The logo, the icon and the gloves."""

import math
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from assets.make import boxers
from assets.make.sheet import Sheet, oval, tones
from shadowbox.ui.draw.theme import CREAM, CROWD, GOLD, INK, PLAYER, blend


def glove(colour):
    """Draw a glove with its knuckles pointing up."""
    dark, light = tones(colour)
    sheet = Sheet(640)
    cuff = [(33, 68), (52, 67), (71, 68), (71, 80), (70, 93), (52, 96), (34, 93), (33, 80)]
    sheet.shape(cuff, colour, shade=dark)
    sheet.shape([(32.5, 78), (71.5, 78), (71, 87), (33, 87)], CREAM, 1.1, smooth=False)
    fist = [
        (33, 69),
        (25, 48),
        (24, 24),
        (36, 8),
        (58, 5),
        (78, 13),
        (85, 34),
        (81, 55),
        (71, 70),
        (52, 73),
    ]
    sheet.shape(fist, colour, shade=dark)
    thumb = [(36, 68), (22, 62), (13, 49), (14, 37), (23, 34), (32, 42), (41, 52), (43, 62)]
    sheet.shape(thumb, colour, 1.7, shade=dark)
    sheet.shape([(34, 23), (41, 14), (55, 11), (62, 13), (54, 17), (44, 20), (37, 27)], light, 0)
    star = [
        (60 + r * math.sin(a), 42 - r * math.cos(a))
        for a, r in zip(np.arange(10) * math.pi / 5, [12, 5.2] * 5, strict=True)
    ]
    sheet.shape(star, CREAM, 0, smooth=False)
    return sheet.finished()


def crown():
    sheet = Sheet(512, height=70)
    sheet.shape(
        [(16, 64), (8, 18), (31, 38), (50, 10), (69, 38), (92, 18), (84, 64)],
        GOLD,
        2.4,
        tones(GOLD)[0],
        smooth=False,
    )
    for x, y in ((8, 17), (50, 8), (92, 17)):
        sheet.shape(oval(x, y, 5, 5), CREAM, 1.8)
    for x, colour in ((32, PLAYER[0]), (50, CREAM), (68, PLAYER[1])):
        sheet.shape(oval(x, 52, 4.5, 5), colour, 1.2)
    return sheet.finished()


def _lettering(text, font, fill, stroke):
    left, top, right, bottom = font.getbbox(text, stroke_width=stroke)
    image = Image.new("RGBA", (right - left + stroke, bottom - top + stroke), (*INK, 0))
    draw = ImageDraw.Draw(image)
    for drop in range(stroke + 1):
        draw.text((drop - left, drop - top), text, INK, font, stroke_width=stroke, stroke_fill=INK)
    face = Image.new("L", image.size)
    ImageDraw.Draw(face).text((-left, -top), text, 255, font)
    image.paste((*blend(fill, (255, 110, 40), 0.3), 255), mask=face)
    ImageDraw.Draw(face).rectangle((0, image.height * 0.54, *image.size), 0)
    image.paste((*fill, 255), mask=face)
    return image


def logo(font_path):
    font = ImageFont.truetype(font_path, 300)
    words = [_lettering("SHADOW", font, CREAM, 20), _lettering("BOX", font, GOLD, 20)]
    width = sum(word.width for word in words) - 50
    image = Image.new("RGBA", (width + 40, 380), (*INK, 0))
    bars = ImageDraw.Draw(image)
    for colour, (start, end) in zip(
        PLAYER, ((20, width * 0.64), (width * 0.66, width - 30)), strict=True
    ):
        bars.polygon(
            [(start + 10, 305), (end + 10, 305), (end, 360), (start, 360)], colour, INK, 12
        )
    image.alpha_composite(words[0], (20, 10))
    image.alpha_composite(words[1], (words[0].width - 30, 10))
    return image


def icon():
    sheet = Sheet(256)
    sheet.shape(oval(50, 50, 46, 46), GOLD, 3)
    image = sheet.finished()
    fist = (
        glove(PLAYER[0])
        .rotate(-35, Image.Resampling.BICUBIC)
        .resize((216, 216), Image.Resampling.LANCZOS)
    )
    image.alpha_composite(fist, (16, 22))
    return image


def make(folder: Path) -> None:
    pictures = {"logo": logo(folder / "display.ttf"), "icon": icon(), "crown": crown()}
    pictures |= {f"glove{seat}": glove(colour) for seat, colour in enumerate(CROWD)}
    for name, picture in (pictures | boxers.pictures()).items():
        picture.save(folder / f"{name}.png", optimize=True)
