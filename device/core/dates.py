"""Dates as text in the device's language."""

from datetime import date
from typing import Literal, get_args

from .text import Text, _

DateStyle = Literal["short", "medium", "long", "full", "month"]

# An app's own text falls back on the system's catalog. A plain entry for "March" would therefore
# turn a war game's "March" into a month, so these entries are named placeholders.
_MONTHS = (
    _("{january}", january="January"),
    _("{february}", february="February"),
    _("{march}", march="March"),
    _("{april}", april="April"),
    _("{may}", may="May"),
    _("{june}", june="June"),
    _("{july}", july="July"),
    _("{august}", august="August"),
    _("{september}", september="September"),
    _("{october}", october="October"),
    _("{november}", november="November"),
    _("{december}", december="December"),
)
SHORT_MONTHS = (
    _("{jan}", jan="Jan"),
    _("{feb}", feb="Feb"),
    _("{mar}", mar="Mar"),
    _("{apr}", apr="Apr"),
    _("{may_short}", may_short="May"),
    _("{jun}", jun="Jun"),
    _("{jul}", jul="Jul"),
    _("{aug}", aug="Aug"),
    _("{sep}", sep="Sep"),
    _("{oct}", oct="Oct"),
    _("{nov}", nov="Nov"),
    _("{dec}", dec="Dec"),
)
_WEEKDAYS = (
    _("{monday}", monday="Monday"),
    _("{tuesday}", tuesday="Tuesday"),
    _("{wednesday}", wednesday="Wednesday"),
    _("{thursday}", thursday="Thursday"),
    _("{friday}", friday="Friday"),
    _("{saturday}", saturday="Saturday"),
    _("{sunday}", sunday="Sunday"),
)


def format_date(day: date, style: DateStyle = "medium") -> Text:
    """In the five styles: Mar 1; Mar 1, 1999; March 1, 1999; Monday, March 1, 1999; March 1999."""
    if not isinstance(day, date):
        raise TypeError(f"format_date() needs a date, as in date(2030, 1, 31), not {day!r}")
    month, short = _MONTHS[day.month - 1], SHORT_MONTHS[day.month - 1]
    match style:
        case "short":
            return _("{short_month} {day}", short_month=short, day=day.day)
        case "medium":
            return _("{short_month} {day}, {year}", short_month=short, day=day.day, year=day.year)
        case "long":
            return _("{month_name} {day}, {year}", month_name=month, day=day.day, year=day.year)
        case "full":
            return _(
                "{weekday}, {month_name} {day}, {year}",
                weekday=_WEEKDAYS[day.weekday()],
                month_name=month,
                day=day.day,
                year=day.year,
            )
        case "month":
            return _("{month_name} {year}", month_name=month, year=day.year)
    raise ValueError(f"a date's style is one of {get_args(DateStyle)}, not {style!r}")
