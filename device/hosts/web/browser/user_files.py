"""The files that the user picks, drops and downloads, as the page's scripts report them."""

from collections.abc import Collection
from functools import partial
from io import BytesIO

from ....core.errors import PalmtopError
from ....core.events import Blur, FileRead
from ....packages import image
from ....packages.backups import backup_of
from ....packages.bundle import Bundle
from ....packages.checks import check_app
from ....packages.image import is_image
from ....runtime.app_offers import offer_image, receive_file
from ....runtime.file_transfer import LARGEST_FILE, check_size
from ....runtime.loop import Runtime
from ....runtime.sync_offers import offer_sync_file
from ....sync import files as sync_files
from ...pyodide.imports import check_imports
from .page import Page
from .pictures import PictureDecoder
from .store import BrowserStore

_LARGEST_IMAGE = 2**28  # Python has 4 GB at the most here, and a phone far less.


class UserFiles:
    def __init__(
        self,
        page: Page,
        runtime: Runtime,
        store: BrowserStore,
        decoder: PictureDecoder,
        modules: Collection[str],
    ) -> None:
        """`modules` are the top-level ones that an installed app may import."""
        self._page = page
        self._runtime = runtime
        self._store = store
        self._decoder = decoder
        self._modules = modules

    def back_up(self) -> None:
        """The same backup as `palmtop export --with-data` writes."""
        self._runtime.post(Blur())  # The app in front then saves.
        apps, store = self._runtime.ports.apps.installed, self._store
        name = f"palmtop-backup-{self._runtime.now:%Y-%m-%d}.rom"
        self._page.download(name, image.pack(backup_of(apps, store.read(), store.files()), name))

    def give_sync_file(self) -> None:
        self._runtime.post(Blur())
        data = sync_files.pack(self._runtime.replica.parcel())
        self._runtime.store_histories()
        self._page.download(f"palmtop-{self._runtime.now:%Y-%m-%d}{sync_files.SUFFIX}", data)

    def download_kept(self, name: str) -> None:
        if data := self._store.kept().get(name):
            self._page.download(name, data)

    def size_limit(self, name: str, start: memoryview) -> int:
        if sync_files.is_sync_file(name, bytes(start)):
            return sync_files.LARGEST
        return _LARGEST_IMAGE if is_image(name, bytes(start)) else LARGEST_FILE

    def open_file(self, name: str, data: memoryview) -> None:
        """An image, a backup or a sync file is offered. Any other is kept for an app to take."""
        start = bytes(data[: LARGEST_FILE + 1])
        if sync_files.is_sync_file(name, start):
            offer_sync_file(self._runtime, name, bytes(data))
            return
        if not is_image(name, start):
            receive_file(self._runtime, name, start)
            return
        if len(data) > _LARGEST_IMAGE:
            limit = f"{_LARGEST_IMAGE // 2**20} MB"
            raise PalmtopError(f"{name} is larger than {limit}, the limit in a browser.")
        found, built_in = image.salvage(BytesIO(data), name), self._runtime.ports.apps.built_in
        offer = partial(offer_image, self._runtime, name, found, self._check)
        self._decoder.decode_all((app for app in found.bundles if app.id not in built_in), offer)

    def take_file(self, name: str, data: memoryview) -> None:
        self._runtime.post(FileRead(name, check_size(name, bytes(data))))

    def file_unreadable(self, name: str, reason: str) -> None:
        raise PalmtopError(f"{name} cannot be read: {reason}")

    def _check(self, bundle: Bundle) -> None:
        check_app(bundle)
        check_imports(bundle, self._modules)
