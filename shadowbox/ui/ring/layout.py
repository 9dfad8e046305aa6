"""Where the parts of a match go, so that no panel covers the clock, the arrows or a feed."""

from pygame import FRect

FEEDS = (FRect(28, 104, 552, 414), FRect(700, 104, 552, 414))
CLOCK = FRect(582, 4, 116, 116)
UNDER_FEEDS = FRect(10, 546, 1260, 60)
BESIDE_PROMPT = (FRect(10, 548, 232, 54), FRect(1038, 548, 232, 54))
CORNERS = (FRect(10, 608, 424, 108), FRect(846, 608, 424, 108))
BOTTOM = CORNERS[0].union(CORNERS[1])
