"""Puts the built-in screens, the system's catalogs and a set of apps together."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import NoReturn

from ..core.events import APP_BUTTONS
from ..core.matching import sort_key
from ..core.text import Catalog, Translator, _, catalog_key
from ..graphics.bitmap import Bitmap
from ..packages import catalogs
from ..packages.bundle import Bundle
from ..system.app_set import LAUNCHER, PREFS, AppFiles, AppInfo, AppSet, HostWording
from . import icons
from .launcher import Launcher
from .prefs import Prefs

PACKAGE_FOLDER = Path(__file__).parent.parent
_LONGEST_LENT_WORDING = 1000  # A huge one could keep the launcher from starting.
# A stranger's wording of a question, an answer or a permission could get the user to agree.
_NEVER_LENT = re.compile(r"Yes|No|Merge|Network|[^ ]* [^?]*\?.*", re.DOTALL)
# Any other language is listed under its code.
_LANGUAGE_NAMES = {
    "be": "Беларуская",
    "bg": "Български",
    "ca": "Català",
    "cs": "Čeština",
    "da": "Dansk",
    "de": "Deutsch",
    "el": "Ελληνικά",
    "en": "English",
    "es": "Español",
    "et": "Eesti",
    "eu": "Euskara",
    "fi": "Suomi",
    "fr": "Français",
    "ga": "Gaeilge",
    "gl": "Galego",
    "hr": "Hrvatski",
    "hu": "Magyar",
    "is": "Íslenska",
    "it": "Italiano",
    "lt": "Lietuvių",
    "lv": "Latviešu",
    "nb": "Norsk",
    "nl": "Nederlands",
    "pl": "Polski",
    "pt": "Português",
    "ro": "Română",
    "ru": "Русский",
    "sk": "Slovenčina",
    "sl": "Slovenščina",
    "sr": "Српски",
    "sv": "Svenska",
    "tr": "Türkçe",
    "uk": "Українська",
}


def assemble(
    bundles: Sequence[Bundle],
    wording: HostWording,
    removable: Collection[str] = (),
    buttons: Sequence[str] = (),
    foreign: Mapping[str, str] = {},
) -> AppSet:
    """Unless `buttons` says otherwise, the case's buttons launch the first apps by name."""
    described = (_describe(bundle, bundle.id in removable, foreign) for bundle in bundles)
    apps = sorted(described, key=lambda app: (sort_key(app.name), app.id))
    codes = {*_system_catalogs(), *(code for one in bundles for code in one.languages)} - {"en"}
    files: dict[str, AppFiles] = {foreign.get(b.id, b.id): b for b in bundles}
    own_files = {LAUNCHER: _ShellFiles(Launcher), PREFS: _ShellFiles(Prefs, apps, files)}
    on_buttons = [*(buttons or (app.id for app in apps)), *[LAUNCHER] * len(APP_BUTTONS)]
    return AppSet(
        apps,
        shell=[AppInfo(LAUNCHER, str(_("Applications")), ""), AppInfo(PREFS, str(_("Prefs")), "")],
        files=files | own_files,
        buttons=on_buttons[: len(APP_BUTTONS)],
        catalog=cache(partial(_shared_catalog, [files[app.id] for app in apps])),
        languages={code: _language_name(code) for code in ("en", *sorted(codes))},
        wording=wording,
    )


def system_translators() -> dict[str, Translator]:
    """One for each language that the system's own texts have."""
    return {code: system_translator(code) for code in ("en", *_system_catalogs())}


def system_translator(language: str) -> Translator:
    return Translator(_system_catalog(language))


def _describe(bundle: Bundle, removable: bool, foreign: Mapping[str, str]) -> AppInfo:
    name, version = bundle.descriptor.name, bundle.descriptor.version
    size = sum(map(len, bundle.files.values()))
    app_id = foreign.get(bundle.id, bundle.id)
    is_foreign, sync = bundle.id in foreign, bundle.descriptor.sync
    return AppInfo(app_id, name, version, size, removable, bundle.digest, is_foreign, sync)


class _ShellFiles:
    """Its catalog names these apps, each under its id as the context."""

    def __init__(
        self, kind: type, apps: Sequence[AppInfo] = (), files: Mapping[str, AppFiles] = {}
    ) -> None:
        self._kind = kind
        self._apps = apps
        self._files = files

    def load(self) -> type:
        return self._kind

    def icon(self) -> Bitmap:
        return icons.PREFS

    def read(self, path: str) -> NoReturn:
        raise FileNotFoundError(path)

    picture = read

    def catalog(self, language: str) -> Catalog:
        names = {app: self._files[app.id].catalog(language).find(app.title) for app in self._apps}
        return Catalog(
            {catalog_key(app.title.english, app.id): [name] for app, name in names.items() if name}
        )


def _shared_catalog(apps: Sequence[AppFiles], language: str) -> Catalog:
    """Where the system lacks a language, it uses the apps' catalogs, so an image can add one."""
    if language == "en" or language in _system_catalogs() or not apps:
        return _system_catalog(language)
    # The largest catalog wins.
    from_apps = sorted((app.catalog(language) for app in apps), key=lambda one: len(one.forms))
    entries = (entry for catalog in from_apps for entry in catalog.forms.items())
    forms = {
        text: wordings
        for text, wordings in entries
        if max(map(len, wordings)) <= _LONGEST_LENT_WORDING and not _NEVER_LENT.fullmatch(text)
    }
    return Catalog(forms, from_apps[-1].form_for)


def _language_name(code: str) -> str:
    language, _separator, region = code.partition("_")
    name = _LANGUAGE_NAMES.get(language, language)
    return f"{name} ({region})" if region else name


@cache
def _system_catalogs() -> dict[str, Path]:
    files = (PACKAGE_FOLDER / "locale").iterdir()
    return {code: file for file in files if (code := catalogs.language_of(f"locale/{file.name}"))}


@cache
def _system_catalog(language: str) -> Catalog:
    file = _system_catalogs().get(language)
    return catalogs.parse(file.read_bytes(), str(file)) if file else Catalog()
