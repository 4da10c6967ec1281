"""An app's `self.files`."""

from collections.abc import Callable
from functools import partial

from ...core.events import FileEvent, FileRead, FilesListed
from ...core.text import _
from ...ui.alerts import warning
from ...ui.command import Command, closing
from ...ui.forms import Dialog
from ...ui.widgets.buttons import Item
from ...ui.widgets.labels import Label
from ...ui.widgets.scrolling import Scroller
from ..effects import GiveFile, ListFiles, ReadFile
from . import encodings
from .context import Context


class Files:
    """The app's own files, and those that the user carries between devices."""

    def __init__(self, context: Context) -> None:
        self._app_set = context.environment.app_set
        self._own = self._app_set.files[context.app.id]
        self._emit = context.environment.emit
        self._form_stack = context.form_stack
        self._on_file: Callable[[str, bytes], object] | None = None

    def read(self, path: str) -> bytes:
        """A file from the app's own folder, wherever the app runs."""
        if not isinstance(path, str):
            raise TypeError('read() takes a path in the app\'s folder as a str, like "levels.txt"')
        return self._own.read(path)

    def give(self, name: str, data: bytes) -> None:
        """Saves a file and tells the user where. Any name will do, and nothing is overwritten."""
        if not isinstance(data, bytes):
            raise TypeError("give() takes bytes: use text.encode(), or bitmap.to_png()")
        self._emit(GiveFile(str(name), data))

    def take(self, suffix: str | tuple[str, ...], on_file: Callable[[str, bytes], object]) -> None:
        """Lets the user choose a file with such a suffix, and calls `on_file(name, data)`."""
        self._on_file = on_file
        self._emit(ListFiles(tuple(map(str, suffix)) if isinstance(suffix, tuple) else str(suffix)))

    def find_encoding(
        self, name: str, data: bytes, on_found: Callable[[str | None], object]
    ) -> None:
        """Gives None for Unicode, and otherwise the user's choice. It refuses what is no text."""
        if encodings.is_unicode(data):
            on_found(None)
        elif encoding := encodings.first_fitting(data):
            chooser = encodings.EncodingChooser(data, encoding, on_found)
            self._form_stack.open(partial(chooser.form, self._form_stack.close))
        else:
            cause = _("{name} is not plain text. Save it as UTF-8.", name=name)
            self._form_stack.alert(warning(_("Import"), cause))

    def handle(self, event: FileEvent) -> None:
        match event:
            case FilesListed():
                self._form_stack.show(partial(self._picker, event))
            case FileRead(name, data) if self._on_file:
                on_file, self._on_file = self._on_file, None
                on_file(name, data)

    def _picker(self, listing: FilesListed) -> Dialog:
        pick = closing(self._form_stack.close, self._emit)
        if listing.names:
            body = Scroller(*(Item(name, partial(pick, ReadFile(name))) for name in listing.names))
        else:
            body = Scroller(Label(self._app_set.wording.no_files), Label(listing.folder), gap=3)
        cancel = Command(_("Cancel") if listing.names else _("OK"), self._form_stack.close)
        return Dialog(_("Choose a File"), body, buttons=[cancel])
