"""The high scores of each solo type, the ranking, and a profile's results."""

from functools import partial

from device import (
    BOLD,
    SMALL,
    STANDARD,
    Canvas,
    Column,
    Command,
    Dialog,
    Figure,
    Form,
    Item,
    Label,
    Picture,
    PushButtons,
    Rect,
    Region,
    Row,
    Screen,
    Scroller,
    Spacer,
    Surface,
    Widget,
    Words,
    _,
    bind,
    format_date,
)

from ..play.controller import Controller
from ..rules import GameType
from ..saved import HighScore
from .display_names import MODERN_TYPES, SOLO_TYPES
from .figures import is_race, result_text
from .panels import DOTTED

_TABS = Rect(2, 17, 158, 14)
_TABLE = Rect(2, 33, 156, 110)
_LINE_HEIGHT = 11
_PLACE = Rect(0, 0, 13, _LINE_HEIGHT)
_NAME = Rect(17, 0, 60, _LINE_HEIGHT)
_DETAIL = Rect(77, 0, 35, _LINE_HEIGHT)
_POINTS = Rect(113, 0, 42, _LINE_HEIGHT)
_FOOTNOTE = Rect(44, 146, 114, 14)
_AIDED_MARK = "*"
# Each family of tables goes by its first one.
_FAMILIES = {GameType.CLASSIC: _("Retro"), GameType.SPRINT: _("Modern")}
_TABLES: dict[GameType, dict[GameType | None, Words]] = {
    GameType.CLASSIC: dict([*SOLO_TYPES.items(), (None, _("Ranking"))]),
    GameType.SPRINT: dict([*MODERN_TYPES.items()]),
}


class HighScores(Screen):
    table: GameType | None = GameType.CLASSIC  # None is the ranking.

    def form(self, app: Controller) -> Form:
        family = GameType.SPRINT if self.table in MODERN_TYPES else GameType.CLASSIC
        tables, show = _TABLES[family], bind(self, lambda s: s.table).set
        shown = self.table if self.table in tables else None
        body = Surface(
            (_TABS, PushButtons(_("Table"), tables, shown, show, caption=False)),
            (_TABLE, _best_games(app, shown) if shown else _ranking(app)),
            (_FOOTNOTE, Picture(partial(_draw_footnote, app, shown))),
        )
        ok = Command(_("OK"), app.close)
        families = PushButtons(_("Family"), _FAMILIES, family, show, caption=False)
        return Form(_("High Scores"), body, buttons=[ok], default=ok, corner=families)


def _draw_footnote(app: Controller, table: GameType | None, canvas: Canvas) -> None:
    note = _("* Aided, so not ranked")
    if table is None:
        note = _("Classic + Jobs + 1000 for each computer level beaten")
    if table is None or any(score.aided for score in app.saved.table(table)):
        canvas.text(note, canvas.rect, font=SMALL, align="right", wrap=True)


def _best_games(app: Controller, game_type: GameType) -> Widget:
    scores, game = app.saved.table(game_type), app.saved.game
    if not scores:
        return Column(Spacer(), Label(_("No scores yet."), align="center"), Spacer())
    newest = game.place if game and game.match.game_type is game_type else None
    lines = [_line(app, n, score, lit=n == newest) for n, score in enumerate(scores, start=1)]
    return Column(*lines, gap=0)


def _line(app: Controller, place: int, score: HighScore, *, lit: bool) -> Region:
    """A tap tells the rest."""
    game_type, date, label = GameType(score.table), score.date, _("Place {n}", n=place)
    result, is_time = result_text(game_type, score.points), is_race(game_type)

    def draw(canvas: Canvas) -> None:
        canvas.text(_AIDED_MARK if score.aided else f"{place}.", _PLACE, align="right")
        canvas.text(score.name, _NAME)
        detail = format_date(date, "short") if is_time else _("Lv {n}", n=score.level)
        canvas.text(detail, _DETAIL, align="right")
        font = BOLD if BOLD.width(result) <= _POINTS.width else STANDARD
        canvas.text(result, _POINTS, font=font, align="right")
        if lit:
            canvas.invert(canvas.rect)

    def describe() -> None:
        app.alert(
            _("Time: {time}", time=result) if is_time else _("Score: {n}", n=result),
            _("Level: {n}", n=score.level),
            _("Lines: {n}", n=score.lines),
            _("Date: {year}-{month}-{day}", year=date.year, month=f"{date:%m}", day=f"{date:%d}"),
            title=score.name,
        )

    value = {name: getattr(score, name) for name in ("name", "points", "level", "lines", "aided")}
    value["date"] = date.isoformat()
    rank = _("Aided, unranked") if score.aided else label
    spoken = _("{place}: {name}, {result}", place=rank, name=score.name, result=result)
    size = 0, _LINE_HEIGHT
    return Region("score", label, draw, value=value, size=size, on_tap=describe, spoken=spoken)


def _ranking(app: Controller) -> Widget:
    rows = [
        Row(
            Picture(partial(_draw_place, place=place), size=(_PLACE.width, _PLACE.height + 1)),
            Item(
                profile.name,
                partial(app.open, ProfileResults(profile.name)),
                detail=str(profile.results.total),
            ),
            gap=2,
        )
        for place, profile in enumerate(app.saved.roster.ranking(), start=1)
    ]
    return Scroller(*rows)


def _draw_place(canvas: Canvas, place: int) -> None:
    canvas.text(f"{place}.", canvas.rect, align="right")


def _draw_rule(canvas: Canvas) -> None:
    canvas.fill(Rect(0, 1, canvas.rect.width, 1), DOTTED)


class ProfileResults(Screen):
    name: str

    def form(self, app: Controller) -> Dialog:
        profile = app.saved.roster.profile_for(self.name)
        results = app.saved.roster.results_of(profile)

        def best(game_type: GameType) -> Figure:
            return Figure(SOLO_TYPES[game_type], results.best(game_type))

        body = Scroller(
            best(GameType.CLASSIC),
            best(GameType.JOBS),
            Figure(_("Computer"), results.computer_beaten),
            Figure(_("Total"), results.total),
            Picture(_draw_rule, size=(0, 3)),  # What is under it does not count in the total.
            best(GameType.MARATHON),
            Figure(_("Next computer level"), profile.computer_level),
            Figure(_("Games"), results.games),
            *(
                Figure(_("Wins over {name}", name=name), count)
                for name, count in sorted(results.victories.items())
            ),
            Picture(_draw_rule, size=(0, 3)),
            *(
                Figure(name, result_text(game_type, results.bests.get(game_type)))
                for game_type, name in MODERN_TYPES.items()
            ),
            Figure(_("Streak"), results.streak(app.now.date())),
            gap=1,
        )
        return Dialog(profile.name, body, buttons=[Command(_("OK"), app.close)])
