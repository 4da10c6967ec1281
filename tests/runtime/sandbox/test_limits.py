"""Whatever comes out of a guest stops at most its own app."""

from contextlib import suppress

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from device.core.events import PenDown, PenUp
from device.hosts.web.browser.accessibility import describe_nodes
from device.runtime.alerts import warning
from device.runtime.sandbox.checks import Checker, LimitError
from device.runtime.sandbox.messages import LONGEST_REPLY
from device.system.faults import AppError
from tests.devices import shown_text
from tests.soaking import soak

SOON = "self.now + timedelta(hours=1)"
FLOODS = {
    "over 50,000 records": "[self.saved.items.add('') for _n in range(50_001)]",
    "more than 50 MB": "self.saved.items.add('x' * 51 * 2**20)",
    "more than 20 files": "[self.files.give('a.txt', b'') for _n in range(21)]",
    "more than 200 alarms": f"[self.alarms.set(str(n), {SOON}, '') for n in range(201)]",
    "over 2 MB of alarms": f"[self.alarms.set(str(n), {SOON}, '', screen=Note('x' * 60_000))"
    " for n in range(40)]",
    "more than 30 alerts": "[self.alert('Hi') for _n in range(31)]",
    "over 5 minutes": "self.sound.play(*[Tone(440, 10_000)] * 31)",
    "of over 5 minutes": "self.sound.music(*[Tone(440, 10_000)] * 31)",
    "30 minutes of sound": "[self.sound.music(*[Tone(n, 10_000)] * 30) for n in range(7)]",
    "than 30 alerts at once": "[self.files.take('.txt', print) for _n in range(31)]",
    "before it was allowed": "[self.link.listen(0) for _n in range(101)]",
}


@pytest.mark.parametrize("limit", FLOODS)
def test_a_flood_stops_the_app_and_keeps_its_last_good_state(foreign, sandbox, limit):
    pda = foreign(FLOODS[limit])
    pda.tap("Add")
    with pytest.raises(AppError, match=limit):
        pda.tap("Go")
    assert limit in shown_text(pda)
    assert sandbox.opened[0].is_closed
    assert pda.files() == []
    assert len(pda.runtime.machine.record_cache.owned_by("tiny")) < 9
    pda.launch("tiny")
    assert pda.node("Count").value == 1


def test_an_app_that_may_use_the_link_cannot_open_it_without_end(foreign):
    pda = foreign("[self.link.discover() for _n in range(1 + 600 * self.saved.count)]")
    for label in "Go", "Yes", "Add":
        pda.tap(label)
    with pytest.raises(AppError, match="more than 600 times"):
        pda.tap("Go")


def test_a_flood_of_tones_is_refused_before_they_are_read():
    unreadable = ["Play", [{"hz": -1, "ms": 1}] * 30_000, 1]
    with pytest.raises(LimitError, match="4 MB of sound"):
        Checker({}).read(msgspec.msgpack.encode({"wishes": [unreadable] * 16}), 0)


def test_large_files_cannot_fill_the_disk(foreign):
    pda = foreign("self.files.give('a.txt', bytes(40 * 2**20))")
    for _allowed in range(2):
        pda.tap("Go")
        pda.tap("OK")
    with pytest.raises(AppError, match="over 100 MB of files"):
        pda.tap("Go")


RECT = [0, 0, 1, 1]
PARTS = {str(n): RECT for n in range(1000)}


def forged(**fields):
    return lambda _reply: msgspec.msgpack.encode(fields)


@pytest.mark.parametrize(
    "forge",
    [
        forged(records={"@grants": [1, b"{}"]}),
        forged(records={"@alarms~1": [1, b"{}"]}),
        forged(records={"a\0": [1, b"1"]}),
        forged(records={"count": [2**63, b"1"]}),
        forged(frame=bytes(160 * 159)),
        forged(wishes=[["ReadFile", "secret.txt"]]),
        forged(wishes=[["Uninstall", "tiny"]]),
        forged(wishes=[["Play", [{"hz": float("nan"), "ms": 1}], 1]]),
        forged(alarms={"a": ["2000-01-01T00:00:00", "", b"[" * 500 + b"]" * 500]}),
        forged(wishes=[["Play", [{"hz": 1, "ms": 1}] * 30_001, 1]]),
        forged(wishes=[["ListFiles", [""] * 101]]),
        forged(widgets=[[["a", "", None, b"", True, RECT, PARTS, "", True, PARTS]] * 6]),
        forged(widgets=[[["a", "x" * 2**20, None, b"", True, RECT, {}, "", True, {}]] * 9]),
        forged(records={"count": [1, b"7"]}, status=[None, 0, False, False, 31]),
        lambda reply: reply + bytes(LONGEST_REPLY),
    ],
)
def test_a_forged_reply_changes_nothing(foreign, sandbox, forge):
    pda = foreign()
    before = pda.runtime.machine.record_cache.owned_by("tiny")
    sandbox.opened[0].forge = forge
    with pytest.raises(AppError):
        pda.pen_down(1, 1)
    assert pda.runtime.machine.record_cache.owned_by("tiny") == before


