"""Puts the browser's ports together, and boots the device."""

import marshal
import os
import sys
from collections.abc import Collection, Iterable, Mapping
from functools import partial
from io import BytesIO
from pathlib import Path
from types import CodeType, SimpleNamespace
from typing import cast

import msgspec
from msgspec.structs import replace

from ....core.text import _
from ....packages import image, loader, pictures
from ....runtime.loop import Runtime
from ....runtime.memory import memory_ports
from ....runtime.memory.small_ports import MemorySpeaker
from ....shell.app_set import assemble
from ....system.app_set import PREFS, HostWording
from ....system.boot_state import entropy_of
from ....system.preferences import Preferences
from ....system.records.app_state import AppState
from ....system.records.record import Address, Record, RecordCache
from .. import payload
from ..payload import Payload
from .apps import BrowserAppRegistry
from .controller import PageController
from .database import Database
from .link import browser_link
from .page import Page, Row
from .pictures import PictureDecoder
from .sandbox import BrowserSandbox
from .small_ports import BrowserClipboard, BrowserClock, BrowserFaultLog, BrowserFileTransfer
from .store import BrowserStore
from .watchdog import InterruptWatchdog

WORDING = HostWording(
    fault_details=_("The details are in the browser's console."),
    no_files=_("There is no such file yet. Drop one on the page."),
)


def start(
    bridge: Mapping[str, object], rows: Iterable[Row] | str, query: Mapping[str, str]
) -> PageController:
    """The page's scripts call this. `rows` is what IndexedDB holds, or why it cannot be read."""
    page = cast(Page, SimpleNamespace(**bridge))  # A script's object would be slow at each call.
    exported = msgspec.msgpack.decode(Path(payload.PATH).read_bytes(), type=Payload)
    loader.use_compiler(partial(_compile, exported.bytecode))
    for key, picture in exported.pictures.items():
        pictures.provide(key, *picture)
    own = image.unpack(BytesIO(exported.image), payload.IMAGE_NAME)
    for bundle in own.bundles:
        bundle.is_trusted = bundle.id in exported.trusted
    return boot(page, own, rows, query, exported.own_apps, exported.modules)


def boot(
    page: Page,
    own: image.Image,
    rows: Iterable[Row] | str,
    query: Mapping[str, str],
    own_apps: Mapping[str, str] = {},
    modules: Collection[str] = sys.stdlib_module_names,
) -> PageController:
    """`Payload` says what the last two are."""
    ports, speaker = memory_ports(WORDING), MemorySpeaker()
    database = Database(page, ports.alerts.append, rows)
    clipboard, sandbox = BrowserClipboard(page), BrowserSandbox(page)
    store, decoder = BrowserStore(database), PictureDecoder(page, database)
    ports = replace(
        ports,
        store=store,
        apps=BrowserAppRegistry(database, ports.alerts.append, own.bundles),
        files=BrowserFileTransfer(page),
        clipboard=clipboard,
        link=browser_link(page, ports.alerts.append),
        clock=BrowserClock(page),
        speaker=speaker,
        watchdog=InterruptWatchdog(page),
        sandbox=sandbox,
        own_apps=lambda: own_apps,
        fault_log=BrowserFaultLog(page),
        new_run=lambda: os.urandom(6).hex(),
    )
    runtime = Runtime(ports, on_fault=lambda fault: None)
    entropy = entropy_of(query.get("seed") or os.urandom(16).hex())
    offered = dict(own.records or {})
    if not store.read():
        known = assemble(own.bundles, WORDING).languages
        offered = _language_records(page.browser_languages().split(), known) | offered
    wanted = query.get("app")
    runtime.boot(entropy=entropy, app_id=wanted or own.start, offered=offered, is_trusted=True)
    if wanted and not runtime.has_app(wanted):
        runtime.show_toast(_("There is no app {id}", id=wanted))
    return PageController(
        page, runtime, database, store, speaker, decoder, clipboard, sandbox, modules
    )


def _language_records(wanted: Iterable[str], known: Collection[str]) -> dict[Address, Record]:
    """The preferences that choose the first known one of these tags, such as `de-AT`."""
    codes = (code for tag in wanted for code in (tag.replace("-", "_"), tag.partition("-")[0]))
    language = next((code for code in codes if code in known), "en")
    state = AppState(cache := RecordCache({}), PREFS)
    state.load_struct(Preferences)
    state.save(msgspec.structs.asdict(Preferences(language=language)))
    return dict(cache.records)


def _compile(bytecode: Mapping[str, bytes], source: str, where: str) -> CodeType:
    if compiled := bytecode.get(payload.bytecode_key(source, where)):
        code: CodeType = marshal.loads(compiled)
        return code
    return loader.compile_source(source, where)
