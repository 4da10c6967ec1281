"""The apps that a machine can run, and the system's own translations."""

from collections.abc import Callable, Mapping, Sequence
from typing import Protocol

from msgspec import Struct

from ..core.text import Catalog, Text, literal
from ..graphics.bitmap import Bitmap

LAUNCHER, PREFS = "launcher", "prefs"
PACKAGE_PREFIX = "palmtop_app_"  # An app's code is imported under a name with this prefix.
# A foreign app with the id of one of Palmtop's own gets this after it, and so data of its own.
STAND_IN = "@image"


class AppInfo(Struct, frozen=True):
    """An app that can be launched."""

    id: str
    name: str
    version: str
    size: int = 0
    removable: bool = False
    digest: str = ""  # Differs whenever any of its files does.
    is_foreign: bool = False  # It runs in the sandbox, and the user is asked what it may do.
    sync: tuple[str, ...] = ()  # The collections that travel between devices.

    @property
    def title(self) -> Text:
        """The name, as text that the app's own catalog may translate."""
        return literal(self.name)


class AppFiles(Protocol):
    """An app's code, art and catalogs, each of which loads when it is first asked for."""

    def load(self) -> type: ...
    def icon(self) -> Bitmap | None: ...
    def picture(self, path: str) -> Bitmap: ...
    def read(self, path: str) -> bytes: ...
    def catalog(self, language: str) -> Catalog: ...


class HostWording(Struct, frozen=True):
    """The sentences in the system's own alerts that depend on the host."""

    fault_details: Text  # Where to find the traceback of an app that was stopped.
    no_files: Text  # How to bring a file for an app to take. The place for files follows it.


NO_WORDING = HostWording(Text(""), Text(""))  # For a session that shows none of those alerts.


class AppSet(Struct, frozen=True):
    apps: Sequence[AppInfo]
    shell: Sequence[AppInfo]  # The launcher and Prefs.
    files: Mapping[str, AppFiles]  # By each app's id.
    buttons: Sequence[str]  # The app that each of the case's buttons launches.
    catalog: Callable[[str], Catalog]
    languages: Mapping[str, str]  # Each code with the language's own name for itself.
    wording: HostWording

    def find(self, app_id: str) -> AppInfo | None:
        ids = app_id, app_id + STAND_IN
        return next((app for app in (*self.shell, *self.apps) if app.id in ids), None)

    def find_or_launcher(self, app_id: str) -> AppInfo:
        return self.find(app_id) or self.shell[0]
