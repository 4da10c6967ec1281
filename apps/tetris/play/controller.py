"""Starts and ends games and network parties. It knows no screen, so every screen can import it."""

from collections.abc import Collection, Sequence
from typing import Any

from device import TICKS_PER_SECOND, MultiplayerApp, Screen, Tone, Volume, _, soonest

from ..computer import autopilot
from ..profiles.results import LONGEST_NAME
from ..profiles.roster import Options, Profile
from ..rules import Computer, GameType, Occupant, Person, seat_counts
from ..saved import Game, Saved
from . import lineups, sounds
from .gameplay import Gameplay, Phase
from .network import MESSAGES, NetworkMatch, network_game, seed_for
from .player_input import key_clash

_SEEDS = 2**63


class Controller(MultiplayerApp[Saved]):
    """All that a screen can ask of the app. `Tetris` adds the screens themselves."""

    messages = MESSAGES
    seats = seat_counts(GameType.PARTY)

    def start(self) -> None:
        self.play: Gameplay | None = None
        self.network: NetworkMatch | None = None
        self.saved.roster.repair()
        if (game := self.saved.game) and game.standing and self.lobby.stage == "lobby":
            self.saved.game = None  # Its party is over.
        if self.saved.game:
            self._start_playing(self.saved.game).pause()
        elif not self.screen:  # A game or a screen may know a profile by its name.
            names = [self.say(_("Player {n}", n=n))[:LONGEST_NAME] for n in (1, 2)]
            self.saved.translate_default_names(names)
        self.on_lobby()

    def new_game(
        self, game_type: GameType, occupants: Sequence[Occupant], *, ladder: bool = False
    ) -> None:
        roster, seed, today = self.saved.roster, self._seed(), self.now.date()
        self._begin(lineups.begin(game_type, occupants, roster, seed, today, ladder=ladder))

    def play_again(self) -> None:
        if self.network:
            self.start_party()
        elif game := self.saved.game:
            self._begin(lineups.rematch(game, self.saved.roster, self._seed(), self.now.date()))

    def restart(self) -> None:
        """Gives up a solo game, and begins another of its type."""
        if self.saved.game and self.saved.game.match.solo:
            self._give_up()
            self.play_again()

    def leave_game(self) -> None:
        """Returns to the title."""
        if self.network:
            self.lobby.leave()
        self._give_up()
        self.saved.game = self.play = None

    def set_aid(self, *, on: bool) -> None:
        if (game := self.saved.game) and not game.match.over:
            game.aided |= on
            game.aid = autopilot(0, self._seed()) if on else None

    def bring(self, seats: lineups.OwnSeats) -> bool:
        """Says who plays at this device in a network party. A nameless player is the owner.

        A match begins on every device at once, so keys that clash are refused before the lobby.
        """
        if seats.second_person and not self.check_keys(self.saved.roster.players):
            return False
        occupants = seats.occupants(self.saved.roster)
        people = [one.name for one in occupants if isinstance(one, Person)]
        if self.owner and people[0] == self.saved.default_names[0]:
            people[0] = self.owner
        self.lobby.bring(people, [one.name for one in occupants if isinstance(one, Computer)])
        self.saved.brought = occupants
        return True

    def start_party(self) -> None:
        roster, brought = self.saved.roster, self.saved.brought
        people = [roster.profile_for(one.name) for one in brought if isinstance(one, Person)]
        if self.check_keys(people):  # Keys can be changed between matches.
            self.lobby.start(seed_for(self._seed(), bag=roster.first.options.bag))

    def check_keys(self, people: Collection[Profile]) -> bool:
        """Whether these people can share the keyboard. If not, it tells them why."""
        if clash := key_clash(people):
            self.alert(clash, title=_("Keys Clash"))
        return clash is None

    def play_tones(self, tones: Sequence[Tone], options: Options | None = None) -> None:
        """Plays at a profile's volume, the first player's by default, unless Game Sound is Off."""
        if self.sound.volume is not Volume.OFF:
            self.sound.play(*tones, volume=(options or self.saved.roster.first.options).volume)

    def plays_music(self) -> bool:
        return self.play is not None and self.play.phase is Phase.RUNNING

    def open(self, screen: Screen) -> None:
        self.interrupt()
        super().open(screen)

    def interrupt(self) -> None:
        if self.play:
            self.play.pause()

    def wake_in(self) -> int | None:
        if self.lobby.stage == "playing":
            return 1
        return soonest(self.play.wake_in() if self.play else None, super().wake_in())

    def advance(self, ticks: int) -> None:
        if self.play:
            self._choose_music(self.play)  # A network match runs on while the options are changed.
            self.play.advance(ticks)
        if self.play and self.network and self.lobby.stage == "playing":
            self.network.advance(ticks)
            if seconds := max(self.network.ticks_to_last or 0, 0) // TICKS_PER_SECOND:
                self.play.show_status(_("Hold out for {n} s", n=seconds))
        super().advance(ticks)

    def on_start(self, seed: int) -> None:
        if self.play and self.play.match.over:  # Its result may have come with this rematch.
            self.play.apply_remote_events()
        self._play(network_game(self.lobby, self.saved.brought, seed))

    def on_message(self, seat: int, message: Any) -> None:
        if self.network:
            self.network.receive(seat, message)

    def on_leave(self, seat: int) -> None:
        if self.network:
            self.network.forfeit(seat)

    def on_lobby(self) -> None:
        lobby, play = self.lobby, self.play
        if play is None or not play.is_networked:
            return
        if lobby.stage == "lobby":
            self._close_screens()
            self.saved.game = self.play = self.network = None
            return
        if lobby.stage != "over":
            play.stand_still(is_waiting=lobby.stage == "waiting")
        is_hosts_turn = lobby.stage == "over" and lobby.role == "guest"
        play.announce(
            lobby.notice or (_("The host can start a rematch.") if is_hosts_turn else None)
        )
        play.apply_remote_events()

    def _seed(self) -> int:
        return self.random().below(_SEEDS)

    def _begin(self, game: Game) -> None:
        if self.check_keys(game.people(self.saved.roster).values()):
            self._play(game)

    def _play(self, game: Game) -> None:
        self._close_screens()
        self.saved.game = game
        self.sound.music()  # Each game has the tune from its beginning.
        self._choose_music(play := self._start_playing(game))
        play.begin()

    def _start_playing(self, game: Game) -> Gameplay:
        self.network = NetworkMatch(self.lobby, game) if game.standing else None
        self.play = Gameplay(
            game,
            self.saved.roster,
            self.random(),
            sound=self.play_tones,
            on_end=lambda: self.saved.record(game, self.now.date()),
            on_restart=self.restart,
            check_keys=self.check_keys,
            relay=self.network.relay if self.network else None,
        )
        return self.play

    def _choose_music(self, play: Gameplay) -> None:
        options = play.options(play.own_seat)
        self.sound.music(*(sounds.MUSIC if options.music else ()), volume=options.volume)

    def _give_up(self) -> None:
        """A game that is given up keeps its score, or counts as lost."""
        if (game := self.saved.game) and not game.match.over:
            self.saved.record(game, self.now.date())

    def _close_screens(self) -> None:
        while self.screen:
            self.close()
