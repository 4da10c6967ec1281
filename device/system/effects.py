"""Everything that the machine asks of the outside world. The runtime carries these out."""

from collections.abc import Callable, Mapping
from typing import Annotated

from msgspec import Meta, Struct

from ..core.sound import Tone, Volume
from .boot_state import BootState
from .records.record import Address, Record

# A length here holds only for what comes out of the sandbox, which is refused before it is read.
_Tones = Annotated[tuple[Tone, ...], Meta(max_length=30_000)]


class _Wish(Struct, frozen=True, tag=True, array_like=True):
    """An effect that an app causes, and that can therefore come out of the sandbox."""


class Play(_Wish, frozen=True):
    """Plays these tones in turn, cutting off whatever is sounding."""

    tones: _Tones
    volume: Volume


class Music(_Wish, frozen=True):
    """The tune that the app wants repeated. With no tones, its music ends."""

    tones: _Tones
    volume: Volume


class Loop(Struct, frozen=True):
    """Repeats this music from that far into it, under any `Play`. None ends it."""

    music: Music | None
    start_ms: float


class Write(Struct, frozen=True):
    """Stores these records in one transaction. None deletes one."""

    changes: Mapping[Address, Record | None]
    reset: tuple[str, ...] = ()  # These apps start afresh. The user did not delete their items.


class Place(Struct, frozen=True):
    file: str
    line: int
    code: str


class Fault(Struct, frozen=True):
    """An app raised an exception, and was stopped."""

    app_id: str
    cause: str  # The exception's class and message, on one line.
    place: Place | None  # In the app's own code.
    traceback: str


class Launched(Struct, frozen=True):
    """An app is starting, and a machine booted from this state would behave the same."""

    state: BootState


class Agreed(Struct, frozen=True):
    """The user said Yes to the host's question."""

    ticket: int


class Uninstall(Struct, frozen=True):
    app_id: str


class GiveFile(_Wish, frozen=True):
    name: str
    data: bytes


class ListFiles(_Wish, frozen=True):
    suffix: str | Annotated[tuple[str, ...], Meta(max_length=100)]


class ReadFile(Struct, frozen=True):
    name: str


class Copy(_Wish, frozen=True):
    text: str
    announce: bool = False  # Nothing on screen shows what an app has copied, so a toast tells.


class Paste(_Wish, frozen=True):
    """Asks for the clipboard's text, which comes as a `Pasted` event."""


class Listen(_Wish, frozen=True):
    """With a `name`, the devices that discover `app_id` list this one while it listens."""

    port: int
    app_id: str = ""
    name: str | None = None
    resume: int | None = None  # The entropy of an earlier `Listening`, whose room is wanted back.


class Discover(_Wish, frozen=True):
    """Asks for a `Discovered` event whenever the app's open hosts change, starting from none."""

    app_id: str


class Connect(_Wish, frozen=True):
    address: str
    default_port: int


class Send(_Wish, frozen=True):
    peer: int
    data: bytes


class HangUp(_Wish, frozen=True):
    """Ends one connection. With no peer it ends them all, and all else that the link does."""

    peer: int | None = None


SoundWish = Play | Music
FileEffect = GiveFile | ListFiles | ReadFile
LinkEffect = Listen | Discover | Connect | Send | HangUp
_SystemEffect = Write | Fault | Launched | Agreed | Uninstall
Effect = Play | Loop | Copy | Paste | FileEffect | LinkEffect | _SystemEffect
Emit = Callable[[Effect], None]
