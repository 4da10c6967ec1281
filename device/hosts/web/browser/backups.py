"""Device images on their way into the page and out of it."""

from collections.abc import Sequence
from functools import partial
from io import BytesIO

from ....core.text import _
from ....packages import image
from ....packages.backups import plan_restore
from ....packages.bundle import Bundle
from ....packages.checks import check_code
from ....packages.image import Image
from ....runtime.loop import Runtime
from .imports import check_imports
from .page import Page
from .pictures import PictureDecoder
from .store import BrowserStore

_REMEDY = "Export a page with that app in it."


class Backups:
    def __init__(
        self, page: Page, runtime: Runtime, store: BrowserStore, decoder: PictureDecoder
    ) -> None:
        self._page = page
        self._runtime = runtime
        self._store = store
        self._decoder = decoder

    def download(self) -> None:
        """All the apps and all the data, as `palmtop export --with-data` writes them."""
        self._download(
            "palmtop-backup", Image.of(self._runtime.ports.apps.bundles, self._store.read())
        )

    def open(self, name: str, data: bytes) -> None:
        """Offers to install an image's apps, and then to restore its data."""
        found = image.unpack(BytesIO(data), name)
        check_code(found.bundles)
        check_imports(found.bundles, _REMEDY)
        self._decoder.decode_all(found.bundles, partial(self._offer_apps, name, found))

    def _offer_apps(self, name: str, found: Image) -> None:
        for bundle in found.bundles:
            bundle.check()
        present = self._runtime.ports.apps.bundles
        self._runtime.offer_apps(name, found, partial(self._offer_data, found, present))

    def _offer_data(self, found: Image, present: Sequence[Bundle]) -> None:
        question = _("Restore its saved data too? Yours is downloaded first, as a backup.")
        self._runtime.ask(_("Restore Data"), (question,), partial(self._restore, found, present))

    def _restore(self, found: Image, present: Sequence[Bundle]) -> None:
        """The apps are installed already. `present` has those that were there before."""
        plan = plan_restore(found, present=present, built_in=(), stored=self._store.read())
        self._download("before-restore", plan.replaced)
        self._store.restore(plan.owners, plan.records)

    def _download(self, stem: str, contents: Image) -> None:
        name = f"{stem}-{self._runtime.machine.now:%Y-%m-%d}.rom"
        self._page.download(name, image.pack(contents, name))
