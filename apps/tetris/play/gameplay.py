"""A game being played: its pauses, its key and stylus input, and its sounds and effects.

None of this is saved, which is why a game always comes back paused, or with a countdown.
"""

from collections.abc import Callable, Collection, Sequence
from enum import Enum, auto
from itertools import chain

from device import TICKS_PER_SECOND, Key, Pen, Random, Rect, Text, Tone, _, soonest

from ..art import Particles
from ..computer import ComputerPlayer, aid_cells
from ..controls.stylus import Stroke
from ..profiles.roster import Options, Profile, Roster
from ..rules import Action, Cell, Cleared, Ended, Event, Held, Locked, ToppedOut
from ..saved import Game
from . import sounds
from .feedback import Priority, closing_tune, sound_for, status_for
from .layout import WellPlace
from .player_input import player_inputs
from .seating import SeatPlace, seating

COUNTDOWN_FROM = 3
_BEAT_TICKS = 25
_STATUS_TICKS = 2 * TICKS_PER_SECOND
# Long enough for a player who is still tapping Drop to see that the game is over.
_AGAIN_DELAY_TICKS = TICKS_PER_SECOND
_HURRIED_SPEED = 10


class Phase(Enum):
    RUNNING = auto()
    PAUSED = auto()
    COUNTDOWN = auto()
    OVER = auto()


