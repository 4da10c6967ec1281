import pytest

WALKING = """
from device import App, Form, Label

class Main(App):
    def start(self):
        self.heard = ""

    def form(self):
        heard = self.heard  # A repeat that went to an old form would lose letters.

        def on_key(key):
            self.heard = heard + key.name.upper() if key.down else self.heard + key.name
            if key == ("c", True):
                self.alert("Solved")
            return self.heard != "DD"

        return Form("Tiny", Label(heard), on_key=on_key, repeat=["a", "b", "c", "d"])
"""


@pytest.fixture
def pda(launch):
    return launch(WALKING)


def heard(pda):
    return pda.nodes("label")[0].value


@pytest.mark.parametrize(("key", "downs"), [("a", "A" * 11), ("x", "X"), ("d", "DD")])
def test_a_key_repeats_while_it_is_listed_held_and_taken(pda, key, downs):
    pda.key_down(key)
    pda.wait(1)
    assert heard(pda) == downs
    pda.key_up(key)
    after = heard(pda)
    pda.wait(1)
    assert heard(pda) == after
    assert after.count(key) == 1


def test_the_last_key_repeats_even_when_an_earlier_one_is_let_go(pda):
    pda.key_down("a")
    pda.key_down("b")
    pda.key_up("a")
    pda.wait(0.4)
    assert heard(pda).endswith("aB")


def test_an_alert_or_another_window_ends_the_repeat(pda):
    pda.key_down("c")
    pda.wait(1)
    pda.tap("OK")
    pda.wait(1)
    assert heard(pda) == "Cc"
    pda.key_down("a")
    pda.blur()
    pda.wait(1)
    assert heard(pda) == "CcAa"
