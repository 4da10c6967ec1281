"""What the device and a guest say to each other, as MessagePack. Each request gets one reply."""

from datetime import datetime
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from ...core.events import FileRead, LinkEvent
from ...core.geometry import DISPLAY, Rect
from ...system import effects
from ...system.digitizer import Reading
from ...system.environment import Time
from ...system.preferences import Preferences
from ...system.records.record import Record

LONGEST_REPLY = 64 * 2**20  # A port refuses a longer one before it reads it.
MOST_WIDGETS = 1000
MOST_WISHES = 2000
LONGEST_TEXT = 2**20
LONGEST_VALUE = 2**16

Look = Literal["frame", "widgets", "problems"]


class _Call(Struct, tag=True, array_like=True):
    pass


class Start(_Call):
    """Launches the app. Only a guest's first `Start` brings the app's files and pictures."""

    files: dict[str, bytes]
    pictures: dict[str, tuple[int, bytes]]  # As `pictures.provide` takes them.
    records: dict[str, Record]
    preferences: Preferences
    entropy: int
    has_failed: bool  # Its last start did.


class Handle(_Call):
    event: Reading | FileRead | LinkEvent


class Advance(_Call):
    """These ticks have passed, and ended at the call's time."""

    ticks: int
    mid_stroke: bool


class OpenStored(_Call):
    screen: bytes  # As JSON, since MessagePack cannot hold every number.


class Cover(_Call):
    """Whether one of the device's own alerts lies over the app."""

    is_covered: bool


class Alarms(_Call):
    """The app's record of alarms has changed."""

    record: Record | None


class Synced(_Call):
    """A sync has changed these records."""

    records: dict[str, Record | None]


class Tell(_Call):
    """Calls a method of the session that takes no argument."""

    method: Literal["blur", "focus", "interrupt", "refresh", "save"]


Call = Start | Handle | Advance | OpenStored | Cover | Alarms | Synced | Tell


class Request(Struct, array_like=True):
    calls: list[tuple[Time, Call]]
    looks: frozenset[Look]  # What the reply must show, after the calls.


_PIXELS = DISPLAY.width * DISPLAY.height
_Name = Annotated[str, Meta(max_length=200)]
_Text = Annotated[str, Meta(max_length=LONGEST_TEXT)]
_Json = Annotated[bytes, Meta(max_length=LONGEST_VALUE)]
_Parts = Annotated[dict[_Text, Rect], Meta(max_length=MOST_WIDGETS)]


class Status(Struct, frozen=True, array_like=True):
    """What the device must know of the app between two replies."""

    wake_in: Annotated[int, Meta(ge=1, le=2**31)] | None = None
    view: int = 0  # It changes when another screen or overlay comes to the top.
    is_dialog: bool = False
    plays_music: bool = False
    layers: int = 0
    takes_text: bool = False
    is_editing: bool = False
    asked_field: int | None = None
    takes_buttons: bool = False
    takes_pad: bool = False
    is_in_trash: bool = False
    screen: _Name | None = None


class ShownNode(Struct, array_like=True):
    role: _Name
    label: _Text
    value: _Text | None  # If it is text.
    other_value: _Json  # Otherwise it is in here, as MessagePack.
    enabled: bool
    rect: Rect
    parts: _Parts
    spoken_name: _Text
    is_control: bool
    spoken_parts: _Parts


class ShownControl(Struct, array_like=True):
    """A widget that takes taps, as the rule against stray taps must know it."""

    role: _Name
    wording: _Name
    rect: Rect
    row: int | None
    enabled: bool
    takes_near_taps: bool
    is_known_by_label: bool


class Widgets(Struct, array_like=True):
    nodes: Annotated[list[ShownNode], Meta(max_length=MOST_WIDGETS)] = []
    controls: Annotated[list[ShownControl], Meta(max_length=MOST_WIDGETS)] = []
    screens: Annotated[list[_Name], Meta(max_length=MOST_WIDGETS)] = []


class AlarmRequest(Struct, array_like=True):
    when: Annotated[datetime, Meta(tz=False)]
    text: _Text
    screen: _Json


Wish = (
    effects.SoundWish
    | effects.Copy
    | effects.Paste
    | effects.GiveFile
    | effects.ListFiles
    | effects.LinkEffect
)


class Reply(Struct, omit_defaults=True):
    status: Status = Status()
    records: Annotated[dict[_Name, Record | None], Meta(max_length=200_000)] = {}
    alarms: Annotated[dict[_Name, AlarmRequest | None], Meta(max_length=2000)] = {}
    wishes: Annotated[list[Wish], Meta(max_length=MOST_WISHES)] = []
    forks: Annotated[int, Meta(ge=0)] = 0  # How often the app asked for a generator.
    frame: Annotated[bytes, Meta(min_length=_PIXELS, max_length=_PIXELS)] | None = None
    widgets: Widgets | None = None
    problems: Annotated[list[_Text], Meta(max_length=MOST_WIDGETS)] | None = None
    fault: effects.Fault | None = None


def _plain(value: object) -> object:
    """An app may work out any number with numpy, and give a node any value."""
    return value.tolist() if hasattr(value, "tolist") else repr(value)


encode = msgspec.msgpack.Encoder(enc_hook=_plain).encode
