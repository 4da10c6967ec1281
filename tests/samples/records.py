"""Samples of the bundled apps' records, gathered on their tours.

`python -m tests.samples.records` appends those of a shape that no sample has yet.
"""

import json
from itertools import chain

from device.system.alarms.schedule import ALARMS_KEY
from device.system.grants import GRANTS_KEY
from device.system.records.record import CHOICES, DEFAULTS, ITEM
from device.system.session import POSITIONS_KEY
from tests.samples import SAMPLES
from tests.tours import BUILT_IN, LANGUAGES, walk

_TAGS = "type", "_screen"


def file_of(app_id):
    return SAMPLES / "formats" / f"{app_id}-records.jsonl"


def read(app_id):
    """Each sample as its key, version and data."""
    path = file_of(app_id)
    return [json.loads(line) for line in path.read_bytes().splitlines()] if path.exists() else []


def shape_of(data, path=()):
    """The path to each value, with its type. A tagged struct's tag is part of the path."""
    if isinstance(data, dict):
        path = (*path, *(str(data[tag]) for tag in _TAGS if tag in data))
        return {found for key, value in data.items() for found in shape_of(value, (*path, key))}
    if isinstance(data, list):
        return {found for value in data for found in shape_of(value, path)}
    return {(*path, type(data).__name__)}


def gather(app_id):
    known = {found for *name, data in read(app_id) for found in shape_of(data, tuple(name))}
    with file_of(app_id).open("ab") as file:
        for _stop, pda in chain(*(walk(app_id, language) for language in LANGUAGES)):
            for address, record in pda.runtime.machine.record_cache.owned_by(app_id).items():
                # These have samples of their own.
                if address.key.endswith((POSITIONS_KEY, ALARMS_KEY, GRANTS_KEY, CHOICES, DEFAULTS)):
                    continue
                field, mark, _item = address.key.partition(ITEM)  # All items have one name.
                name, data = (field + mark, record.version), json.loads(record.data)
                if unknown := shape_of(data, name) - known:
                    known |= unknown
                    file.write(json.dumps([*name, data], separators=",:").encode() + b"\n")


if __name__ == "__main__":
    for app_id in BUILT_IN:
        gather(app_id)
