"""An app can set the focus."""

import pytest

from tests.samples import BLANK

FIELDS = """
from functools import partial
from device import *

class Main(App):
    def start(self):
        self.texts, self.wanted = dict.fromkeys("ABC", ""), "B"

    def form(self):
        fields = {n: Field(n, t, partial(self.texts.__setitem__, n)) for n, t in self.texts.items()}
        buttons = [Command(f"To {n}", partial(setattr, self, "wanted", n)) for n in "BCX"]
        body = Column(*fields.values())
        return Form("Tiny", body, buttons=buttons, focus=fields.get(self.wanted))
"""


def test_the_focus_goes_where_the_app_asks_and_the_user_can_still_move_it(launch):
    pda = launch(FIELDS)
    pda.type("1")
    pda.tap("A")
    pda.type("2")
    pda.tap("To C")
    pda.type("3")
    pda.tap("To X")
    pda.type("4")
    pda.tap("A")
    pda.tap("To C")
    pda.type("5")
    assert [node.value for node in pda.nodes("field")] == ["2", "1", "345"]


def test_a_label_is_refused_as_the_focus(launch):
    with pytest.raises(TypeError, match="focus= takes one of the form's own controls"):
        launch(BLANK.replace('_("Hello"))', '_("Hello")), focus="Hello"'))
