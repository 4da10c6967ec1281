"""The few calls to macOS itself that pyglet has no way to make."""

from collections.abc import Callable
from typing import Any, NamedTuple

from pyglet.libs.darwin import cocoapy

_CANCEL_TERMINATION = 0
_LONGEST_TIMER_SECONDS = 1.0

_Registrar = Callable[[str | bytes], Callable[[Callable[[Any, object], object]], object]]

_objc: Any = cocoapy
_application = _objc.ObjCClass("NSApplication").sharedApplication
_callbacks: dict[str, Callable[..., object]] = {}


class KeyEvent(NamedTuple):
    code: int  # The key's place, whatever the layout.
    is_new_press: bool


def current_key_event() -> KeyEvent | None:
    """The event that is being handled, if it is a key's. Any other raises if asked for a code."""
    event = _application().currentEvent()
    if event is None or event.type() not in (_objc.NSKeyDown, _objc.NSKeyUp):
        return None
    return KeyEvent(event.keyCode(), event.type() == _objc.NSKeyDown and not event.isARepeat())


def replace_quit(action: Callable[[], object]) -> None:
    """Cmd+Q, and Quit in the menu or the Dock, would end the process with nothing saved."""
    _callbacks["quit"] = action
    _callbacks["launched"] = _application().delegate().applicationDidFinishLaunching_
    _application().setDelegate_(_delegate)


class Timer:
    """Calls `action` from the system's own loop: when told to, and at least once a second."""

    def __init__(self, action: Callable[[], object]) -> None:
        _callbacks["timer"] = action
        timers = _objc.ObjCClass("NSTimer")
        self._timer = timers.scheduledTimerWithTimeInterval_target_selector_userInfo_repeats_(
            _LONGEST_TIMER_SECONDS, _delegate, _objc.get_selector("timerFired:"), None, True
        )

    def fire_in(self, seconds: float) -> None:
        self._timer.setFireDate_(_objc.ObjCClass("NSDate").dateWithTimeIntervalSinceNow_(seconds))

    def close(self) -> None:
        self._timer.invalidate()


class _Delegate:
    """Objective-C finds each method by its name, in which an underscore stands for a colon."""

    method: _Registrar = _objc.ObjCSubclass("NSObject", "PalmtopDelegate").method

    @method(_objc.NSUIntegerEncoding + b"@")
    def applicationShouldTerminate_(self, _sender: object) -> int:
        _callbacks["quit"]()
        return _CANCEL_TERMINATION

    @method("v@")
    def applicationDidFinishLaunching_(self, notification: object) -> None:
        _callbacks["launched"](notification)  # pyglet's delegate brings the window to the front.

    @method("B@")
    def applicationSupportsSecureRestorableState_(self, _sender: object) -> bool:
        return True  # Or macOS prints a warning.

    @method("v@")
    def timerFired_(self, _timer: object) -> None:
        _callbacks["timer"]()


_delegate = _objc.ObjCClass("PalmtopDelegate").alloc().init()
