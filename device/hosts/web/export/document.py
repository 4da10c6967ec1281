"""Writes the HTML: the files of `page/`, with one export's names and settings filled in."""

import base64
import html
import re
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from string import Template

import msgspec

from ....shell.app_set import system_translators
from ..wording import PAGE_WORDS

PAGE_FOLDER = Path(__file__).parent.parent / "page"
GENERATOR = '<meta name="generator" content="Palmtop" />'

_IMPORT = re.compile(r'^import \{[^}]*\} from "(.+?)";\n', re.MULTILINE)
_CLOSED = "default-src 'none'; base-uri 'none'; form-action 'none'"


def render(
    title: str,
    links: str,
    config: Mapping[str, object],
    licences: str,
    embedded: Mapping[str, bytes],
) -> bytes:
    """`links` is markup. The parts that are `embedded` come last, so the case shows first."""
    style, check, script = _read("style.css"), _read("start-check.js"), _joined("main.js")
    own_site = "" if embedded else " 'self'"
    # The sandbox's frame inherits this policy, so its script and its worker are allowed here too.
    scripts = " ".join(map(_hash, (check, script, _read("frame.js"))))
    policy = (
        f"{_CLOSED}; script-src {scripts} blob: 'wasm-unsafe-eval'; worker-src blob:{own_site}; "
        f"style-src {_hash(style)}; img-src data:{own_site}; connect-src data: blob:{own_site}"
    )
    if own_site:
        policy += "; manifest-src 'self'"
    parts = (
        f'<script id="part-{name}" type="application/gzip">{_base64(data)}</script>'
        for name, data in embedded.items()
    )
    wording = {
        code: {name: translator.say(words) for name, words in PAGE_WORDS.items()}
        for code, translator in system_translators().items()
    }
    page = Template(_read("index.html")).substitute(
        policy=policy,
        title=html.escape(title),
        links=links,
        style=style,
        config=_json({**config, "guest": _guest()}),
        wording=_json(wording),
        check=check,
        script=script,
        licences=html.escape(licences),
        parts="\n".join(parts),
    )
    return page.encode()


def integrity(data: bytes) -> str:
    return f"sha256-{_base64(sha256(data).digest())}"


def _guest() -> dict[str, str]:
    """The sandbox's frame, whose policy names no host, and the code of the worker in it."""
    script = _read("frame.js")
    policy = (
        f"{_CLOSED}; script-src {_hash(script)} blob: 'wasm-unsafe-eval'; "
        "worker-src blob:; connect-src data:"
    )
    head = f'<!doctype html><meta http-equiv="Content-Security-Policy" content="{policy}" />'
    worker = '"use strict";{' + _joined("worker/guest-worker.js") + "}"
    return {"frame": f"{head}<script>{script}</script>", "worker": worker}


def _joined(name: str) -> str:
    """A page from `file://` cannot import other files. The modules' top-level names all differ."""
    modules = _with_imports(PAGE_FOLDER / name).values()
    return _IMPORT.sub("", "\n".join(modules)).replace("\nexport ", "\n")


def _with_imports(path: Path) -> dict[Path, str]:
    """The code of this module, after that of all the modules that it needs."""
    code, needed = path.read_text(encoding="utf-8"), dict[Path, str]()
    for name in _IMPORT.findall(code):
        needed |= _with_imports((path.parent / name).resolve())
    return needed | {path: code}


def _read(name: str) -> str:
    return (PAGE_FOLDER / name).read_text(encoding="utf-8")


def _json(value: object) -> str:
    """No text in it can close the element that holds it."""
    return msgspec.json.encode(value).decode().replace("<", "\\u003c")


def _hash(code: str) -> str:
    return f"'{integrity(code.encode())}'"


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()
