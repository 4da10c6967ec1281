from hypothesis import given, settings
from hypothesis import strategies as st

from device import STANDARD
from device.ui.text.wrapping import line_starts

PIECES = st.lists(st.sampled_from(["i", "W", "word ", " ", "-", "\n", "\u00a0", " " * 130]))
EDITS = st.tuples(st.integers(0, 600), st.integers(0, 9), PIECES.map("".join), st.integers(1, 9))


@settings(max_examples=60)
@given(st.lists(EDITS, max_size=8), st.sampled_from([12, 40, 144]))
def test_wrapping_after_edits_equals_wrapping_afresh(edits, width):
    memo = ""
    for at, removed, added, times in edits:
        memo = memo[:at] + added * times + memo[at + removed :]
        expected, offset = [], 0
        for paragraph in memo.split("\n"):
            expected += [offset + start for start, _stop in STANDARD.line_spans(paragraph, width)]
            offset += len(paragraph) + 1
        assert line_starts(memo, width).tolist() == expected
