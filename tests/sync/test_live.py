"""`palmtop sync URL` and the server of `palmtop serve --sync`, on loopback."""

import asyncio
import os
import shutil
import socket
import stat
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, asynccontextmanager
from itertools import accumulate

import aiohttp
import pytest

from device.core.errors import PalmtopError
from device.hosts.desktop.storage.backup import stored_records
from device.hosts.desktop.storage.folder import DataFolder
from device.hosts.desktop.sync.button import SyncButton
from device.hosts.desktop.sync.data_folder import open_replica
from device.hosts.desktop.sync.pairing import KeyBox, PairedFolder, link_to
from device.hosts.web.server.limits import Limits
from device.sync import conversation
from device.sync.call import Call
from device.sync.channel import LONGEST_FRAME, TARGET, CloseCode
from device.sync.replica import Replica
from device.system.records import trash
from device.system.records.record import Address, Record
from tests.desktop import wait_for
from tests.devices import shown_text
from tests.relays import running_relay
from tests.sync.devices import compact
from tests.sync.home import Home
from tools.wiretap import Wiretap

MEMOS = {"memo": ("memos",)}


def in_thread(call, *arguments, **options):
    """Playwright leaves its event loop running in the main thread."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(call, *arguments, **options).result()


class Server(Home):
    """It serves the device `desk`."""

    def __init__(self, root, stack):
        super().__init__(root)
        self._stack, self.warnings = stack, []
        self.folder = PairedFolder(DataFolder(root / "desk"), MEMOS, self.warnings.append)
        self.key = self.folder.key()

    def start(self, **limits):
        limits = Limits(**{"syncs_per_second": 1000, "news_seconds": 0.01} | limits)
        self.relay = self._stack.enter_context(running_relay(folder=self.folder, limits=limits))
        self.link = link_to(self.relay.url, self.key)

    def run(self, *arguments, **options):
        return in_thread(super().run, *arguments, **options)

    def put(self, name, **memos):
        with open_replica(DataFolder(self.root / name), MEMOS, print) as replica:
            entries = {key: compact({"place": 1, "item": text}) for key, text in memos.items()}
            replica.write({Address("memo", f"memos/{k}"): Record(1, v) for k, v in entries.items()})

    def records(self, name):
        return stored_records(DataFolder(self.root / name), print)

    def keys(self, name):
        kept = trash.without_discarded(self.records(name))
        return sorted(at.key[6:] for at in kept if at.key.startswith("memos/"))

    @asynccontextmanager
    async def connection(self, target=TARGET):
        async with (
            aiohttp.ClientSession() as session,
            session.ws_connect(self.relay.url + target) as websocket,
        ):
            yield websocket

    async def converse(self, websocket):
        call = Call(Replica({}, MEMOS, lambda: "run"), KeyBox(self.key), os.urandom(16))
        while not call.conversation.is_over:
            for frame in call.answer(await websocket.receive_bytes(timeout=30)):
                await websocket.send_bytes(frame)


@pytest.fixture
def home(tmp_path):
    with ExitStack() as stack:
        server = Server(tmp_path, stack)
        server.put("desk", a="Secret of the desk")
        server.put("laptop", b="Secret of the laptop")
        server.start()
        yield server


async def close_code(websocket):
    while (await websocket.receive(30)).type is aiohttp.WSMsgType.BINARY:
        pass
    return websocket.close_code


def test_two_computers_merge_and_the_command_repeats_it(home):
    assert "no sync to repeat" in home.run("laptop", "sync", status=2)
    said = home.run("laptop", "sync", f" {home.link.upper()}\n".replace("HTTP", "http"))
    assert "Memo: 1 added" in said
    assert "Memo: 1 new or changed" in said
    assert home.keys("desk") == home.keys("laptop") == ["a", "b"]
    home.put("desk", c="More")
    assert "Nothing went" in home.run("laptop", "sync")
    assert home.keys("laptop") == ["a", "b", "c"]
    assert home.warnings == []


def test_a_cut_at_any_point_leaves_both_whole_and_the_next_sync_finishes(home, monkeypatch):
    """The laptop's share takes two pieces of several frames."""
    monkeypatch.setattr(conversation, "PIECE_BYTES", LONGEST_FRAME)
    home.put("laptop", long=os.urandom(LONGEST_FRAME).hex())
    for name in "desk", "laptop":
        shutil.copytree(home.root / name, home.root / f"{name} before")
    with Wiretap(home.relay.port) as whole:
        home.run("laptop", "sync", link_to(whole.url, home.key))
    ends = [*accumulate(len(data) for _sender, data in whole.crossed)]
    turns = [
        n
        for n, one, two in zip(ends, whole.crossed, whole.crossed[1:], strict=False)
        if one[0] != two[0]
    ]
    states, both = set(), ["a", "b", "long"]
    for limit in sorted({*turns, *(end - 5 for end in turns), ends[-1] // 2}):
        for name in "desk", "laptop":
            shutil.copy(home.root / f"{name} before" / "device.db", home.root / name)
        with Wiretap(home.relay.port, limit) as tap:
            said = home.run("laptop", "sync", link_to(tap.url, home.key), status=None)
        laptop = home.keys("laptop")
        assert laptop == (["b", "long"] if "did not finish" in said else both), said
        states.add((*home.keys("desk"), "|", *laptop))
        home.run("laptop", "sync", home.link)
        assert home.keys("desk") == home.keys("laptop") == both
    assert states == {("a", "|", "b", "long"), (*both, "|", "b", "long"), (*both, "|", *both)}


def test_a_recorded_sync_shows_nothing_and_does_nothing_when_it_is_played_again(home):
    before = shutil.copy(home.root / "desk" / "device.db", home.root / "before.db")
    with Wiretap(home.relay.port) as tap:
        home.run("laptop", "sync", link_to(tap.url, home.key))
    crossed = b"".join(data for _sender, data in tap.crossed)
    assert not any(s in crossed for s in (b"memo", b"Palmtop sync", home.key.hex().encode()))
    shutil.copy(before, home.root / "desk" / "device.db")
    request, *frames = (data for is_from_client, data in tap.crossed if is_from_client)
    with socket.create_connection(("127.0.0.1", home.relay.port), 30) as again:
        again.sendall(request)
        answer = again.recv(4096)
        again.sendall(b"".join(frames))
        while more := again.recv(4096):
            answer += more
    assert answer.endswith(CloseCode.WRONG_KEY.to_bytes(2))
    assert home.keys("desk") == ["a"]


def test_a_visitor_reaches_no_data_and_cannot_crowd_the_owner_out(home, monkeypatch):
    home.start(visitors_per_address=2, paired_at_once=1)

    async def visit():
        with monkeypatch.context() as patch:
            patch.setattr(home.folder, "open_replica", None)
            for frames in [b"short"], [bytes(16), bytes(40)], [bytes(16), bytes(LONGEST_FRAME + 2)]:
                async with home.connection() as websocket:
                    assert len(await websocket.receive_bytes()) == 16
                    for frame in frames:
                        await websocket.send_bytes(frame)
                    assert await close_code(websocket) in (CloseCode.WRONG_KEY, 1009)
            async with home.connection("sync?version=2") as websocket:
                assert await close_code(websocket) == CloseCode.OTHER_VERSION
        async with home.connection() as oldest, home.connection(), home.connection() as owner:
            await home.converse(owner)
            assert await close_code(oldest) == 1006
            said = await asyncio.to_thread(home.run, "laptop", "sync", home.link, status=1)
            assert "too many devices" in said

    in_thread(asyncio.run, visit())


def test_a_waiting_page_is_told_of_news_and_of_nothing_else(home, monkeypatch):
    looks, fingerprint = [], home.folder.fingerprint
    monkeypatch.setattr(
        home.folder, "fingerprint", lambda: looks.append(fingerprint()) or looks[-1]
    )

    async def wait():
        async with home.connection() as websocket:
            await home.converse(websocket)
            with open_replica(DataFolder(home.root / "desk"), MEMOS, print) as replica:
                replica.write({Address("tetris", "game"): Record(1, b"1")})
            looks.clear()
            await asyncio.to_thread(wait_for, lambda: len(looks) > 6)
            assert len({str(look) for look in looks[-3:]}) == 1  # Looking changes nothing.
            home.put("desk", c="News")
            assert await close_code(websocket) == CloseCode.CHANGED

    in_thread(asyncio.run, wait())


def test_an_open_memo_follows_and_its_drafts_do_not_fill_the_trash(home):
    with home.open("desk") as pda:
        pda.tap("Secret of the desk")
        home.run("laptop", "sync", home.link)
        for text in "Other", "Other words", "Other good words", "Other good words.":
            home.put("laptop", a=text)
            home.run("laptop", "sync")
            pda.wait(0.5)
            assert pda.node("Text").value == text
        pda.tap("Done")
        pda.menu("Trash")
        assert [n.label for n in pda.nodes("item")] == ["Other", "Secret of the desk"]


def test_the_key_is_private_lasts_and_can_be_replaced(home):
    assert home.folder.key() == home.key
    home.run("laptop", "sync", home.link)
    for name, file in ("desk", "key"), ("laptop", "last"):
        mode = stat.S_IMODE((home.root / name / "sync" / file).stat().st_mode)
        assert mode == 0o600 or sys.platform == "win32"
        home.run(name, "export", "--with-data", "-o", backup := home.root / f"{name}.rom")
        home.run(f"new {name}", "install", "--with-data", backup)
        restored = [path for path in (home.root / f"new {name}").rglob("*") if path.is_file()]
        assert not any(home.key.hex().encode() in path.read_bytes() for path in restored)
    new = home.folder.key(new=True)
    said = home.run("laptop", "sync", status=1)
    assert "has another key" in said
    assert home.key.hex() not in said
    home.run("laptop", "sync", link_to(home.relay.url, new))
    (home.root / "desk" / "sync" / "key").write_text("")
    assert "has another key" in home.run("laptop", "sync", status=1)
    with pytest.raises(PalmtopError, match="is damaged"):
        home.folder.key()


def test_each_failure_names_its_cause(home, monkeypatch):
    def fails(link):
        return home.run("laptop", "sync", link, status=1)

    assert "lacks its key" in fails(home.relay.url)
    assert home.link[-20:-1] not in fails(home.link[:-1])
    assert "HTTP 404" in fails(home.link.replace("/#", "/elsewhere/#"))
    with running_relay() as plain:
        assert "with --sync" in fails(link_to(plain.url, home.key))
    assert "does not answer" in fails(link_to(plain.url, home.key))
    assert "goes with --sync" in home.run("desk", "serve", "--new-key", status=2)

    def full(_replica, _parcel, _now):
        raise PalmtopError("The disk is full.")

    monkeypatch.setattr(Replica, "merge", full)
    assert "terminal says why" in fails(home.link) and fails(home.link)  # noqa: PT018
    assert home.warnings == ["The disk is full."]
    assert (home.keys("desk"), home.keys("laptop")) == (["a"], ["b"])


def test_the_windows_button_repeats_the_last_sync(home):
    def press():
        button.press()
        assert "Syncing..." in shown_text(pda)
        assert pda.layout_problems() == []
        wait_for(lambda: button.poll() or "Syncing..." not in shown_text(pda))
        assert pda.layout_problems() == []
        said = shown_text(pda)
        pda.tap("OK")
        return said

    with home.open("laptop") as pda:
        button = SyncButton(pda._runtime, DataFolder(home.root / "laptop"))
        button.press()
        assert "run palmtop sync once" in shown_text(pda)
        pda.tap("OK")
        home.run("laptop", "sync", home.link)
        button.press()
        pda.tap("Cancel")
        home.put("desk", c="More")
        assert "complete" in press()
        assert "More" in [node.label for node in pda.nodes("item")]
        home.relay.stop()
        assert "does not answer" in press()
