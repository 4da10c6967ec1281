"""What Python may ask of the page's scripts. `page/bridge.js` implements it."""

from collections.abc import Sequence
from typing import Literal, Protocol

from ....runtime.relay.link import WebSocket

RowKey = tuple[str, str, str]  # A table, and two names within it.
Row = tuple[RowKey, int, bytes | None]  # A key, a version, and the bytes or None to delete them.
# Whether a field takes text, and whether the phone's own keyboard is up for it.
TypingMode = Literal["off", "keys", "phone"]


class PageGuest(Protocol):
    """A `GuestProcess`, except that `receive` never waits, and gives the reason if it has ended."""

    def progress(self) -> int: ...

    def send(self, message: bytes) -> None: ...

    def receive(self) -> bytes | str | None: ...

    def close(self) -> None: ...


class Page(Protocol):
    """No call waits. An answer comes later, to the method that is named (see `controller.py`)."""

    def show_frame(self, picture: bytes) -> None:
        """The red, green, blue and alpha of the 16 shades, and then each pixel's shade."""

    def show_nodes(self, json: str) -> None: ...

    def announce(self, text: str) -> None:
        """Has a screen reader say this."""

    def show_case(self, states: Sequence[str]) -> None:
        """The names of the pressed keys, with "lit", "asleep" or "pad"."""

    def show_ink(self, svg_points: str) -> None: ...

    def set_language(self, code: str) -> None: ...

    def browser_languages(self) -> str:
        """The tags of the languages that the user reads, the best first, with spaces between."""

    def set_typing(self, mode: TypingMode, text: str) -> None:
        """Puts this text in the hidden field. Each change to it comes to `edit_text`."""

    def write_clipboard(self, text: str) -> None: ...

    def read_clipboard(self) -> None:
        """If the browser or the user gives the text, it comes to `pasted`."""

    def fail(self, cause: str) -> None:
        """Stops the page for good."""

    def wake_in(self, seconds: float | None) -> None:
        """Replaces the page's one timer, which calls `timer_ended`."""

    def seconds(self) -> float: ...

    def local_seconds(self) -> float:
        """The local time, counted from the start of 1970."""

    def interrupt_every(self, seconds: float) -> None:
        """Sends SIGINT at this interval, while Python is running."""

    def is_hidden(self) -> bool: ...

    def has_relay(self) -> bool: ...

    def open_relay(self) -> WebSocket: ...

    def open_guest(self, longest_message: int) -> PageGuest:
        """It ends the one before."""

    def open_sync(self) -> None:
        """Closes the socket before. The new one reports to `sync_frame` and `sync_closed`."""

    def send_sync(self, frame: bytes) -> None: ...
    def close_sync(self) -> None: ...
    def seal(self, nonce: bytes, plain: bytes) -> bytes: ...
    def unseal(self, nonce: bytes, sealed: bytes) -> bytes | None: ...
    def last_sync(self) -> str:
        """What `show_synced` was last given, also at an earlier visit; or an empty string."""

    def show_synced(self, when: str) -> None: ...
    def show_sync_failure(self, note: str) -> None:
        """Marks the sync button, and shows the note unless it is empty."""

    def ask_for_link(self) -> None: ...

    def play(self, samples: bytes, rate: int) -> None: ...
    def set_music(self, samples: bytes, rate: int) -> None: ...
    def loop_music(self, start: float | None) -> None:
        """Repeats the music from that many seconds into it. None ends it."""

    def write_rows(self, number: int, rows: Sequence[Row]) -> None:
        """One transaction, which ends in `rows_written` or `write_failed`."""

    def download(self, name: str, data: bytes) -> bool:
        """False if the system's share sheet takes the file instead."""

    def show_kept(self, names: Sequence[str]) -> None:
        """Lists these files. The one that the user chooses comes to `download_kept`."""

    def offer_recording(self, name: str, data: bytes) -> None:
        """Shows a button that downloads it."""

    def pick_file(self) -> None:
        """If the user picks one, it comes to `take_file`."""

    def decode_picture(self, key: str, data: bytes, fit: int) -> None:
        """The pixels come to `picture_decoded`. With a `fit` of 0 they are not scaled down."""

    def save_screenshot(self, name: str) -> None: ...

    def toggle_full_screen(self) -> None: ...
