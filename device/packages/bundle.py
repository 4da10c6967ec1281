"""An app's files, held in memory, whether they came from a folder or from an image."""

import posixpath
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any

from ..core.errors import PalmtopError
from ..core.text import Catalog, Translator, literal
from ..graphics.bitmap import Bitmap
from ..system.app import App
from . import catalogs, descriptor, loader, pictures

ICON_SIZE = 24

_LEFT_OUT = ("__pycache__", "tests", "venv", "conftest.py", "thumbs.db", "desktop.ini")
_LEFT_OUT_ENDINGS = (".pyc", ".pyo", ".rom", ".rec", ".pot", ".mo", "~", ".swp")
# A data folder is private, and changes with every tap. A virtual environment may have any name.
MARKS_OF_FOREIGN_FOLDERS = ("device.db", "pyvenv.cfg")


class Bundle:
    """The launcher shows every app's icon and name, so only `check` reports a mistake in those."""

    def __init__(
        self, files: Mapping[str, bytes], origin: str, *, is_trusted: bool = False
    ) -> None:
        """`files` has paths with forward slashes. `origin` names their folder in messages.

        Only the apps of a folder that the user named, and Palmtop's own, are trusted.
        """
        self.is_trusted = is_trusted
        self.files = dict(sorted(files.items()))
        self.origin = origin
        self._paths_by_lower_case = {path.lower(): path for path in self.files}
        self._catalogs: dict[str, Catalog] = {}
        self._pictures: dict[tuple[str, int | None], Bitmap] = {}
        if descriptor.FILE_NAME not in self._paths_by_lower_case:
            raise not_an_app(origin)
        path = self._paths_by_lower_case[descriptor.FILE_NAME]
        self.descriptor = descriptor.parse(self.files[path], self.locate(path))
        self.languages = {code: path for path in files if (code := catalogs.language_of(path))}
        self._check_named_files(self.locate(path))

    @property
    def id(self) -> str:
        return self.descriptor.id

    @cached_property
    def digest(self) -> str:
        listing = (f"{path}\0{sha256(data).hexdigest()}\n" for path, data in self.files.items())
        return sha256("".join(listing).encode()).hexdigest()

    @property
    def entry_file(self) -> str | None:
        stem = self.descriptor.module.replace(".", "/")
        return self._find_path(f"{stem}.py") or self._find_path(f"{stem}/__init__.py")

    def locate(self, path: str) -> str:
        return str(Path(self.origin, path))

    def load(self) -> type[App[Any]]:
        path, name = self.entry_file or "", self.descriptor.class_name
        kind = getattr(loader.import_file(path, self.files, self.origin, self.digest), name, None)
        if not (isinstance(kind, type) and issubclass(kind, App)):
            missing = f"{self.locate(path)} has no subclass of App called {name}"
            raise TypeError(f"{missing}, as 'entry' in app.toml says")
        return kind

    def catalog(self, language: str) -> Catalog:
        with suppress(PalmtopError):
            return self._parsed_catalog(language)
        return Catalog()

    def name_in(self, language: str) -> str:
        return Translator(self.catalog(language)).say(literal(self.descriptor.name))

    def read(self, name: str) -> bytes:
        return self.files[self._existing_path(name)]

    def picture(self, name: str, fit: int | None = None) -> Bitmap:
        if (name, fit) not in self._pictures:
            path = self._existing_path(name)
            self._pictures[name, fit] = pictures.parse(self.files[path], self.locate(path), fit=fit)
        return self._pictures[name, fit]

    def icon(self) -> Bitmap | None:
        with suppress(PalmtopError):
            return self.picture(self.descriptor.icon, ICON_SIZE) if self.descriptor.icon else None
        return None

    def picture_files(self) -> Iterator[tuple[bytes, int | None]]:
        """Each picture that is not text art, with the size that it must fit, if any."""
        icon = self._find_path(self.descriptor.icon or "")
        for path, data in self.files.items():
            if path.lower().endswith(pictures.SUFFIXES):
                yield data, None
            if path == icon and not path.lower().endswith(".txt"):
                yield data, ICON_SIZE

    def check(self) -> None:
        if self.descriptor.icon:
            self.picture(self.descriptor.icon, ICON_SIZE)
        for language in self.languages:
            self._parsed_catalog(language)

    def _parsed_catalog(self, language: str) -> Catalog:
        if language not in self._catalogs:
            path, name = self.languages.get(language), literal(self.descriptor.name).english
            found = catalogs.parse(self.files[path], self.locate(path)) if path else Catalog()
            # The device's own questions name the app, and a longer name could reword them.
            if not all(map(descriptor.is_short_line, found.forms.get(name, ()))):
                forms = {text: one for text, one in found.forms.items() if text != name}
                found = Catalog(forms, found.form_for)
            self._catalogs[language] = found
        return self._catalogs[language]

    def _check_named_files(self, where: str) -> None:
        module, icon = self.descriptor.module, self.descriptor.icon
        if self.entry_file is None:
            raise PalmtopError(f"{where}: 'entry' names {module}.py, which is not in the app.")
        if icon and self._find_path(icon) is None:
            raise PalmtopError(f"{where}: 'icon' names {icon}, which is not in the app.")

    def _existing_path(self, name: str) -> str:
        if (path := self._find_path(name)) is not None:
            return path
        parts = [part for part in name.replace("\\", "/").split("/") if part not in (".", "..")]
        if left_out := [part for part in parts if not belongs(part)]:
            raise PalmtopError(f"{left_out[0]} is left out of every app. Give it another name.")
        raise PalmtopError(f"{self.locate(name)} does not exist.")

    def _find_path(self, name: str) -> str | None:
        """The path as the bundle spells it. Letter case is ignored, as it is on Windows."""
        path = posixpath.normpath(unicodedata.normalize("NFC", name).replace("\\", "/"))
        return path if path in self.files else self._paths_by_lower_case.get(path.lower())


def merged(*groups: Iterable[Bundle]) -> list[Bundle]:
    """One bundle for each id; the last wins."""
    return list({bundle.id: bundle for group in groups for bundle in group}.values())


def belongs(name: str) -> bool:
    name = name.lower()
    is_test = name.startswith("test_") and name.endswith(".py")
    return not (
        is_test or name.startswith(".") or name in _LEFT_OUT or name.endswith(_LEFT_OUT_ENDINGS)
    )


def not_an_app(folder: object) -> PalmtopError:
    return PalmtopError(
        f"{folder} has no {descriptor.FILE_NAME}. Name the app's own folder, "
        "or make one with `palmtop new`."
    )
