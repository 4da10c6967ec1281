"""Plays Grouper through the driver, knowing only what the screen says."""

from itertools import combinations
from pathlib import Path

from tests.devices import InspectableDriver

FOLDER = Path(__file__).resolve().parents[3] / "apps" / "grouper"
TRAITS = "color", "count", "spot", "shape"
EASY, MEDIUM, HARD = "Passed 3rd Grade", "The Thinker", "Analytical Genius"
WON, STUCK = "Every Card Taken", "No Groups Left"


def launched(seed=1, **options):
    pda = InspectableDriver(FOLDER, seed=seed, **options)
    pda.launch("grouper")
    return pda


def traits(card):
    return tuple(card.value[trait] for trait in TRAITS)


def is_group(cards):
    return all(len(set(values)) != 2 for values in zip(*map(traits, cards), strict=True))


def groups(pda):
    return [trio for trio in combinations(pda.nodes("card"), 3) if is_group(trio)]


def mismatch(pda):
    return next(trio for trio in combinations(pda.nodes("card"), 3) if not is_group(trio))


def dead_end(pda):
    """Two cards that no third on the grid completes."""
    found = groups(pda)
    pairs = combinations(pda.nodes("card"), 2)
    return next((a, b) for a, b in pairs if not any(a in g and b in g for g in found))


def select(pda, cards):
    for card in cards:
        pda.tap(card.rect.center)


def marked(pda, mark):
    return [card.label for card in pda.nodes("card") if card.value[mark]]


def grid(pda):
    return {card.rect: traits(card) for card in pda.nodes("card")}


def labels(pda):
    return [node.label for node in pda.nodes()]


def value(pda, label):
    return pda.node(label).value


def spoken(pda, label):
    (name,) = (speech.name for node, speech in pda.runtime.spoken_nodes() if node.label == label)
    return name


def play_out(pda):
    """Takes the first group until the game ends."""
    while found := groups(pda):
        select(pda, found[0])


def prefer(pda, **choices):
    pda.menu("Preferences")
    for label, option in choices.items():
        pda.choose(label, option)
    pda.tap("OK")


def set_system(pda, label, option):
    pda.launch("prefs")
    pda.choose(label, option)
    pda.launch("grouper")


def play_deal(pda, number):
    pda.menu("Play Deal")
    pda.type(str(number))
    pda.tap("OK")


def high_scores(pda):
    pda.menu("High Scores")
    rows = [node.value for node in pda.nodes("highscore")]
    pda.tap("OK")
    return rows


def play_until(pda, ending):
    """Plays ranked games until one ends at a name dialog with this title."""
    for _ in range(30):
        play_out(pda)
        if ending in labels(pda):
            return
        if "Name" in labels(pda):
            pda.tap("OK")
        pda.menu("New Game")
    raise AssertionError(f"no game ended with {ending!r}")


def solve(pda, count=6):
    """Picks the first groups of the daily puzzle that are not found yet."""
    for group in groups(pda)[value(pda, "Found") : count]:
        select(pda, group)


def crop(pda, rect):
    return pda.frame()[rect.y : rect.bottom, rect.x : rect.right]