def test_an_alarm_leads_back_to_a_screen_that_holds_any_number(foreign):
    pda = foreign(f"self.alarms.set('tea', {SOON}, 'Tea', screen=Note(2**70))")
    pda.tap("Go")
    pda.wait(3600)
    pda.tap("Go To")
    assert shown_text(pda) == "rang"


def test_controls_of_any_size_can_be_aimed_at_and_covered(foreign, sandbox):
    pda = foreign()
    rects = [-(2**63), -(2**63), 2**64 - 1, 2**64 - 1], [2**64 - 1, 5, -(2**63), -1]
    controls = [["button", "", rect, None, True, True, True] for rect in rects]
    sandbox.opened[0].forge = forged(widgets=[[], controls])
    pda.pen_down(1, 1)
    assert pda.runtime.scene().control_at(80, 80)
    pda.runtime.post(warning("Title", "Text"))
    assert pda.frame().any()


def test_what_an_app_says_in_a_fault_stays_text(foreign):
    pda = foreign(r"raise ValueError('\x1b[2J\u202e')")
    with pytest.raises(AppError) as caught:
        pda.tap("Go")
    assert all(line.isprintable() for line in str(caught.value).split("\n"))


VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-(2**63), 2**64 - 1)
    | st.floats()
    | st.text(max_size=5)
    | st.binary(max_size=5)
    | st.sampled_from(["date", "0001-01-01T00:00:00", "9999-12-31T23:59:59", "x" * 300]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=6,
)
BUSY = {
    "records": {"count": [1, b"7"]},
    "alarms": {"tea": ["1999-03-01T09:00:30", "Tea", b"null"]},
    "wishes": [
        ["Play", [{"hz": 440, "ms": 10}], 1],
        ["Copy", "text", True],
        ["GiveFile", "a.txt", b"a"],
        ["Connect", "host", 1],
    ],
    "forks": 1,
}


def places(value):
    """Each container in the value, with each of its keys."""
    keys = range(len(value)) if isinstance(value, list) else value if type(value) is dict else ()
    for key in keys:
        yield value, key
        yield from places(value[key])


def test_no_malformed_reply_harms_the_device_or_another_owner(foreign, sandbox):
    pda = foreign()
    runtime = pda.runtime

    def others():
        records = runtime.machine.record_cache.records
        return {at: one for at, one in records.items() if at.owner not in ("tiny", "launcher")}

    before = others()

    @soak(100)
    @given(st.data())
    def check(data):
        def forge(reply):
            fields = msgspec.msgpack.decode(reply) | msgspec.msgpack.decode(busy)
            spots = list(places(fields))
            container, key = spots[spot % len(spots)]
            container[key] = value
            whole = msgspec.msgpack.encode(fields)
            return whole[:cut] + noise + whole[cut + len(noise) :]

        busy = msgspec.msgpack.encode(BUSY)
        spot, value = data.draw(st.integers(0, 10_000)), data.draw(VALUES)
        cut, noise = data.draw(st.integers(0, 400)), data.draw(st.just(b"") | st.binary(max_size=2))
        pda.launch("launcher")
        runtime.machine.record_cache.replace_owned("tiny", {})
        pda.launch("tiny")
        guest = sandbox.opened[-1]
        guest.forge = forge
        with suppress(AppError):
            describe_nodes(runtime.spoken_nodes())
            runtime.scene().control_at(80, 80)
            runtime.post(PenDown(1, 100))
            guest.forge = lambda reply: reply
            runtime.post(PenUp())
            pda.wait(40)
            assert pda.frame().max() <= 15
        guest.forge = lambda reply: reply
        assert others() == before

    check()
    assert len(sandbox.opened) > 20
