"""The display text for the events of a network party."""

from device import Text, _

from ..net import Dropped, Joined, PortTaken, Reason

_DEPARTURES = {
    Reason.LEFT: _("has left"),
    Reason.REMOVED: _("was removed"),
    Reason.SILENT: _("fell silent"),
    Reason.BROKE_PROTOCOL: _("sent nonsense"),
}

CLOSING_MESSAGES = {
    Reason.NO_NETWORK: _("This device has no network."),
    Reason.PORT_IN_USE: _("The port is in use, and no other is free."),
    Reason.BAD_ADDRESS: _("That is not an address. Type it as the host shows it."),
    Reason.UNKNOWN_HOST: _("No computer has that name. Check the address."),
    Reason.REFUSED: _("Nobody is hosting at that address. Check it, and its port."),
    Reason.UNREACHABLE: _("That address cannot be reached from this network."),
    Reason.TIMED_OUT: _("No answer came. Check the address, and the host's firewall."),
    Reason.OTHER_VERSION: _("The host has another version of Tetris. Both need the same."),
    Reason.WRONG_CODE: _("That code is wrong. Type it as the host shows it."),
    Reason.LOCKED_OUT: _("Too many wrong codes. Try again in a minute."),
    Reason.MATCH_IN_PROGRESS: _("A match is under way there. Join when it is over."),
    Reason.LOBBY_FULL: _("The party is full: it has six seats."),
    Reason.LEFT: _("The host has ended the connection."),
    Reason.REMOVED: _("The host has removed you from the party."),
    Reason.SILENT: _("The host heard nothing from this device for ten seconds, and dropped it."),
    Reason.BROKE_PROTOCOL: _("The host could not understand this device, and dropped it."),
    Reason.HOST_LEFT: _("The host has left, so the party is over."),
    Reason.LOST_HOST: _("The connection to the host is lost, so the party is over."),
    Reason.LOST_NETWORK: _("The connection is lost, so the party is over."),
    Reason.BAD_HOST: _("What answers at that address is no Tetris host, or a faulty one."),
}

# For after a match, where an alert would hide the result.
CLOSING_STATUSES = {
    Reason.HOST_LEFT: _("The host has left"),
    Reason.LOST_HOST: _("The connection is lost"),
    Reason.LOST_NETWORK: _("The connection is lost"),
}


def status_of_party_event(event: Joined | Dropped | PortTaken) -> Text:
    """One line for the status area. It names a device by that device's first player."""
    match event:
        case Joined(names):
            return _("{name} has joined", name=names[0])
        case Dropped(names, reason):
            return _("{name} {went}", name=names[0], went=_DEPARTURES[reason])
        case PortTaken(port):
            return _("Port {n} is in use", n=port)
