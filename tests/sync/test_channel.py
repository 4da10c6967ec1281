"""The sealed frames of a live sync."""

import json

import pytest

from device.hosts.desktop.sync.pairing import KeyBox
from device.sync.channel import LONGEST_FRAME, Channel, GarbledError
from device.sync.conversation import LONGEST_MESSAGE
from tests.samples import SAMPLES

KEY, CALLER, SERVER, OTHER = bytes(range(32)), b"c" * 16, b"s" * 16, b"o" * 16


def ends(key=KEY, caller=CALLER, server=SERVER):
    box = KeyBox(key)
    return Channel(box, caller, server, is_caller=True), Channel(
        box, server, caller, is_caller=False
    )


@pytest.mark.parametrize("size", [1, 2**16 - 1, 2**16, 2**16 + 1, 3 * 2**16])
def test_a_message_arrives_whole_in_small_frames(size):
    (caller, server), message = ends(), b"x" * size
    *parts, last = frames = caller.seal(message)
    assert max(map(len, frames)) <= LONGEST_FRAME
    assert [server.unseal(part) for part in parts] == [None] * len(parts)
    assert server.unseal(last) == message


@pytest.mark.parametrize(
    "wrong",
    [
        pytest.param(lambda first, third, own: first, id="repeated"),
        pytest.param(lambda first, third, own: third, id="early"),
        pytest.param(lambda first, third, own: own, id="sent back"),
        pytest.param(lambda first, third, own: b"", id="empty"),
    ],
)
@pytest.mark.parametrize("greeting", [CALLER, SERVER])
def test_a_frame_opens_only_at_its_own_place(wrong, greeting):
    caller, server = ends(caller=greeting)
    first, _second, third = (caller.seal(b"same")[0] for _ in range(3))
    own = [server.seal(b"same")[0] for _ in range(2)][1]
    assert server.unseal(first) == b"same"
    with pytest.raises(GarbledError):
        server.unseal(wrong(first, third, own))


@pytest.mark.parametrize("other", [{"key": bytes(32)}, {"caller": OTHER}, {"server": OTHER}])
def test_a_frame_of_another_key_or_connection_is_refused(other):
    for sender, receiver in zip(ends(**other), reversed(ends()), strict=True):
        with pytest.raises(GarbledError):
            receiver.unseal(sender.seal(b"hello")[0])


def test_a_change_to_any_byte_is_noticed():
    (frame,) = ends()[0].seal(b"hello")
    for at in range(len(frame)):
        with pytest.raises(GarbledError):
            ends()[1].unseal(frame[:at] + bytes([frame[at] ^ 1]) + frame[at + 1 :])


def test_a_message_past_the_limit_is_refused_before_its_end():
    caller, server = ends()
    with pytest.raises(GarbledError):
        list(map(server.unseal, caller.seal(bytes(LONGEST_MESSAGE + 2**18))[:-1]))


def test_frames_are_sealed_as_in_version_1():
    sample = json.loads((SAMPLES / "formats" / "live-sync-1.json").read_bytes())
    sides = ends(*(bytes.fromhex(sample[name]) for name in ("key", "caller", "server")))
    for number, (text, frame) in enumerate(sample["frames"]):
        assert sides[number % 2].seal(text.encode()) == [bytes.fromhex(frame)]
