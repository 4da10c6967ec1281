"""Each rule of the merge, on records alone."""

import json
import zlib

import pytest

from device.core.errors import PalmtopError
from device.sync import conversation, files, shelf
from device.sync.conversation import Conversation
from device.system.grants import GRANTS_KEY, Grants
from device.system.records.record import Address, Record
from tests.sync.devices import APP, Device, compact, exchange, released, talk

TASK = {"text": "Call", "note": "", "done": False, "due": "2031-01-01"}


@pytest.fixture
def pair():
    one = Device()
    one.write("notes#choices", b'["due"]')
    one.put("a", TASK)
    return one, Device(one.stored)


def test_changes_to_different_fields_make_one_item_and_the_old_one_is_in_the_trash(pair):
    one, other = pair
    one.edit("a", done=True)
    other.edit("a", text="Call Ann")
    exchange(one, other)
    assert one.shown == other.shown == [(TASK | {"done": True, "text": "Call Ann"}, None)]
    assert one.trash == [TASK | {"done": True}]


def test_two_texts_stay_as_two_marked_items_and_each_device_keeps_its_own_under_its_key(pair):
    one, other = pair
    one.edit("a", text="Call Ann", note="soon")
    other.edit("a", note="later")
    other.edit("a", text="Call Bob")
    for _again in range(3):
        exchange(one, other)
        assert one.shown == other.shown
        (first, mark), (second, same_mark) = one.shown
        assert mark == same_mark is not None
        assert {first["text"], second["text"]} == {"Call Ann", "Call Bob"}
        assert {first["note"], second["note"]} == {"soon", "later"}
    assert (one.items["a"]["text"], other.items["a"]["text"]) == ("Call Ann", "Call Bob")


@pytest.mark.parametrize("extra", [0, 5])
def test_typing_on_while_the_other_device_makes_the_conflict_leaves_two_items(pair, extra):
    one, other = pair
    one.edit("a", text="Call A")
    for number in range(extra):
        other.edit("a", text=str(number))
    other.edit("a", text="Write")
    other.merge(one.file())
    one.edit("a", text="Call Ann")
    for _round in range(2):
        exchange(one, other)
    assert one.shown == other.shown
    assert sorted(task["text"] for task in one.items.values()) == ["Call Ann", "Write"]


def test_of_two_dates_every_device_picks_the_same_and_has_the_other_in_its_trash(pair):
    days = {"2031-02-02", "2031-03-03"}
    for device, day in zip(pair, sorted(days), strict=True):
        device.edit("a", due=day)
    exchange(*pair)
    assert pair[0].shown == pair[1].shown
    for device in pair:
        assert {task["due"] for task in (*device.items.values(), *device.trash)} == days
        assert len(device.items) == 1


def test_an_edit_outlives_a_deletion_and_a_copy_that_was_only_kept_does_not(pair):
    one, editor = pair
    keeper = Device(one.stored)
    one.delete("a")
    exchange(one, keeper)
    assert (one.items, keeper.items, keeper.trash) == ({}, {}, [TASK])
    editor.edit("a", done=True)
    exchange(one, editor)
    assert one.items == editor.items == {"a": TASK | {"done": True}}


@pytest.mark.parametrize(("other_text", "count"), [("milk", 1), ("eggs", 2)])
def test_one_key_with_no_shared_history_gives_two_items_unless_they_are_equal(other_text, count):
    one, other = Device(), Device()
    one.put("a", "milk")
    other.put("a", other_text)
    other.merge(one.file())
    one.merge(other.file())
    assert one.shown == other.shown
    assert (len(one.items), one.items["a"], other.items["a"]) == (count, "milk", other_text)
    assert one.trash == other.trash == []


def test_devices_that_were_filled_with_no_history_keep_every_item_and_double_none():
    one, other = Device(released("milk", "milk", "tea")), Device(released("eggs", "tea", "milk"))
    exchange(one, other)
    assert one.shown == other.shown
    assert sorted(one.items.values()) == ["eggs", "milk", "milk", "tea"]
    assert (one.items["1"], other.items["1"]) == ("milk", "eggs")


def test_a_backup_with_no_history_brings_nothing_back_and_undoes_nothing():
    one = Device(released("milk", "tea"))
    one.delete("1")
    one.put("2", "green tea")
    exchange(one, restored := Device(released("milk", "tea")))
    assert one.items == restored.items == {"2": "green tea"}


def test_equal_values_under_keys_that_the_app_chose_stay_apart():
    ticked = Record(1, compact({"place": 1, "item": True}))
    one, other = (Device({Address(APP, f"notes/{day}"): ticked}) for day in ("mon", "tue"))
    exchange(one, other)
    assert one.items == other.items == {"mon": True, "tue": True}


def test_an_item_of_a_newer_app_or_of_a_missing_one_is_passed_on_whole(pair):
    newer, older = pair
    newer.put("a", {"words": ["Call"]}, version=2)
    older.merge(newer.file())
    record = older.stored[Address(APP, "notes/a")]
    older.replica.write({Address(APP, "notes/a"): None, Address(APP, "notes/a~1"): record})
    older.store()
    older.restart()
    (without_app := Device(declared=())).merge(older.file())
    without_app.restart()
    (last := Device()).merge(without_app.file())
    assert last.stored[Address(APP, "notes/a")] == record == newer.stored[Address(APP, "notes/a")]


def test_a_change_by_an_older_app_is_kept_beside_a_newer_ones(pair):
    newer, older = pair
    newer.put("a", {"words": ["Call"]}, version=2)
    older.edit("a", done=True)
    exchange(newer, older)
    assert newer.shown == older.shown
    assert (newer.items["a"], older.items["a"]) == ({"words": ["Call"]}, TASK | {"done": True})


