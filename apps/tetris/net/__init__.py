"""The network protocol of Party. It opens no sockets, draws nothing and holds no display text.

A `Host` and a `Guest` are both a `Party`, and none is saved. Each starts work as it is made:

    party = Host(app.link, [Person("Ann"), Computer("Computer 1", 40)])
    party = Guest(app.link, [Person("Bo")], address, code)  # both as they were typed

Whatever screen is up, the app passes on `on_link(event)`, `advance(ticks)` and `wake_in()`. After
either of the first two, `take_events()` has what happened: `Joined`, `Dropped`, `PortTaken`,
`Started`, `CalledOff` or `Closed`. `leave()` ends it all, and forfeits a match.

The lobby shows `stage` and `players`, which is the same on every device. A host also has `address`,
`code`, `port_was_taken`, `set_own_players(occupants)`, `remove(device)`, and `start(seed)` once it
`can_start`.

At `Started`, play its `match` like a local one that never pauses, with this device's computers,
and pass the events of every `act` and `tick` through `relay`, which adds those from elsewhere:

    players = computer_players(match, started.seed)
    events = party.relay(match.act(seat, action))
    events = party.relay([e for player in players for e in player.tick(match)] + match.tick())

A countdown may come before the first tick. `Remote` seats mirror their wells, falling stones,
garbage meters, lines and levels. Seats have the names in `players`, where two called "Ann"
are lettered, so find a profile through `own_seats`, which has this device's own occupants.

With the `Ended` event comes `result`, and the stage is LOBBY again: guests can come and go, and the
host's `start` is the rematch. If the party closes in mid-match, the match stops with no `Ended` and
no `result`, and `reason` says why. Nor is there an `Ended` if a rematch arrives together with the
result: at `Started`, the last match is always over and has its winner.
"""

from .guest import Guest
from .host import Host
from .outcomes import (
    CalledOff,
    Closed,
    Dropped,
    Joined,
    PartyEvent,
    PortTaken,
    Reason,
    Result,
    Stage,
    Started,
)
from .party import DEFAULT_PORT, Party
from .players import MOST_PEOPLE, MOST_SEATS, Player

__all__ = [
    "DEFAULT_PORT",
    "MOST_PEOPLE",
    "MOST_SEATS",
    "CalledOff",
    "Closed",
    "Dropped",
    "Guest",
    "Host",
    "Joined",
    "Party",
    "PartyEvent",
    "Player",
    "PortTaken",
    "Reason",
    "Result",
    "Stage",
    "Started",
]
