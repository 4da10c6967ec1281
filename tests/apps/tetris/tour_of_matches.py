"""The part of the tour that has rivals in it."""

from tests.apps.tetris.network_ui_helpers import (
    attack,
    fill_well,
    join,
    knock_out,
    leave,
    request_join,
    run,
    start,
)
from tests.apps.tetris.ui_helpers import boot, place_tidily, resume, value


def matches(pda):
    yield from _two_players(pda)
    yield from _vs_computer(pda)
    yield from _party(pda)
    with boot("Party", link=pda.network) as other:
        yield from _hosting(pda, other)
        yield from _joining(pda, other)


def _quit(pda):
    pda.menu("Quit")
    pda.tap("Yes")


def _two_players(pda):
    pda.tap("Two Players")
    yield "two-players"
    pda.tap("Start")
    attack(pda, 3)
    for key in ("left", "left", "left", "period", "right", "right", "period"):
        pda.press(key)
    attack(pda, 4)
    for key in ("a", "a", "a", "space", "space", "d", "d", "d", "space"):
        pda.press(key)
    pda.wait(2.5)
    yield "duel"
    pda.tap("Pause")
    yield "duel-paused"
    resume(pda)
    fill_well(pda, "period")
    pda.wait(1.1)
    yield "winner"
    pda.tap("Again")
    knock_out(pda, 0, 1)
    yield "draw"
    pda.tap("Done")


def _vs_computer(pda):
    pda.tap("Vs Computer")
    yield "ladder"
    pda.choose("Match", "Practice")
    yield "practice"
    pda.choose("Match", "Ladder")
    pda.tap("Start")
    knock_out(pda, 1)
    yield "ladder-won"
    for label in "Done", "Vs Computer":
        pda.tap(label)
    pda.choose("Match", "Practice")
    pda.choose("Level", 40)
    pda.tap("Start")
    knock_out(pda, 1)
    yield "ladder-offer"
    pda.tap("Move Ladder")
    yield "ladder-moved"
    pda.tap("Done")
    pda.app.saved.roster.first.computer_level = 2  # A party's computers start at this level.


def _party(pda):
    for name, taps in {
        "party-of-three": ["Add Computer"] * 2,
        "party-of-six": ["Add Computer"] * 5,
        "party-with-two-people": ["Add Player", *["Add Computer"] * 4],
    }.items():
        pda.tap("Party")
        for label in taps:
            pda.tap(label)
        if "Add Player" in taps:
            yield "party"
        pda.tap("Start")
        pda.press("space")
        knock_out(pda, 2)
        yield name
        if name == "party-of-six":
            knock_out(pda, 0)
            yield "only-computers-left"
            knock_out(pda, 1, 3, 4)
            yield "party-lost"
            pda.press("enter")
        elif "Add Player" in taps:
            knock_out(pda, 0, 3, 4, 5)
            yield "party-won"
            pda.press("enter")
        _quit(pda)


def _hosting(pda, guest):
    pda.tap("Party")
    pda.tap("Host")
    join(pda, guest)
    yield "hosting"
    start(pda, guest)
    for device in (pda, guest) * 3:
        place_tidily(device)
    run([pda, guest], 5)
    yield "network-match"
    pda.wait(5)
    yield "waiting-for-guest"
    pda.tap("Go On")
    yield "go-on"
    pda.tap("No")
    run([pda, guest], 160)
    _quit(guest)
    run([pda], 4)
    yield "guest-left"
    pda.tap("Done")
    guest.tap("Party")
    join(pda, guest)
    pda.tap("Start")
    guest.tap("Leave")
    run([pda], 2)
    guest.tap("Back")
    yield "called-off"
    pda.tap("Leave")


def _joining(pda, host):
    pda.tap("Join")
    yield "join-looking"
    host.tap("Host")
    request_join(pda, value(host, "Address"), "WRONG")
    yield "connecting"
    run([pda, host], 4)
    yield "wrong-code"
    pda.tap("OK")
    run([pda], 1)
    yield "join"
    request_join(pda, value(host, "Address"), value(host, "Code"))
    run([pda, host], 4)
    yield "joined"
    pda.wait(5)
    yield "host-away"
    run([pda, host], 70)
    start(host, pda)
    fill_well(pda)
    run([pda, host], 5)
    yield "network-match-lost"
    pda.tap("Done")
    leave(host)
    run([pda], 2)
    yield "host-left"
    pda.tap("OK")
    pda.tap("Back")
