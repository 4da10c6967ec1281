"""The sets of ports that the window, the driver and the commands start from.

`cli/run.py` adds those that only a window has: the real clock, speaker, clipboard and network.
"""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from ...core.text import _
from ...packages.bundle import Bundle
from ...runtime.memory import memory_ports
from ...runtime.ports import Ports
from ...system.app_set import HostWording
from .apps import library
from .fault_log import FolderFaultLog
from .file_transfer import FolderFileTransfer
from .sandbox import DenoSandbox
from .storage.folder import DataFolder
from .storage.write_behind import WriteBehindStore
from .sync.data_folder import new_run, take_inbox
from .watchdog import ThreadWatchdog

WORDING = HostWording(
    fault_details=_("The details are in errors.log in the data folder."),
    no_files=_("There is no such file yet. Drop one on the window, or put it in:"),
)


def scratch_ports(bundles: Sequence[Bundle] = ()) -> Ports:
    """A device with these apps that keeps nothing, and reaches no file or network."""
    return replace(
        memory_ports(WORDING, bundles),
        watchdog=ThreadWatchdog(),
        sandbox=DenoSandbox(may_wait=True),
        own_apps=library.own_apps,
    )


def with_data_folder(
    ports: Ports, folder: DataFolder, store: WriteBehindStore | None = None
) -> Ports:
    """The same ports, with records, files and faults kept in this folder."""
    return replace(
        ports,
        store=store or WriteBehindStore(folder, ports.alerts.append),
        files=FolderFileTransfer(folder.files),
        fault_log=FolderFaultLog(folder),
        new_run=new_run,
        take_parcels=partial(take_inbox, folder),
    )
