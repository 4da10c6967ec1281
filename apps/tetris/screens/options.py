"""A profile's options, on three pages. A change holds at once."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from functools import partial
from typing import TypeVar

from device import (
    TICKS_PER_SECOND,
    WHITE,
    Button,
    Canvas,
    CheckBox,
    Column,
    Command,
    Form,
    Picture,
    PopUp,
    PushButtons,
    Rect,
    Row,
    Screen,
    Spacer,
    Text,
    Volume,
    Widget,
    Words,
    _,
    bind,
)

from ..art import FRAME_SKINS, STONE_SKINS, draw_cells, draw_frame, draw_shadow
from ..controls.keys import KeySet
from ..play import sounds
from ..play.controller import Controller
from ..play.layout import FRAME
from ..profiles.roster import Options
from ..rules import INSTANT
from .keys import key_page
from .widgets import corner, draw_backdrop, frame_skin, stone_skin

T = TypeVar("T")


class Page(StrEnum):
    PLAY = "play"
    LOOK = "look"
    KEYS = "keys"


_PAGES = {Page.PLAY: _("Play"), Page.LOOK: _("Look"), Page.KEYS: _("Keys")}
_SEQUENCES = {False: _("Random"), True: _("Bag")}
_AIDS = {False: _("Outlines"), True: _("Plays")}
_VOLUMES = {
    None: _("Game Sound"),
    Volume.OFF: _("Off"),
    Volume.LOW: _("Low"),
    Volume.MEDIUM: _("Medium"),
    Volume.HIGH: _("High"),
}
_DELAYS = (4, 5, 6, 7, 8, 9, 10, 12, 15, 18, 24, 30)  # ticks
_INTERVALS = (12, 10, 6, 5, 4, 3, 2, 1, INSTANT)
_TRANSPARENCIES = (10, 20, 30, 40, 50, 60, 70, 80, 90)  # percent

_NAME_WIDTH = 96
_SAMPLE_CELL = 7
_SAMPLE = (
    "..........TTT.......",
    "I..........T........",
    "I.......L.........J.",
    "IOO.SSLLL.....ZZ..J.",
    "IOOSS##.###.###ZZJJ#",
)
_SAMPLE_SHADOW = ((10, 3), (11, 3), (12, 3), (11, 4))


class ProfileOptions(Screen):
    name: str
    page: Page = Page.PLAY
    key_set: KeySet = KeySet.ALONE

    def form(self, app: Controller) -> Form:
        profile = app.saved.roster.profile_for(self.name)
        if self.page is Page.KEYS:
            rows = key_page(app, profile, *bind(self, lambda s: s.key_set))
        elif self.page is Page.LOOK:
            rows = _look_page(profile.options)
        else:
            rows = _play_page(app, profile.options)
        done = Command(_("Done"), app.close)
        tabs = PushButtons(_("Page"), _PAGES, *bind(self, lambda s: s.page), caption=False)
        body = Column(rows, Spacer(), Row(Button(done), Spacer(), tabs), gap=1)
        name = corner(_("Profile"), profile.name, width=_NAME_WIDTH)
        return Form(_("Options"), body, corner=name, default=done)


def _play_page(app: Controller, options: Options) -> Widget:
    def set_volume(volume: Volume | None) -> None:
        options.volume = volume
        app.play_tones(sounds.LEVEL, options)

    delay = bind(options, lambda o: o.repeat_delay)
    interval = bind(options, lambda o: o.repeat_interval)
    soft_drop = bind(options, lambda o: o.soft_drop_interval)
    return Column(
        PopUp(_("Sequence:"), _SEQUENCES, *bind(options, lambda o: o.bag)),
        _amount(_("Repeat delay:"), _DELAYS, _milliseconds, *delay),
        _amount(_("Repeat rate:"), _INTERVALS, _per_second, *interval),
        _amount(_("Soft drop:"), (None, *_INTERVALS), _per_second, *soft_drop),
        PopUp(_("Volume:"), _VOLUMES, options.volume, set_volume),
        PopUp(_("Aid:"), _AIDS, *bind(options, lambda o: o.aid_plays)),
        Row(
            CheckBox(_("Show next stone"), *bind(options, lambda o: o.show_next)),
            CheckBox(_("Music"), *bind(options, lambda o: o.music)),
        ),
        Row(
            CheckBox(_("Guide lines"), *bind(options, lambda o: o.guide_lines)),
            CheckBox(_("Initial turn"), *bind(options, lambda o: o.initial_turn)),
        ),
        CheckBox(_("Inverse gravity"), *bind(options, lambda o: o.inverse_gravity)),
        gap=2,
    )


def _look_page(options: Options) -> Widget:
    stones = {key: skin.name for key, skin in STONE_SKINS.items()}
    frames = {key: skin.name for key, skin in FRAME_SKINS.items()}
    transparency = bind(options, lambda o: o.shadow_transparency)
    sample_height = len(_SAMPLE) * _SAMPLE_CELL + 2 * FRAME + 4
    return Column(
        PopUp(_("Stones:"), stones, stone_skin(options), bind(options, lambda s: s.stone_skin).set),
        PopUp(_("Frame:"), frames, frame_skin(options), bind(options, lambda s: s.frame_skin).set),
        _amount(_("Transparency:"), _TRANSPARENCIES, "{}%".format, *transparency),
        Row(
            CheckBox(_("Shadow"), *bind(options, lambda o: o.shadow)),
            CheckBox(_("Particles"), *bind(options, lambda o: o.particles)),
        ),
        CheckBox(_("Backgrounds"), *bind(options, lambda o: o.backgrounds)),
        Picture(partial(_draw_sample, options=options), size=(0, sample_height)),
    )


def _draw_sample(canvas: Canvas, options: Options) -> None:
    draw_backdrop(canvas, options, level=1, has_room=False)
    width, height = len(_SAMPLE[0]) * _SAMPLE_CELL, len(_SAMPLE) * _SAMPLE_CELL
    rect = Rect((canvas.rect.width - width) // 2, (canvas.rect.height - height) // 2, width, height)
    draw_frame(canvas.within(rect.inset(-FRAME)), frame_skin(options), FRAME)
    inside, skin = canvas.within(rect), stone_skin(options)
    inside.fill(inside.rect, WHITE)
    draw_cells(inside, _SAMPLE, skin, _SAMPLE_CELL)
    if options.shadow:
        draw_shadow(inside, _SAMPLE_SHADOW, _SAMPLE_CELL, options.shadow_opacity)


def _amount(
    label: Text, usual: Sequence[T], name: Callable[[T], Words], own: T, change: Callable[[T], None]
) -> PopUp[T]:
    """A list of the usual amounts, and of the profile's own if that is not among them."""
    return PopUp(label, {amount: name(amount) for amount in (*usual, own)}, own, change)


def _milliseconds(ticks: int) -> Text:
    return _("{n} ms", n=round(1000 * ticks / TICKS_PER_SECOND))


def _per_second(interval: int | None) -> Text:
    if interval is None:
        return _("As repeat rate")
    if interval == INSTANT:
        return _("Instant")
    return _("{n} a second", n=round(TICKS_PER_SECOND / interval))
