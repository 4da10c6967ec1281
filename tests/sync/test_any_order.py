"""Several devices edit, delete and sync in any order, with kills, copies and stale files."""

from itertools import count, permutations
from random import Random

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from device.sync import files
from tests.soaking import soak
from tests.sync.devices import NOW, Device, exchange, released, talk


class World:
    """Every text is written once, so each is either wanted still or was knowingly replaced."""

    def __init__(self, seed):
        self.random, self.numbers = Random(seed), count()
        self.wanted, self.files, self.unstored = set(), [], []
        old = [self.task() for _item in range(2)]
        self.devices = [
            Device(released(*self.random.sample(old, self.random.randrange(3)), self.task()))
            for _device in range(self.random.randint(3, 5))
        ]
        self.wanted = {text for one in self.devices for text in texts_of(one.items.values())}
        self.deleted, self.changed = set(), set()

    def text(self):
        self.wanted.add(text := f"text {next(self.numbers)}")
        return text

    def task(self):
        return {"born": next(self.numbers), "text": self.text(), "note": self.text(), "priority": 1}

    def step(self):
        random = self.random
        device, other = random.sample(self.devices, 2)
        key = random.choice(list(device.items)[:3]) if device.items else None
        match random.choice(ACTIONS):
            case "add" if (new := f"k{random.randrange(6)}") not in device.items:
                device.put(new, self.task())
            case "text" | "note" as field if key:
                self.wanted.discard(device.items[key][field])
                self.changed.add(device.items[key]["born"])
                device.edit(key, **{field: self.text()})
            case "priority" if key:
                self.changed.add(device.items[key]["born"])
                device.edit(key, priority=random.randrange(5))
            case "delete" if key:
                self.wanted -= texts_of([device.items[key]])
                self.deleted.add(device.items[key]["born"])
                device.delete(key)
            case "give":
                self.files.append(device.file())
            case "take" if self.files:
                device.merge(random.choice(self.files))
            case "talk":
                talk(device, other, cut_after=random.choice([None, None, 1, 2, 3]))
            case "kill":
                device.restart()
            case "kill in a merge":  # Its result has left the device, but is not stored.
                device.replica.merge(other.replica.parcel(), NOW)
                self.unstored.append(files.pack(device.replica.parcel()))
                self.files.append(self.unstored[-1])
                device.restart()
            case "copy" if len(self.devices) < 5:
                self.devices.append(Device(device.stored))
            case "back up and restore":
                backup = dict(device.stored)
                device.put("later" + str(next(self.numbers)), self.task())
                other.merge(device.file())
                device.stored = backup
                device.restart()

    def settle(self):
        """Live syncs send only what is missing, so they would not mend a wrong history."""
        for _round in range(8):
            before = [device.stored for device in self.devices]
            for other in self.devices[1:]:
                talk(other, self.devices[0])
            if before == [device.stored for device in self.devices]:
                return
        raise AssertionError("the devices never come to rest")


ACTIONS = [
    *["add", "text", "text", "note", "priority", "delete"] * 2,
    *["give", "take", "talk"] * 3,
    *["kill", "kill in a merge", "copy", "back up and restore"],
]


def texts_of(tasks):
    return {task[field] for task in tasks for field in ("text", "note")}


@settings(soak(30), phases=[Phase.generate])  # A smaller seed is no simpler case.
@given(st.integers(0, 2**32))
def test_they_end_equal_with_no_text_lost_and_nothing_deleted_back(seed):
    world = World(seed)
    for _step in range(60):
        world.step()
    first = world.devices[0]
    for data in world.unstored:
        first.merge(data)
    world.settle()
    for device in world.devices:
        assert device.shown == first.shown
    tasks = list(first.items.values())
    assert world.wanted <= texts_of(tasks)
    assert not {task["born"] for task in tasks} & (world.deleted - world.changed)
    untouched = [task["born"] for task in tasks if task["born"] not in world.changed]
    assert len(untouched) == len(set(untouched))

    settled = dict(first.stored)
    for data in world.files:
        first.merge(data)
    exchange(first, world.devices[1])
    assert first.stored == settled


def test_three_rewordings_give_the_same_three_items_in_every_order():
    source = Device()
    source.put("a", "first")
    devices = [Device(source.stored) for _device in range(3)]
    for number, device in enumerate(devices):
        device.put("a", f"wording {number}")
    results = []
    for order in permutations(device.file() for device in devices):
        reader = Device()
        for data in order * 2:
            reader.merge(data)
        results.append(reader.shown)
    assert sorted(text for text, _mark in results[0]) == [f"wording {n}" for n in range(3)]
    assert results == results[:1] * 6
