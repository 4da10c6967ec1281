"""Ways to play Grouper's rules in tests."""

from apps.grouper.rules import Difficulty, Phase, deal, tap
from device import Random


def take(game, cards):
    """Tap these cards, and return the events of the last tap."""
    return [tap(game, place) for place in [game.grid.index(card) for card in cards]][-1]


def play_out(game, random):
    """Take random groups to the end, and return the events of the last."""
    events = []
    while game.phase is Phase.PLAYING:
        events = take(game, random.choice(game.groups()))
    return events


def finished(phase, **options):
    """The first easy game that ends in this phase, with the events that ended it."""
    for number in range(1, 100):
        game = deal(Difficulty.THIRD_GRADE, number, **options)
        events = play_out(game, Random(number))
        if game.phase is phase:
            return game, events
    raise AssertionError(f"no game ended {phase}")
