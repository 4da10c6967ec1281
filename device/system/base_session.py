"""What the machine needs of the app in front, whether it runs here or in the sandbox."""

from abc import abstractmethod
from collections.abc import Callable, Hashable, Sequence
from datetime import datetime

from ..core.events import FileEvent, LinkEvent
from ..core.sound import Tone
from ..graphics.shades import Pixels
from ..ui.command import Action
from ..ui.form_stack import FormStack, ScreenSource
from ..ui.scene import Scene
from ..ui.widget import Node, Speech, View
from .app_set import AppInfo
from .digitizer import Reading
from .effects import Copy, Paste
from .environment import Environment
from .handwriting.chart import Chart
from .layout_checks import problems
from .records.app_state import AppState
from .services.context import Context
from .services.files import Files
from .services.link import Link
from .services.sound import Sound


class BaseSession(ScreenSource):
    """Any method may raise whatever the app does. The machine then abandons the session."""

    def __init__(self, info: AppInfo, environment: Environment, app_state: AppState) -> None:
        self.info = info
        self.environment = environment
        self.app_state = app_state
        self.form_stack = FormStack(self)
        self.has_focus = True
        self.context = Context(environment, info, app_state, self.form_stack)
        self.files, self.link = Files(self.context), Link(self.context)
        self.sound = Sound(self.context)
        self.peers = self.link.peers
        # What the app wants, and where it is, as of the last refresh.
        self.wake_in: int | None = None
        self.plays_music = self.takes_buttons = self.takes_pad = self.is_in_trash = False
        self.screen_name: str | None = None  # The class of the top screen, if one is open.

    # What happens to the app.

    @abstractmethod
    def handle(self, event: Reading | FileEvent | LinkEvent) -> None: ...
    @abstractmethod
    def advance(self, ticks: int, *, mid_stroke: bool) -> None: ...
    @abstractmethod
    def blur(self) -> None: ...
    @abstractmethod
    def focus(self) -> None: ...
    @abstractmethod
    def interrupt(self) -> None: ...
    @abstractmethod
    def open_stored(self, screen: object) -> None:
        """Opens a screen from its JSON values, unless it is on top or the app no longer has it."""

    @abstractmethod
    def follow_sync(self, keys: Sequence[str]) -> None:
        """Takes up the app's records with these keys, which have changed since it last saved."""

    @abstractmethod
    def refresh(self) -> None:
        """Updates the form stack, and what the app wants, from the app's state."""

    @abstractmethod
    def save(self) -> None: ...

    def close_screens(self) -> None:
        """Only the launcher is told this."""

    def show_loading(self, percent: int | None) -> None:
        """Only an app in the sandbox takes time to start."""

    def is_behind(self) -> bool:
        """The device must then skip ticks, as it does for a slow app outside the sandbox."""
        return False

    # What the app shows.

    @abstractmethod
    def render(self) -> Pixels: ...
    @abstractmethod
    def screen_names(self) -> Sequence[str]: ...

    def nodes(self) -> list[Node]:
        return [placed.node() for placed in self.form_stack.top.layout.with_roles()]

    def speech(self) -> list[Speech]:
        """What a screen reader says for each of the nodes."""
        return [placed.widget.speech(placed) for placed in self.form_stack.top.layout.with_roles()]

    def scene(self, subject: Hashable) -> Scene:
        return self.form_stack.scene(subject)

    def takes_text(self) -> bool:
        """Whether a field has the focus."""
        return self.form_stack.top.field is not None

    def is_editing(self) -> bool:
        """Whether the focus is in a field that holds text."""
        return bool((field := self.form_stack.top.field) and field.widget.value(field))

    def asked_field(self) -> object:
        """Stands for the field that the top form gives the focus to; None if there is none."""
        field = self.form_stack.top.layout.view.focus
        return (self.form_stack.top, field.label) if field and field.takes_text else None

    def layout_problems(self) -> list[str]:
        return problems(self.form_stack, self.translator(), self.environment.preferences.shades)

    # What the form stack gets from either kind of session.

    @property
    def now(self) -> datetime:
        return self.environment.now

    @property
    def ticks(self) -> int:
        return self.environment.ticks

    def copy(self, text: str, *, announce: bool = False) -> None:
        # Half a surrogate pair is no text that a host could encode.
        self.environment.emit(Copy(text.encode(errors="replace").decode(), announce))

    def ask_to_paste(self) -> None:
        self.environment.emit(Paste())

    def handwriting_chart(self, close: Action) -> Callable[[], View]:
        return Chart(close).form

    def system_sound(self, tone: Tone) -> None:
        self.environment.play_system_sound([tone])
