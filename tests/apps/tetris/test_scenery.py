"""No background, at any level or number of shades, reaches the stack or the shadow."""

import numpy as np
import pytest

from apps.tetris.art import BACKGROUND_COUNT
from tests.apps.tetris.ui_helpers import boot, cells, set_options

GARBAGE_ROWS = [0b1111011110, 0b0111111011, 0b1110111111] * 3
STONE_HEIGHT = 4


def wells_as_drawn(pda):
    pda.press("f2")  # Any input draws the screen afresh.
    frame = pda.frame()
    return [frame[y : y + h, x : x + w] for x, y, w, h in (n.rect for n in pda.nodes("well"))]


@pytest.mark.parametrize("shades", [16, 4, 2])
@pytest.mark.parametrize("inverse", [False, True])
@pytest.mark.parametrize("taps", [["Classic"], ["Vs Computer", "Start"]])
def test_the_stack_and_the_shadow_look_as_they_do_without_a_background(taps, inverse, shades):
    pda = boot()
    pda.launch("prefs")
    pda.choose("Shades", shades)
    pda.launch("tetris")
    set_options(pda, "Play", {"Inverse gravity": inverse})
    for label in taps:
        pda.tap(label)
    match, options = pda.app.play.match, pda.app.saved.roster.first.options
    match.receive_garbage(0, GARBAGE_ROWS)
    pda.press("space")
    heights = [len({y for _x, y in cells(well.value, "#")}) for well in pda.nodes("well")]
    assert heights[0] > len(GARBAGE_ROWS)
    for level in range(1, BACKGROUND_COUNT + 1):
        match.seats[0].tally.level = level
        options.backgrounds = False
        plain_wells, plain_frame = wells_as_drawn(pda), pda.frame()
        options.backgrounds = True
        for well, plain, height in zip(wells_as_drawn(pda), plain_wells, heights, strict=True):
            scenery = abs(well.astype(int) - plain)[:: 1 if inverse else -1]
            assert not scenery[: (height + STONE_HEIGHT) * len(well) // 20].any(), level
            assert scenery.max() <= 1, level
        assert np.array_equal(pda.frame(), plain_frame) == (shades < 16)


@pytest.mark.parametrize("shades", [4, 2])
def test_at_few_shades_a_party_has_room_for_the_background(shades):
    pda = boot()
    pda.launch("prefs")
    pda.choose("Shades", shades)
    pda.launch("tetris")
    for label in "Party", "Add Computer", "Add Computer", "Start":
        pda.tap(label)
    with_background = pda.frame()
    pda.app.saved.roster.first.options.backgrounds = False
    pda.press("f2")
    assert (pda.frame() != with_background).sum() > 100
