"""Controls that stand beside a form's title."""

import pytest

from device import BLACK
from tests.samples import showing

OPTIONS = '{1: "All", 2: "Something long"}'


def beside_title(launch, control):
    return launch(showing(f"Spacer(), corner={control}"))


@pytest.mark.parametrize("chosen", [1, 2])
def test_a_pop_up_is_flush_right_whatever_it_shows(launch, chosen):
    pda = beside_title(launch, f'PopUp("Show", {OPTIONS}, {chosen}, print, caption=False)')
    assert pda.frame()[:12, 155:].any()
    assert pda.layout_problems() == []


def test_push_buttons_keep_their_whole_frame(launch):
    pda = beside_title(launch, f'PushButtons("Show", {OPTIONS}, 1, print, caption=False)')
    x, y, width, height = pda.node("Show").rect
    assert (pda.frame()[[y, y + height - 1], x : x + width] == BLACK).all()
