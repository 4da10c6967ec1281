"""How the events of a game or a puzzle look and sound."""

from device import Tune, _

from . import rules, tunes
from .animations import FLIP_TICKS, Animations


def present(event: rules.Event, board: rules.Board, animations: Animations) -> Tune:
    """Shows what happened, and returns how it sounds."""
    match event:
        case rules.Toggled(place, selected):
            if place == animations.pointer.value:
                animations.pointer.clear()
            return tunes.PICKS[len(board.selection) - 1] if selected else tunes.DROP
        case rules.Mismatched():
            animations.announce(_("Not a group!"))
            return tunes.MISMATCH
        case rules.Grouped():
            animations.pointer.clear()
            animations.flip.set(event, FLIP_TICKS)
            animations.announce(_("That's a group!"))
            return tunes.GROUP
        case rules.Found(index, again=True):
            animations.pointer.clear()
            animations.recall(index)
            animations.announce(_("Already found!"))
            return tunes.UNDO
        case rules.Found():
            animations.pointer.clear()
            animations.announce(_("That's a group!"))
            return tunes.GROUP
        case rules.Hinted(place, leads_nowhere):
            animations.pointer.set(place, None)
            if leads_nowhere:
                animations.announce(_("Your selection leads nowhere."))
            elif isinstance(board, rules.Puzzle):
                animations.announce(_("{n} seconds added.", n=rules.HINT_SECONDS))
            return tunes.HINT
        case rules.Undone():
            animations.pointer.clear()
            animations.announce(_("Group put back."))
            return tunes.UNDO
        case rules.Ended(won):
            animations.notice.clear()
            if won:
                animations.victory_ticks = 0
            return tunes.WIN if won else tunes.STUCK
