"""Builds a page from an image: as one file, or as a site that installs and starts offline."""

import base64
import html
from collections.abc import Mapping, Sequence
from hashlib import sha256

import msgspec

from ....packages.bundle import Bundle
from ....packages.image import Image
from ....runtime.relay import messages
from ....sync import channel
from ...pyodide import archives, libraries
from ...pyodide.cache import explaining_failures
from ...pyodide.downloads import CIPHERS, fetch
from ...pyodide.program import imported_modules
from ...pyodide.progress import Report
from . import program
from .case_pictures import case_layouts
from .document import PAGE_FOLDER, integrity, render
from .icons import icon_pictures

PAGE, PARTS_FOLDER = "index.html", "parts"

_WORKER, _MANIFEST = "service-worker.js", "manifest.webmanifest"
_EXTRAS = "extras"  # The part with the libraries that only other apps than Palmtop's own need.
_TAB_ICON, _HOME_ICONS = 64, (192, 512)
_BACKDROP = "#1b1e24"


class WebPage:
    def __init__(
        self,
        contents: Image,
        built_in: Sequence[Bundle],
        report: Report,
        identity: str | None,
        *,
        is_served: bool = False,
    ) -> None:
        """By its `identity`, a page that has moved within a site finds its data again.

        A page that `is_served` by `palmtop serve` has network play and live sync.
        """
        self._config: dict[str, object] = {
            "identity": identity,
            "apps": [bundle.id for bundle in contents.bundles],
            "relay": messages.TARGET if is_served else None,
            "sync": channel.TARGET if is_served else None,
        }
        own = {bundle.id: bundle.digest for bundle in built_in}
        self._others = [app for app in contents.bundles if own.get(app.id) != app.digest]
        with explaining_failures():
            prepared = libraries.prepare(imported_modules(built_in), report)
            self._parts = prepared.parts() | program.compile_parts(contents, own, prepared)
            self._parts[_EXTRAS] = self._parts.pop(_EXTRAS)  # Last, so that no start waits for it.
            self._licences, self._config["layouts"] = prepared.licences, case_layouts()
            if is_served:
                self._add_cipher(report)
        only_app = contents.bundles[0] if len(contents.bundles) == 1 else None
        self._title = only_app.descriptor.name if only_app else "Palmtop"
        own_icon = only_app.icon() if only_app else None
        self._icons = icon_pictures(own_icon, (_TAB_ICON, *_HOME_ICONS))

    def one_file(self) -> bytes:
        icon = base64.b64encode(self._icons[_TAB_ICON]).decode()
        return self._render(f'<link rel="icon" href="data:image/png;base64,{icon}" />', urls={})

    def site(self) -> dict[str, bytes]:
        """Each file by its path. `index.html` is last, because it names all the others."""
        urls = {name: _named_by_content(name, "bin", data) for name, data in self._parts.items()}
        if not self._others:
            # The service worker leaves a part with this ending until it is needed.
            urls[_EXTRAS] = _named_by_content(_EXTRAS, "late", self._parts[_EXTRAS])
        icons = {size: _named_by_content("icon", "png", png) for size, png in self._icons.items()}
        links = (
            f'<link rel="manifest" href="{_MANIFEST}" />'
            f'<link rel="icon" href="{icons[_TAB_ICON]}" />'
            f'<link rel="apple-touch-icon" href="{icons[_HOME_ICONS[0]]}" />'
            f'<meta name="apple-mobile-web-app-title" content="{html.escape(self._title)}" />'
        )
        files = {urls[name]: data for name, data in self._parts.items()}
        files |= {icons[size]: png for size, png in self._icons.items()}
        files[_MANIFEST] = self._manifest(icons)
        files[_WORKER] = (PAGE_FOLDER / "worker" / _WORKER).read_bytes()
        return files | {PAGE: self._render(links, urls)}

    def _add_cipher(self, report: Report) -> None:
        files = archives.read_tree(fetch(CIPHERS, report))
        modules = {name: files[name] for name in CIPHERS.npm_files if name.endswith(".js")}
        self._parts["cipher"] = archives.compress(archives.concatenate(modules))
        self._licences += f"\n{CIPHERS.name} {CIPHERS.version}\n{files['LICENSE'].decode()}"

    def _render(self, links: str, urls: Mapping[str, str]) -> bytes:
        runs_others = any(app.is_trusted for app in self._others)  # In the page's own Python.
        parts = {
            name: {
                "url": urls.get(name),
                "size": len(data),
                "integrity": integrity(data),
                "atStart": name != _EXTRAS or runs_others,
            }
            for name, data in self._parts.items()
        }
        config = {**self._config, "parts": parts, "serviceWorker": _WORKER if urls else None}
        return render(self._title, links, config, self._licences, {} if urls else self._parts)

    def _manifest(self, icons: Mapping[int, str]) -> bytes:
        manifest = {
            "name": self._title,
            "short_name": self._title,
            "start_url": "./",
            "scope": "./",
            "display": "standalone",
            "background_color": _BACKDROP,
            "theme_color": _BACKDROP,
            "icons": [
                {"src": icons[n], "sizes": f"{n}x{n}", "type": "image/png", "purpose": purpose}
                for n in _HOME_ICONS
                for purpose in ("any", "maskable")
            ],
        }
        return msgspec.json.format(msgspec.json.encode(manifest))


def _named_by_content(stem: str, suffix: str, data: bytes) -> str:
    return f"{PARTS_FOLDER}/{stem}-{sha256(data).hexdigest()[:16]}.{suffix}"
