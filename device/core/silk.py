"""The silk screen: the printed, touch-sensitive strip under the display.

It shares the display's coordinates. The case paints these rectangles and the machine hit-tests
them.
"""

from .geometry import Rect

SILK = Rect(0, 160, 160, 60)

# Tapping an icon presses the key of the same name.
ICONS = {
    "home": Rect(0, 162, 27, 29),
    "menu": Rect(0, 191, 27, 29),
    "prefs": Rect(133, 162, 27, 29),
    "keyboard": Rect(133, 191, 27, 29),
}

WRITING = Rect(28, 164, 104, 54)
LETTERS = Rect(28, 164, 62, 54)
DIGITS = Rect(90, 164, 42, 54)

# The corners of the writing area that are marked abc and 123. A tap there opens the keyboard.
LETTERS_MARK = Rect(28, 204, 20, 14)
DIGITS_MARK = Rect(112, 204, 20, 14)
