"""Checks a screen for the faults of layout that a machine can see."""

from itertools import combinations

from ..core.geometry import DISPLAY
from ..core.text import Translator
from ..graphics.canvas import Canvas, DrawnText, Page
from ..graphics.font import STANDARD
from ..ui.form_stack import FormStack


def problems(form_stack: FormStack, translator: Translator, shades: int) -> list[str]:
    """Clipped or colliding text, missing glyphs, and widgets that overlap or leave the display."""
    nodes = [placed.node() for placed in form_stack.top.layout.with_roles()]
    drawn_text: list[DrawnText] = []
    page = Page(translator, shades, drawn_text)
    form_stack.draw_layer(form_stack.top, Canvas(page))
    found = [f"{text.text!r} is clipped" for text in drawn_text if text.clipped]
    found += [
        f"{text.text!r} lacks a glyph" for text in drawn_text if not STANDARD.covers(text.text)
    ]
    found += [
        f"{one.text!r} runs into {other.text!r}"
        for one, other in combinations(drawn_text, 2)
        # The same text drawn twice is a shadow or an outline.
        if one.text != other.text and one.ink.overlaps(other.ink)
    ]
    found += [f"{n.label!r} leaves the display" for n in nodes if not DISPLAY.encloses(n.rect)]
    found += [
        f"{one.role} {one.label!r} overlaps {other.role} {other.label!r}"
        for one, other in combinations(nodes, 2)
        if one.rect.overlaps(other.rect)
    ]
    return found