def test_only_the_named_collections_travel():
    one = Device()
    for key in "notes/a", "secrets/a", "notes/b~trash1@2031-01-01", "@grants", "level":
        one.write(key, compact({"place": 1, "item": key}))
    (other := Device()).merge(one.file())
    assert [at.key for at in other.stored if not at.key.startswith("@sync")] == ["notes/a"]


ODD = [
    *(b"", b"\xff", b"[" * 100_000, b'{"place":"x","item":1}', b'{"place":1,"item":{"\\ud800":1}}'),
    b'{"place":1,"item":%s}' % (b'{"a":' * 50_000),
    compact({"place": 10**30, "item": dict.fromkeys(map(str, range(5000)), "x")}),
    compact({"place": 1, "item": {"@when": 1, "": 2}}),
]


def test_any_bytes_that_an_app_stores_are_merged_and_its_history_stays_small():
    one = Device()
    one.write("notes#choices", b"{")
    one.write("@alarms", b'{"0":5}')
    for number, data in enumerate(ODD):
        one.write(f"notes/{number}", data, version=-(2**63))
    one.write("notes/a b/../\u00e9", b"1")
    other = Device(one.stored)
    for number in range(len(ODD)):
        one.write(f"notes/{number}", ODD[number - 1], version=-(2**63))
        other.write(f"notes/{number}", ODD[number - 2], version=-(2**63))
    for number in range(200):
        one.write("notes/z", compact({"place": 1, "item": {f"field {number}": 1}}))
    exchange(one, other)
    kept = [
        sorted(record.data for at, record in device.replica.records.items() if _is_item(at))
        for device in (one, other)
    ]
    assert kept[0] == kept[1]
    assert {*ODD[:6]} <= {*kept[0]}  # The others can be cut, and are marked.
    assert max(len(one.stored[at].data) for at in one.stored if "@sync" in at.key) < 3000


def _is_item(address):
    return address.key.startswith("notes/") and "~" not in address.key


def test_only_the_oldest_markers_are_dropped(monkeypatch):
    monkeypatch.setattr(shelf, "MOST_MARKERS", 20)
    one = Device()
    for number in range(50):
        one.put("a", number)
        stale = Device(one.stored)
        one.delete("a")
    one.merge(stale.file())
    assert (one.items, sum("@sync-" in at.key for at in one.stored)) == ({}, 20)


def test_a_file_that_is_cut_changed_newer_or_reaches_too_far_is_refused(pair):
    data, parcel = pair[0].file(), pair[0].replica.parcel()
    header, _newline, body = data.partition(b"\n")
    outside = zlib.decompress(body).replace(b"notes/a", b"@grants")
    bad = [data[:cut] for cut in range(len(data))]
    bad += data[:-9] + b"?" + data[-8:], header + b"\n" + zlib.compress(outside)
    for one in *bad, files.pack({"prefs": parcel[APP]}):
        with pytest.raises(PalmtopError, match="mine is damaged"):
            files.unpack(one, "mine")
    with pytest.raises(PalmtopError, match="newer Palmtop"):
        files.unpack(data.replace(b"sync 1", b"sync 2"), "mine")


def test_one_edit_costs_few_bytes_however_many_items_and_runs_came_before():
    phone, laptop = Device(released(*(f"memo {number}" for number in range(300)))), Device()
    for number in range(100):
        phone.restart()
        phone.put("1", f"run {number}")
    talk(phone, laptop)
    for editor in phone, laptop:
        editor.restart()
        editor.put("7", text := f"edited by {id(editor)}")
        assert sum(map(len, talk(phone, laptop))) < 700
        assert phone.items["7"] == laptop.items["7"] == text


def test_a_conversation_that_is_cut_anywhere_changes_all_or_nothing(monkeypatch):
    monkeypatch.setattr(conversation, "PIECE_BYTES", 100)
    stores = released("milk", "tea"), released("eggs", "jam")
    for cut in range(len(talk(*map(Device, stores)))):
        caller, other = map(Device, stores)
        crossed = talk(caller, other, cut_after=cut)
        assert max(map(len, crossed), default=0) < 120
        assert (len(caller.items), len(other.items)) == (
            2,
            4 if other.items.keys() - {*"12"} else 2,
        )
        talk(caller, other)
        assert caller.shown == other.shown
        assert len(caller.items) == 4
    assert cut > 5


def test_a_message_out_of_turn_ends_the_conversation(pair):
    hello, *later = talk(*pair)
    for message in b"", b"\xc1", json.dumps([]).encode(), *later:
        with pytest.raises(PalmtopError, match="makes no sense"):
            Conversation(pair[0].replica, is_caller=False).answer(message)
    with pytest.raises(PalmtopError, match="makes no sense"):
        Conversation(pair[0].replica, is_caller=True).answer(hello)


def test_facts_travel_live_and_beside_the_runs_whose_names_an_older_device_limits(pair):
    one, other = pair
    one.write(GRANTS_KEY, Grants(digest := "d" * 64).record().data)
    one.put("b", "eggs")
    talk(one, other)
    state = files.unpack(other.file(), "file")[APP]
    assert state.facts == {f"code:{digest}"}
    assert max(map(len, state.seen)) <= 16


def test_what_was_made_for_a_device_before_its_restore_is_not_merged(pair):
    one, other = pair
    backup = Device(other.stored)
    one.put("b", "first")
    other.merge(one.file())
    one.put("c", "second")
    assert backup.merge(one.replica.parcel(other.replica.seen())) == {}
    talk(backup, one)
    assert backup.shown == one.shown
