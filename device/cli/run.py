"""palmtop run"""

import gc
import os
from contextlib import closing
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

import click
from msgspec.structs import replace

from ..hosts.desktop.apps import library
from ..hosts.desktop.apps.registry import DiskAppRegistry, ImageAppRegistry
from ..hosts.desktop.cache import compile_cached
from ..hosts.desktop.clock import SystemClock
from ..hosts.desktop.fault_log import FolderFaultLog
from ..hosts.desktop.files import user_path
from ..hosts.desktop.link.addresses import LOOPBACK
from ..hosts.desktop.link.sockets import Sockets
from ..hosts.desktop.port_sets import scratch_ports, with_data_folder
from ..hosts.desktop.recording_files import FileRecorder
from ..hosts.desktop.sandbox import DenoSandbox
from ..hosts.desktop.sound.speaker import ThreadSpeaker
from ..hosts.desktop.storage.folder import DataFolder
from ..hosts.desktop.storage.lock import exclusive_window
from ..hosts.desktop.storage.unsaved import UnsavedChanges
from ..hosts.desktop.storage.write_behind import WriteBehindStore
from ..hosts.desktop.watchdog import ThreadWatchdog
from ..hosts.desktop.window import WindowOptions, show
from ..hosts.desktop.window.clipboard import WindowClipboard
from ..packages import loader
from ..packages.image import Image
from ..runtime.alerts import Notify
from ..runtime.loop import Runtime
from ..runtime.ports import AppRegistry, Link
from ..runtime.recording.journal import Journal
from ..system.app_set import LAUNCHER, PREFS
from ..system.boot_state import entropy_of
from ..system.effects import Fault
from .options import PageAddress, available_apps, data_folder, window_options


@click.command(short_help="Open the window, straight into an app.")
@click.argument("app", required=False)
@window_options
@click.option("--seed", type=int, metavar="N", help="Fixes every random choice.")
@click.option(
    "--record", type=user_path, metavar="FILE", help="Record the run, for `palmtop replay`."
)
@click.option("--watch", is_flag=True, help="Reload the app folder whenever a file is saved.")
@click.option("--loopback", is_flag=True, help="Keep network play inside this computer.")
@click.option(
    "--relay", type=PageAddress(), help="Play through the `palmtop serve` at this address."
)
def command(
    app: str | None,
    scale: int | None,
    bare: bool,
    seed: int | None,
    record: Path | None,
    watch: bool,
    loopback: bool,
    relay: str | None,
) -> None:
    """Open the window, straight into APP: an app's id, an app folder or a .rom file."""
    gc.disable()  # Starting makes many objects, and next to no garbage.
    click.get_current_context().call_on_close(gc.enable)
    folder, ports = data_folder(), scratch_ports()
    clipboard = WindowClipboard()
    speaker = ThreadSpeaker(FolderFaultLog(folder).note)
    notify = ports.alerts.append
    link = _relay_link(relay, loopback, notify) if relay else Sockets(loopback=loopback)
    apps, image = _choose_apps(app, folder, watch, notify)
    entropy = entropy_of(os.urandom(16).hex() if seed is None else seed)
    with exclusive_window(folder), loader.compiling_with(partial(compile_cached, folder.cache)):
        store = WriteBehindStore(folder, notify)
        unsaved = UnsavedChanges(store, folder)
        recorder = FileRecorder(record) if record else None
        ports = replace(
            with_data_folder(ports, folder, store),
            apps=apps,
            link=link,
            clipboard=clipboard,
            clock=SystemClock(),
            speaker=speaker,
            watchdog=ThreadWatchdog(on_hang=_exit_with_stack),
            sandbox=DenoSandbox(may_wait=False),
            recorder=recorder,
        )
        with closing(Runtime(ports, _print_fault)) as runtime:
            runtime.boot(entropy=entropy, app_id=image.start, offered=image.records)
            options = WindowOptions(
                folder=folder,
                scale=scale,
                bare=bare,
                speaker=speaker,
                clipboard=clipboard,
                on_open=partial(_on_open, recorder),
                may_close=partial(unsaved.may_close, runtime),
            )
            show(runtime, options)
        if record:
            click.echo(_contents(record, runtime.journal))
        unsaved.check()


def _choose_apps(
    app: str | None, folder: DataFolder, watch: bool, notify: Notify
) -> tuple[AppRegistry, Image]:
    """The device's apps, and the image that says how it starts."""
    path = library.path_named(app) if app else None
    if watch and not (path and path.is_dir()):
        raise click.UsageError("--watch needs an app folder: palmtop run FOLDER --watch")
    if path:
        image = library.read_source(path)
        if not path.is_dir():
            return ImageAppRegistry(folder, image.bundles), image
    elif app and app not in (LAUNCHER, PREFS, *library.bundled_ids()):
        image = Image([], start=library.resolve(app, available_apps()).start)
    else:
        image = Image([], start=app)
    bundled, watched = library.bundled(), path.absolute() if watch and path else None
    return DiskAppRegistry(folder, notify, image.bundles, bundled=bundled, watched=watched), image


def _relay_link(page: str, loopback: bool, notify: Notify) -> Link:
    from ..hosts.desktop.link.websocket import ThreadWebSocket  # Slow to import.
    from ..runtime.relay.link import RelayLink
    from ..runtime.relay.messages import TARGET

    if loopback and urlsplit(page).hostname not in (LOOPBACK, "::1", "localhost"):
        raise click.UsageError(f"--loopback keeps play inside this computer, and {page} is not.")
    return RelayLink(partial(ThreadWebSocket, page + TARGET), SystemClock().seconds, notify)


def _on_open(recorder: FileRecorder | None) -> None:
    if recorder:
        recorder.start()
    gc.freeze()  # What is loaded stays for good, so no later collection need look through it.
    gc.enable()


def _contents(record: Path, journal: Journal) -> str:
    owners = ", ".join([*sorted(journal.apps_run), "Prefs"])
    said = f"{record} holds your input, and the saved data of: {owners}."
    if rung := sorted(journal.apps_rung - journal.apps_run):
        said += f" It also holds the alarms that rang from: {', '.join(rung)}."
    return said


def _print_fault(fault: Fault) -> None:
    click.echo(fault.traceback, err=True)


def _exit_with_stack(stack: str) -> None:
    click.echo(
        f"Error: an app is stuck and will not stop. Its saved state is kept.\n{stack}", err=True
    )
    os._exit(1)
