"""Joins a letter and the accent that is drawn after it."""

from unicodedata import normalize

from ...graphics.font import STANDARD
from .strokes import sections


def accented_forms(letter: str) -> dict[str, str]:
    """What each mark of strokes.txt makes of the letter, where the fonts can show that."""
    forms = {
        mark: normalize("NFC", letter + normalize("NFD", mark)[1]) for mark in sections()["marks"]
    }
    return {mark: form for mark, form in forms.items() if len(form) == 1 and STANDARD.covers(form)}
