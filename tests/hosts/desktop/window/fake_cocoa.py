"""Stands in for macOS under pyglet 2.1.19, as pyglet's source describes it, on a Retina screen."""

from types import SimpleNamespace
from unittest.mock import Mock

from pyglet.event import EventDispatcher
from pyglet.window import key

KEY_DOWN, KEY_UP, FLAGS_CHANGED = 10, 11, 12


class Application:
    def __init__(self):
        self.event, self.has_ended = None, False
        self._delegate = Mock(spec=["applicationDidFinishLaunching_"])

    def currentEvent(self):
        return self.event

    def delegate(self):
        return self._delegate

    def setDelegate_(self, delegate):
        self._delegate = delegate

    def terminate(self):
        ask = getattr(self._delegate, "applicationShouldTerminate_", lambda sender: 1)
        self.has_ended = bool(ask(self))


class Timer:
    def __init__(self, _interval, target, selector, _details, _repeats):
        self.fire = lambda: getattr(target, selector.replace(":", "_"))(self)
        self.due_in, self.is_valid = None, True

    def setFireDate_(self, seconds):
        self.due_in = seconds

    def invalidate(self):
        self.is_valid = False


class Cocoapy:
    NSKeyDown, NSKeyUp, NSUIntegerEncoding = KEY_DOWN, KEY_UP, b"L"
    get_selector = str

    def __init__(self):
        self.application, self.timer = Application(), None
        self._classes = {
            "NSApplication": SimpleNamespace(sharedApplication=lambda: self.application),
            "NSDate": SimpleNamespace(dateWithTimeIntervalSinceNow_=float),
            "NSTimer": SimpleNamespace(
                scheduledTimerWithTimeInterval_target_selector_userInfo_repeats_=self._schedule
            ),
        }
        self.ObjCClass = self._classes.__getitem__

    def ObjCSubclass(self, _base, name):
        kind = type(name, (), {"alloc": classmethod(lambda cls: cls()), "init": lambda self: self})
        self._classes[name] = kind
        return SimpleNamespace(method=lambda _types: lambda f: setattr(kind, f.__name__, f))

    def _schedule(self, *arguments):
        self.timer = Timer(*arguments)
        return self.timer


class CocoaWindow(EventDispatcher):
    """It is given sizes in points, and reports them in pixels."""

    scale = 2.0
    event_types = (*("on_key_press", "on_key_release", "on_text", "on_mouse_scroll", "on_close"),)

    def __init__(self, application, width, height):
        self._application, self._points, self._flags = application, (width, height), 0

    def get_size(self):
        return tuple(int(length * self.scale) for length in self._points)

    def set_size(self, width, height):
        self._points = width, height

    def set_fullscreen(self, fullscreen, width=None, height=None):
        if fullscreen:
            self._windowed, self._points = self.get_size(), (1440, 900)
        else:
            self._points = width or self._windowed[0], height or self._windowed[1]

    def key_down(self, code, symbol, text="", *, repeat=False):
        self._application.event = Mock(
            type=lambda: KEY_DOWN, keyCode=lambda: code, isARepeat=lambda: repeat
        )
        if text:
            self.dispatch_event("on_text", text)
        if not repeat:
            self.dispatch_event("on_key_press", symbol, self._flags)

    def key_up(self, code, symbol):
        if not self._flags & key.MOD_COMMAND:
            self._application.event = Mock(type=lambda: KEY_UP, keyCode=lambda: code)
            self.dispatch_event("on_key_release", symbol, self._flags)

    def modifier(self, symbol, flags):
        self._application.event = SimpleNamespace(type=lambda: FLAGS_CHANGED)
        self._flags = flags
        self.dispatch_event("on_key_press" if flags else "on_key_release", symbol, flags)

    def wheel_up(self):
        self.dispatch_event("on_mouse_scroll", 0, 0, 0, -1.0)
