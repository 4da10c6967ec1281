"""Where words begin and end."""

import unicodedata

_APOSTROPHES = "'’"


def previous_word(text: str, offset: int) -> int:
    """The start of the word that the offset is in, or else of the one before."""
    return _skip(text, _skip(text, offset, -1, in_word=False), -1, in_word=True)


def next_word(text: str, offset: int) -> int:
    """The end of the word that the offset is in, or else of the one after."""
    return _skip(text, _skip(text, offset, 1, in_word=False), 1, in_word=True)


def word_at(text: str, offset: int) -> tuple[int, int]:
    """The word that touches the offset. It is empty if there is none."""
    return _skip(text, offset, -1, in_word=True), _skip(text, offset, 1, in_word=True)


def _skip(text: str, offset: int, step: int, *, in_word: bool) -> int:
    end, behind = (len(text), 0) if step > 0 else (0, 1)
    while offset != end and _is_in_word(text, offset - behind) == in_word:
        offset += step
    return offset


def _is_in_word(text: str, index: int) -> bool:
    if text[index] in _APOSTROPHES:  # As in "don't", but not as a quotation mark.
        return text[index - 1 : index].isalpha() and text[index + 1 : index + 2].isalpha()
    return text[index] == "_" or unicodedata.category(text[index])[0] in "LMN"
