"""The picture of the case, painted from shapes so that it is crisp at every scale."""

from .case import paint
from .metal import BACKDROP
from .state import CaseState, changed_areas

__all__ = ["BACKDROP", "CaseState", "changed_areas", "paint"]
