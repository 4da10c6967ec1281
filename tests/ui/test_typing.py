import pytest

TEXT = "10\u00a0km\u3000\U0001f469\u200d\U0001f4bb \u0645\u200c\u06cc\u200f\u00ad\U0001fae9"
EDITOR = """
import msgspec
from device import App, Field, Form, TextArea

class Saved(msgspec.Struct):
    text: str = ""

class Main(App[Saved]):
    def form(self):
        keep = lambda text: setattr(self.saved, "text", text)
        return Form("Tiny", {widget}("Text", self.saved.text, keep))
"""


@pytest.mark.parametrize("widget", ["Field", "TextArea"])
def test_every_space_and_joiner_is_typed_and_kept_but_no_control_code(launch, widget):
    pda = launch(EDITOR.format(widget=widget))
    pda.tap("Text")
    pda.type(f"\x00{TEXT}\x1b\u2028")
    pda.power_cycle()
    assert pda.node("Text").value == TEXT
