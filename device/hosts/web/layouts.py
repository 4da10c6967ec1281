"""The three ways to lay the case out round the glass, in pixels of the display."""

from collections.abc import Mapping
from typing import NamedTuple

from ...core.geometry import Rect
from ...runtime.case.geometry import BUTTONS, CASE


class CaseLayout(NamedTuple):
    scene: Rect  # What must be in view.
    picture: Rect  # All that is painted. A screen shows as much of it as fits.
    buttons: Mapping[str, Rect]
    tools: Mapping[str, Rect]  # The page's own buttons.


WINDOW = CaseLayout(
    scene=CASE,
    picture=CASE,
    buttons=BUTTONS,
    tools={
        "backup": Rect(54, -26, 33, 11),
        "open": Rect(90, -26, 30, 11),
        "about": Rect(123, -26, 11, 11),
    },
)

# It is no wider than the display, and no taller than Safari leaves free on a phone of 390x844.
UPRIGHT = CaseLayout(
    scene=Rect(0, -21, 160, 284),
    picture=Rect(-28, -76, 216, 400),
    buttons={
        "power": Rect(135, -21, 23, 11),
        "button1": Rect(2, 233, 29, 29),
        "button2": Rect(35, 233, 29, 29),
        "button3": Rect(96, 233, 29, 29),
        "button4": Rect(129, 233, 29, 29),
        "scroll_up": Rect(68, 233, 24, 15),
        "scroll_down": Rect(68, 248, 24, 15),
    },
    tools={
        "backup": Rect(48, -21, 34, 11),
        "open": Rect(86, -21, 30, 11),
        "about": Rect(120, -21, 11, 11),
    },
)

SIDEWAYS = CaseLayout(
    scene=Rect(-112, -6, 384, 231),
    picture=Rect(-190, -40, 540, 300),
    buttons={
        "power": Rect(238, 6, 28, 14),
        "button1": Rect(-110, 140, 42, 42),
        "button2": Rect(-64, 154, 42, 42),
        "button3": Rect(182, 154, 42, 42),
        "button4": Rect(228, 140, 42, 42),
        "scroll_up": Rect(-81, 66, 32, 30),
        "scroll_down": Rect(-81, 96, 32, 30),
    },
    tools={
        "backup": Rect(-106, 6, 40, 14),
        "open": Rect(-62, 6, 36, 14),
        "about": Rect(218, 6, 14, 14),
    },
)

LAYOUTS = {"window": WINDOW, "upright": UPRIGHT, "sideways": SIDEWAYS}