class Gameplay:
    def __init__(
        self,
        game: Game,
        roster: Roster,
        random: Random,
        *,
        sound: Callable[[Sequence[Tone]], None],
        on_end: Callable[[], None],
        on_restart: Callable[[], None],
        check_keys: Callable[[Collection[Profile]], bool],
        relay: Callable[[Sequence[Event]], list[Event]] | None = None,
    ) -> None:
        """A network match has a `relay`, which trades events with the other devices."""
        self.game = game
        self.match = game.match
        self.phase = Phase.OVER if self.match.over else Phase.RUNNING
        self.is_networked = relay is not None
        self.is_hurried = False
        self.particles = [Particles(random) for _seat in self.match.seats]
        self.roster = roster
        self.people = game.people(roster)
        self.own_seat = min(self.people)  # It has the case's buttons and Drop.
        seats = range(len(self.match.seats))
        ring = [*seats[self.own_seat :], *seats[: self.own_seat]]
        self.seat_order = sorted(ring, key=lambda seat: seat not in self.people)
        self.seating = seating(len(self.people), len(seats))
        self.announcement: Text | None = None  # the latest from the network
        self._sound = sound
        self._on_end = on_end
        self._on_restart = on_restart
        self._check_keys = check_keys
        self._relay = relay or list
        self._inputs = player_inputs(self.people)
        self._strokes: dict[int, Stroke] = {}  # by seat
        self._clock = 0  # in ticks, to time strokes by; unlike the match's, it runs in a count
        self._status: Text | None = None
        # Each of these counts down to zero, in ticks.
        self._countdown = self._status_left = self._tune_left = self._again_delay = 0

    def options(self, seat: int) -> Options:
        """How a seat's well looks: as its person likes it, or else as the first person does."""
        return self.people.get(seat, self.people[self.own_seat]).options

    def seat_place(self, seat: int) -> SeatPlace:
        return self.seating.places[self.seat_order.index(seat)]

    def place(self, seat: int) -> WellPlace:
        return self.seat_place(seat).well._replace(upside_down=self.options(seat).inverse_gravity)

    def aid_cells(self) -> Collection[Cell]:
        """The place that the aid outlines. While it plays, it shows its choice by making it."""
        options = self.options(self.own_seat)
        if self.game.aid is None or options.aid_plays:
            return ()
        return aid_cells(self.match.seats[self.own_seat].board, sees_next=options.show_next)

    @property
    def count(self) -> int:
        """The number that the countdown shows."""
        return -(-self._countdown // _BEAT_TICKS)

    @property
    def status(self) -> Text | None:
        return self._status if self._status_left else None

    @property
    def just_ended(self) -> bool:
        return self._again_delay > 0

    @property
    def can_hurry(self) -> bool:
        """Whether only this device's computers are left."""
        return not (self.is_networked or any(self.match.seats[seat].alive for seat in self.people))

    def hurry(self) -> None:
        self.is_hurried = True

    def begin(self) -> None:
        """A guest needs warning of the host's start, and a modern game a look at the queue."""
        if self.is_networked or self.match.is_modern:
            self._start_countdown()

    def pause(self) -> None:
        if self.phase is not Phase.OVER and not self.is_networked:
            self.phase = Phase.PAUSED
            self._strokes.clear()

    def resume(self) -> None:
        # The keys may have been changed during the pause.
        if self.phase is Phase.PAUSED and self._check_keys(self.people.values()):
            self._start_countdown()

    def show_status(self, status: Text) -> None:
        """Puts this in the status line for a moment."""
        self._status, self._status_left = status, _STATUS_TICKS

    def announce(self, status: Text | None) -> None:
        """Shows a status that may explain the result, and keeps it to show with the result."""
        if status != self.announcement:
            self.announcement = status
            if status and self.phase is not Phase.OVER:
                self.show_status(status)

    def stand_still(self, *, is_waiting: bool) -> None:
        """A network match pauses only while a player is away."""
        if is_waiting:
            self.phase = Phase.PAUSED
            self._strokes.clear()
        elif self.phase is Phase.PAUSED:
            self._start_countdown()

    def apply_remote_events(self) -> None:
        """Shows and sounds the events that other devices have caused."""
        self._report([])

    def act(self, seat: int, action: Action) -> None:
        if self.phase is Phase.RUNNING:
            self._report(self._with_held_keys(self.match.act(seat, action)))

    def drop(self) -> None:
        self.act(self.own_seat, Action.HARD_DROP)

    def hold(self) -> None:
        self.act(self.own_seat, Action.HOLD)

    def key(self, key: Key) -> bool:
        """Whether this is a player's key. One held in the countdown is ready to repeat."""
        self._reload_keys()
        player = next((player for player in self._inputs if key.name in player.bindings), None)
        if player is None:
            return False
        action = player.bindings[key.name]
        if not key.down:
            player.repeat.release(key.name)
        elif action is Action.RESTART:
            self._on_restart()
        elif self.phase is Phase.PAUSED and action is Action.HARD_DROP:
            self.resume()
        else:
            for due in player.repeat.press(key.name, action):
                self.act(player.seat, due)
        return True

    def pen(self, seat: int, area: Rect, pen: Pen) -> None:
        """The stylus, in an area of the display that steers this seat."""
        place = self.place(seat)
        pen = pen._replace(x=pen.x + area.x - place.x, y=pen.y + area.y - place.y)
        if pen.phase == "down":
            stroke = Stroke(pen, self._clock, place.cell, upside_down=place.upside_down)
            self._strokes[seat] = stroke
        elif seat in self._strokes:
            for action in self._strokes[seat].follow(pen, self._clock):
                self.act(seat, action)

    def wake_in(self) -> int | None:
        if any(particles.alive for particles in self.particles):
            return 1
        timers = soonest(self._status_left or None, self._again_delay or None)
        if self.phase is Phase.COUNTDOWN:
            return soonest(timers, self._countdown % _BEAT_TICKS or _BEAT_TICKS)
        if self.phase is not Phase.RUNNING:
            return timers
        if self.is_hurried:
            return 1
        quiet = soonest(
            self.match.quiet_ticks(),
            *(player.repeat.quiet_ticks() for player in self._inputs),
            *(computer.quiet_ticks(self.match) for computer in self._computers()),
        )
        return soonest(timers, None if quiet is None else quiet + 1)

    def advance(self, ticks: int) -> None:
        self._clock += ticks
        self._status_left = max(self._status_left - ticks, 0)
        self._tune_left = max(self._tune_left - ticks, 0)
        self._again_delay = max(self._again_delay - ticks, 0)
        for particles in self.particles:
            particles.advance(ticks)
        speed = _HURRIED_SPEED if self.is_hurried and self.phase is Phase.RUNNING else 1
        for _tick in range(ticks * speed):
            if self.phase is Phase.RUNNING:
                self._tick()
            elif self.phase is Phase.COUNTDOWN:
                self._count_down()
            else:
                break

    def _reload_keys(self) -> None:
        """Keys can be changed in mid-game, even in a network match, which has no pause."""
        pairs = zip(self._inputs, player_inputs(self.people), strict=True)
        self._inputs = [old if old.settings == new.settings else new for old, new in pairs]

    def _tick(self) -> None:
        for player in self._inputs:
            for action in player.repeat.tick():
                self.act(player.seat, action)
        events = self._with_held_keys([])
        for computer in self._computers():
            sees_next = computer is not self.game.aid or self.options(computer.seat).show_next
            events += computer.tick(self.match, sees_next=sees_next)
        self._report(events + self._with_held_keys(self.match.tick()))

    def _with_held_keys(self, events: list[Event]) -> list[Event]:
        caused = (player.follow_held_keys(self.match, events) for player in self._inputs)
        return [*events, *chain.from_iterable(caused)]

    def _computers(self) -> list[ComputerPlayer]:
        aid = self.game.aid
        return [aid] if aid and self.options(aid.seat).aid_plays else self.game.computers

    def _start_countdown(self) -> None:
        self.phase = Phase.COUNTDOWN
        self._countdown = COUNTDOWN_FROM * _BEAT_TICKS
        self._sound(sounds.COUNTDOWN)

    def _count_down(self) -> None:
        self._countdown -= 1
        for player in self._inputs:
            player.repeat.tick()
        if not self._countdown:
            self.phase = Phase.RUNNING
            self._sound(sounds.GO)
            is_first = not self.match.ticks
            for player in self._inputs:
                self._report(player.follow_held_keys(self.match, is_first_stone=is_first))
        elif self._countdown % _BEAT_TICKS == 0:
            self._sound(sounds.COUNTDOWN)

    def _report(self, events: list[Event]) -> None:
        audible: list[Event] = []  # Only people at this device cause sounds.
        for event in self._relay(events):
            if isinstance(event, Ended):
                self._end()
                return
            self._show(event)
            if event.seat in self.people:
                audible.append(event)
                if status := status_for(event):
                    self.show_status(status)
        if effects := [sound for event in audible if (sound := sound_for(event))]:
            sound = max(effects, key=lambda sound: sound.priority)
            # A click must not cut a tune short.
            if sound.priority >= Priority.CLEAR or not self._tune_left:
                self._sound(sound.tones)
                self._tune_left = sound.ticks if sound.priority >= Priority.CLEAR else 0

    def _show(self, event: Event) -> None:
        match event:
            case Locked(seat=seat) | Held(seat=seat):
                self._strokes.pop(seat, None)
            case Cleared(seat=seat, rows=rows) if self.options(seat).particles:
                if not self.seat_place(seat).is_miniature:
                    self.particles[seat].burst(map(self.place(seat).row_rect, rows))
            case ToppedOut(seat=seat) if (
                self.status is None or self.status is not self.announcement
            ):
                self.show_status(_("{name} is out", name=self.match.seats[seat].occupant.name))

    def _end(self) -> None:
        self.phase = Phase.OVER
        self._again_delay, self._status_left = _AGAIN_DELAY_TICKS, 0
        self._on_end()
        self._sound(closing_tune(self.game, self.people))
