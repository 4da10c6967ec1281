"""All that Tetris keeps. Each item of a collection, and each other field, is a record."""

import datetime
from collections.abc import Sequence

import msgspec

from device import Collection, Party, Score

from .computer import ComputerPlayer
from .profiles.days import Day, Days
from .profiles.results import Count, beats
from .profiles.roster import FIRST_NAMES, Profile, Roster, TwoNames, first_profiles
from .rules import Computer, GameType, Match, Person, Piece, goal_of, seat_counts


class HighScore(Score, frozen=True, kw_only=True):
    """Its `table` is the type of game. A race's `points` are its time, in hundredths."""

    level: int
    lines: int
    aided: bool = False

    def standing(self) -> tuple[int, ...]:
        # An aided game only ever fills a line that no ranked game needs.
        return self.aided, goal_of(GameType(self.table)).sort_key(self.points)


class Standing(msgspec.Struct):
    """What a match between devices knows besides its wells."""

    first_stone: Piece | None
    has_moved: bool = False  # whether a stone on another device has
    lasted: dict[int, int] = {}  # by seat that is out, its ticks of play


class Game(msgspec.Struct):
    """The game on the screen, from its first stone until the player leaves its result."""

    match: Match
    best_before: int | None = None  # the player's, in this type of game or in this Daily
    aided: bool = False
    place: int | None = None  # in the high scores, once it is over
    aid: ComputerPlayer | None = None  # while the aid is on; it acts only if it is set to play
    computers: list[ComputerPlayer] = []
    ladder: bool = False  # whether the result moves the player's computer level
    victories: list[Count] = []  # of each seat in a match, carried from one rematch to the next
    # By seat, in a network party, which renames players who share a name.
    own_names: dict[int, str] = {}
    day: datetime.date | None = None  # whose Daily this is
    best_splits: list[int] = []  # of the race that `best_before` is the time of
    standing: Standing | None = None  # in a match between devices

    def __post_init__(self) -> None:
        """Refuses a record that has the right types but cannot be played, so it is set aside."""
        match = self.match
        people = sum(isinstance(seat.occupant, Person) for seat in match.seats)
        if len(match.seats) not in seat_counts(match.game_type) or people not in (1, 2):
            raise ValueError("the seats do not suit the type of game")
        seats = range(len(match.seats))
        named = [player.seat for player in (*self.computers, self.aid) if player]
        if any(seat not in seats for seat in (*named, match.winner or 0)):
            raise ValueError("a computer or the winner has no seat")
        if not match.solo and len(self.victories) != len(seats):
            raise ValueError("the victories do not suit the seats")
        for seat in match.seats:
            stone = seat.board.falling
            if seat.runs_here and not (seat.board.well.fits(stone) if stone else match.over):
                raise ValueError("a falling stone is missing or has no room")

    def people(self, roster: Roster) -> dict[int, Profile]:
        """The profiles of those who play at this device, by seat."""
        return {
            index: roster.profile_for(self.own_names.get(index, seat.occupant.name))
            for index, seat in enumerate(self.match.seats)
            if isinstance(seat.occupant, Person)
        }

    def ladder_offer(self, roster: Roster) -> int | None:
        """The level to which the player may move the ladder, after a practice win above it."""
        match = self.match
        rival = match.seats[-1].occupant
        is_practice = match.game_type is GameType.VS_COMPUTER and not self.ladder
        if is_practice and isinstance(rival, Computer) and match.winner == 0:
            return rival.level if rival.level > self.people(roster)[0].computer_level else None
        return None

    def move_ladder(self, roster: Roster) -> None:
        """Takes up the offer, so that the rematch is on the ladder."""
        if level := self.ladder_offer(roster):
            self.people(roster)[0].computer_level = level
            self.ladder = True

    @property
    def is_personal_best(self) -> bool:
        match = self.match
        if not match.over or self.aided or match.result is None:
            return False
        return beats(match.game_type, match.result, self.best_before)


class Saved(msgspec.Struct):
    high_scores: Collection[HighScore] = msgspec.field(default_factory=Collection)
    days: Collection[Day] = msgspec.field(default_factory=Collection)
    disowned_days: list[str] = []  # the keys of those whose profile was renamed or deleted here
    game: Game | None = None
    profiles: Collection[Profile] = msgspec.field(default_factory=first_profiles)
    chosen: TwoNames = msgspec.field(default_factory=lambda: list(FIRST_NAMES))
    # In the language that they were last given in.
    default_names: TwoNames = msgspec.field(default_factory=lambda: list(FIRST_NAMES))
    party: Party = msgspec.field(default_factory=Party)
    brought: list[Person | Computer] = []  # to that party

    @property
    def roster(self) -> Roster:
        days = Days(self.days, self.disowned_days, self.default_names)
        return Roster(self.profiles, self.chosen, days)

    def table(self, game_type: GameType) -> list[HighScore]:
        return list(HighScore.best(self.high_scores, game_type).values())

    def record(self, game: Game, date: datetime.date) -> None:
        """Records a game that has ended, or that its player has given up."""
        for profile in game.people(self.roster).values():
            profile.results.games += game.match.over
        if game.match.solo:
            self._record_score(game, date)
        else:
            self._record_victory(game)

    def _record_victory(self, game: Game) -> None:
        people, winner = game.people(self.roster), game.match.winner
        is_draw = game.match.over and winner is None
        if game.ladder and not is_draw:
            for index, profile in people.items():
                profile.move_on_ladder(won=index == winner)
        if winner is None:
            return
        game.victories[winner] += 1
        if victor := people.pop(winner, None):
            for loser in people.values():
                victories = victor.results.victories
                victories[loser.name] = victories.get(loser.name, 0) + 1

    def _record_score(self, game: Game, date: datetime.date) -> None:
        game_type, seat, roster = game.match.game_type, game.match.seats[0], self.roster
        profile, tally = roster.profile_for(seat.occupant.name), seat.tally
        if (result := game.match.result) is None:
            return
        if not game.aided:
            results = profile.results = roster.results_of(profile)
            results.add(game_type, result, tally.splits, game.day)
            if game.day == date:
                results.streak_days.append(date)
            roster.days.take_from(results, profile.name)
        score = HighScore(
            name=profile.name,
            points=result,
            date=game.day or date,
            table=game_type.value,
            level=tally.level,
            lines=tally.lines,
            aided=game.aided,
        )
        if (key := score.add_to(self.high_scores)) and not game.aided:
            game.place = list(HighScore.best(self.high_scores, game_type)).index(key) + 1

    def rename(self, old: str, new: str) -> None:
        roster = self.roster
        results = roster.results_of(roster.profile_for(old))
        roster.rename(old, new)
        roster.days.disown(old)
        roster.days.take_from(results, new)
        for key, score in self.high_scores.items():
            if score.name == old:
                self.high_scores[key] = msgspec.structs.replace(score, name=new)

    def translate_default_names(self, names: Sequence[str]) -> None:
        for index, (old, new) in enumerate(zip(self.default_names, names, strict=True)):
            if not self.roster.refusal_for(new):
                self.default_names[index] = new  # First, so that the days stay where they are.
                if self.roster.find(old):
                    self.rename(old, new)
