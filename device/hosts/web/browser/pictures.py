"""The pictures of apps that are installed in the page. The browser decodes them, once."""

from collections.abc import Callable, Iterable

import numpy as np

from ....packages import pictures
from ....packages.bundle import Bundle
from ....system.records.record import Record
from .database import Database
from .page import Page

_TABLE = "pictures"  # A row's version is the picture's width.
_LUMA = np.array([19595, 38470, 7471], np.uint32)  # In 65536ths, as Pillow has them.


class PictureDecoder:
    def __init__(self, page: Page, database: Database) -> None:
        self._page = page
        self._database = database
        self._awaited: set[str] = set()
        self._waiting: list[Callable[[], None]] = []
        for (key, _name), (width, pixels) in database.read(_TABLE).items():
            pictures.provide(key, width, pixels)

    def decode_all(self, bundles: Iterable[Bundle], then: Callable[[], None]) -> None:
        self._waiting.append(then)
        for data, fit in (picture for bundle in bundles for picture in bundle.picture_files()):
            key = pictures.key_of(data, fit)
            if not (pictures.is_provided(key) or key in self._awaited):
                self._awaited.add(key)
                self._page.decode_picture(key, data, fit or 0)
        self._go_on()

    def picture_decoded(self, key: str, width: int, rgba: memoryview) -> None:
        """A width of 0 means that it could not be decoded. An app that uses it is told so."""
        if width:
            colours = np.frombuffer(rgba, np.uint8).reshape(-1, 4)
            light = (colours[:, :3] @ _LUMA + 2**15) >> 16
            pixels = np.column_stack([light, colours[:, 3]]).astype(np.uint8).tobytes()
            pictures.provide(key, width, pixels)
            self._database.write(_TABLE, [((key, ""), Record(width, pixels))])
        self._awaited.discard(key)
        self._go_on()

    def _go_on(self) -> None:
        while self._waiting and not self._awaited:
            self._waiting.pop(0)()
