"""The app registry port: the page's own apps, and those that the user has installed in it."""

from collections.abc import Sequence
from io import BytesIO

from ....core.errors import PalmtopError
from ....core.text import _
from ....packages import image
from ....packages.bundle import Bundle
from ....packages.image import Image
from ....runtime.alerts import Notify, warning
from ....runtime.memory.apps import MemoryAppRegistry
from ....system.records import Record
from .database import Database

_TABLE = "apps"


class BrowserAppRegistry(MemoryAppRegistry):
    shows_stored_apps = True

    def __init__(self, database: Database, notify: Notify, bundled: Sequence[Bundle]) -> None:
        super().__init__(bundled=bundled)
        self._database = database
        for (app_id, _name), record in database.read(_TABLE).items():
            try:
                self._installed += image.unpack(BytesIO(record.data), app_id).bundles
            except PalmtopError as error:
                notify(warning(_("App Left Out"), str(error)))

    def install(self, bundles: Sequence[Bundle]) -> None:
        # A stored copy of one of the page's own apps would hide every later export of it.
        own = {bundle.digest for bundle in self._bundled}
        foreign = [bundle for bundle in bundles if bundle.digest not in own]
        rows = [((app.id, ""), Record(1, image.pack(Image.of([app])))) for app in foreign]
        self._database.write(_TABLE, rows)
        super().install(foreign)
        for bundle in bundles:
            if bundle.digest in own:
                self.uninstall(bundle.id)

    def uninstall(self, app_id: str) -> None:
        self._database.write(_TABLE, [((app_id, ""), None)])
        super().uninstall(app_id)
