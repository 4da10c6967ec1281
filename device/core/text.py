"""Translatable text. It stays lazy until it is shown, so the language is never a global."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from string import Formatter

import msgspec

from .geometry import clamp


class Text(msgspec.Struct, frozen=True):
    """English wording with its `{placeholders}` unfilled. Make one with `_` or `plural`."""

    english: str
    values: tuple[tuple[str, object], ...] = ()
    english_plural: str | None = None
    number: int = 1
    context: str = ""

    def __str__(self) -> str:
        return ENGLISH.say(self)


# A plain string is the user's own text: it is never translated or formatted.
Words = Text | str


def _(english: str, context: str = "", /, **values: object) -> Text:
    """Marks text for translation: `_("Level {n}", n=3)`. A `context` is gettext's `msgctxt`."""
    if not isinstance(context, str):
        raise TypeError('_() takes its values by name, as in _("Level {n}", n=3)')
    return Text(english, tuple(values.items()), context=context)


def plural(one: str, many: str, /, n: int, **values: object) -> Text:
    """Marks text that depends on a count: `plural("{n} card", "{n} cards", n=3)`."""
    return Text(one, (("n", n), *values.items()), many, n)


def literal(english: str) -> Text:
    """Text that a catalog may translate, and whose braces are no placeholders."""
    return Text(english.replace("{", "{{").replace("}", "}}"))


def catalog_key(english: str, context: str | None) -> str:
    return f"{context}\x04{english}" if context else english  # As gettext joins them.


@lru_cache(4096)
def placeholders(text: str) -> frozenset[str]:
    """Each as it is written, with its format. A brace with no partner raises `ValueError`."""
    return frozenset(
        f"{{{name}{f'!{conversion}' if conversion else ''}{f':{spec}' if spec else ''}}}"
        for _literal, name, spec, conversion in Formatter().parse(text)
        if name is not None
    )


def _english_form(number: int) -> int:
    return int(number != 1)


class Catalog(msgspec.Struct, frozen=True):
    """One language's wording: each text's `catalog_key` with its translated forms."""

    forms: Mapping[str, Sequence[str]] = msgspec.field(default_factory=dict)
    form_for: Callable[[int], int] = _english_form

    def find(self, text: Text) -> str | None:
        forms = self.forms.get(catalog_key(text.english, text.context))
        if not forms:
            return None
        index = self.form_for(text.number) if text.english_plural else 0
        wording = forms[clamp(index, 0, len(forms) - 1)]
        # A stranger's catalog could otherwise make formatting fail, or fill the memory.
        allowed = placeholders(text.english) | placeholders(text.english_plural or "")
        return wording if placeholders(wording) <= allowed else None


class Translator:
    """Looks text up in each catalog in turn, and falls back to English."""

    def __init__(self, *catalogs: Catalog) -> None:
        self._catalogs = [catalog for catalog in catalogs if catalog.forms]

    def say(self, words: Words) -> str:
        if isinstance(words, str):
            return words
        if not isinstance(words, Text):
            raise TypeError(f"{words!r} cannot be shown: give a str, or text from _()")
        values = {}
        for name, value in words.values:
            values[name] = self.say(value) if isinstance(value, Text) else value
        for catalog in self._catalogs:
            if wording := catalog.find(words):
                try:
                    return wording.format_map(values)
                except KeyError:
                    continue  # A translation that wants other values is no reason to stop an app.
        many = words.english_plural
        return (many if many and words.number != 1 else words.english).format_map(values)


ENGLISH = Translator()


def label_of(words: Words) -> str:
    """The name that scripts know a widget by: its English, less a trailing ellipsis or colon."""
    if isinstance(words, str):
        return words
    return ENGLISH.say(words).removesuffix("...").removesuffix("…").removesuffix(":")
