"""Gremlins use Memo and To Do on two open devices, which sync at any moment."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from device import Random
from device.testing.gremlins import perform
from device.testing.moves import Gremlin
from tests.devices import InspectableDriver
from tests.soaking import soak
from tests.tours import BUILT_IN


def give(giver, taker):
    parcel = giver.runtime.replica.parcel(taker.runtime.replica.seen())
    taker.runtime.merge(parcel, lambda _news: None)


@pytest.mark.parametrize(("app_id", "field"), [("memo", "memos"), ("palmtop_todo", "tasks")])
@soak(1)
@given(seed=st.integers(0, 2**32))
def test_no_app_fails_and_both_end_with_the_same_items(tmp_path_factory, app_id, field, seed):
    random, app, folder = Random(seed), BUILT_IN[app_id], tmp_path_factory.mktemp("data")
    with (
        InspectableDriver(app, data=folder / "one") as one,
        InspectableDriver(app, data=folder / "other") as other,
    ):
        gremlins = {pda: Gremlin(app_id, Random(random.below(2**32))) for pda in (one, other)}
        for _move in range(120):
            pda, partner = random.choice([(one, other), (other, one)])
            front, screen = pda.session.info.id, pda.session.screen_name or "main form"
            for step in gremlins[pda].move(front, screen, pda.nodes()):
                perform(step, pda.runtime)
            if not random.below(8):
                give(partner, pda)
        for pda, partner in [(one, other), (other, one)] * 3:
            pda.launch(app_id)
            give(partner, pda)
        first, second = (list(getattr(pda.app.saved, field).values()) for pda in (one, other))
        assert first == second
