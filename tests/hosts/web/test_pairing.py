"""A paired page: its Python on a stand-in for the scripts, and once in a browser."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager

import pytest

from device.core.events import Launch
from device.hosts.desktop.sync.pairing import KeyBox
from device.sync.channel import Channel, CloseCode
from device.sync.conversation import Conversation
from device.sync.replica import Replica
from device.system.records.record import Address, Record
from device.testing import Driver
from tests.desktop import ROOT, wait_for
from tests.hosts.web.test_controller import Tab
from tests.sync.devices import NOW
from tools.browser import INSECURE_HOST

BOX, MEMO = KeyBox(bytes(32)), ROOT / "apps" / "memo"


class PairedTab(Tab):
    """The test plays its server, which holds one memo."""

    def __init__(self, **options):
        super().__init__(MEMO, app="memo", **options)
        self.runtime, page = self._controller._runtime, self.page
        page.seal.side_effect = BOX.seal
        page.unseal.side_effect = BOX.unseal
        page.is_hidden.return_value, page.last_sync.return_value = False, ""
        page.show_synced.side_effect = lambda when: setattr(page.last_sync, "return_value", when)
        self.desk = Replica({}, {"memo": ["memos"]}, lambda: "desk")
        self.desk.write({Address("memo", "memos/1"): Record(1, b'{"place":1,"item":"Milk"}')})

    def serve(self, cut_after=None):
        """Returns whether the sync ended before the cut."""
        sent, talk = [], Conversation(self.desk, is_caller=False)
        self.page.send_sync.side_effect = sent.append
        self.send("sync_frame", greeting := os.urandom(16))
        channel, count = Channel(BOX, greeting, sent.pop(0), is_caller=False), 0
        while sent:
            reply = talk.answer(channel.unseal(sent.pop(0)))
            if talk.is_over:
                self.desk.merge(talk.received, NOW)
            if (count := count + 1) == cut_after:
                self.send("sync_closed", 1006)
                return False
            self.send("sync_frame", *channel.seal(reply))
        return True

    def wait(self, seconds):
        """Returns whether the page has called meanwhile."""
        self.page.open_sync.reset_mock()
        self.page.seconds.return_value += seconds
        self.send("timer_ended")
        return self.page.open_sync.called

    def tap(self, label):
        node = next(n for n in self.runtime.nodes() if n.label == label and n.role != "title")
        self.send("tap", *node.rect.center, "upright")

    def type(self, text):
        self.send("pasted", text)
        self.send("rows_written", 0)

    @property
    def desk_text(self):
        return self.desk.records[Address("memo", "memos/1")].data

    @property
    def notes(self):
        return [note for (note,), _ in self.page.show_sync_failure.call_args_list if note]


@pytest.fixture
def tab():
    tab = PairedTab()
    tab.send("sync_now")
    tab.serve()
    tab.tap("Milk")
    return tab


def test_a_page_syncs_soon_after_a_change_on_either_side_and_rests_otherwise(tab):
    tab.send("rows_written", 0)
    assert not tab.wait(100)
    tab.type("a")
    assert not tab.wait(0.9)
    assert tab.wait(0.2)
    tab.type("b")  # While it calls.
    tab.serve()
    assert b"ab" in tab.desk_text
    tab.send("sync_closed", CloseCode.CHANGED)
    assert tab.page.open_sync.call_count == 2
    tab.serve()
    calls = [tab.type("c") or tab.wait(0.5) for _ in range(21)]
    assert calls.index(True) == 19  # Steady typing puts it off for ten seconds at the most.
    tab.serve()
    tab.page.is_hidden.return_value = True
    tab.page.open_sync.reset_mock()
    tab.type("d")
    assert tab.page.open_sync.called
    assert "Sync" not in tab.text
    assert not tab.page.play.call_args_list[1:]  # The one sound is the tap's click.


@pytest.mark.parametrize("cut", [1, 2])
def test_a_cut_is_made_good_without_a_word(tab, cut):
    tab.type("a")
    tab.wait(1)
    assert not tab.serve(cut_after=cut)
    assert tab.wait(2)
    assert tab.serve()
    assert tab.desk_text.count(b"aMilk") + tab.desk_text.count(b"Milka") == 1
    assert not tab.page.show_sync_failure.called


def test_a_failure_is_told_once_off_the_display_and_tries_slow_down(tab):
    shown, waits = tab.text, []
    tab.send("sync_closed", 1006)
    for _ in range(8):
        waits.append(next(n for n in range(1, 99) if tab.wait(1)))
        tab.send("sync_closed", 1006)
    assert waits == [1, 2, 4, 8, 16, 32, 60, 60]
    assert tab.wait(60)
    tab.wait(10)  # No greeting comes.
    assert tab.wait(60)
    tab.send("sync_closed", CloseCode.WRONG_KEY)
    assert [note.split(".")[1] for note in tab.notes] == [
        " The computer does not answer",
        " The computer has another key",
    ]
    assert tab.text == shown
    tab.send("unpaired")
    tab.type("a")
    assert not tab.wait(100)


@pytest.mark.parametrize("language", ["en", "de"])
def test_the_button_shows_each_outcome_with_its_tune(language):
    tab, texts = PairedTab(languages=language), []

    def press(then):
        tab.send("sync_pressed", True, True)
        tab.send("sync_pressed", True, True)  # A double tap opens one dialog.
        assert tab.runtime.layout_problems() == []
        then()
        assert tab.runtime.layout_problems() == []
        texts.append(tab.text)
        tab.tap("OK")
        assert "OK" not in tab.text

    press(tab.serve)
    for code in 1006, *CloseCode:
        press(lambda code=code: tab.send("sync_closed", code))
    press(lambda: [tab.send("sync_frame", bytes(size)) for size in (16, 40)])
    assert len(set(texts)) == len(texts) - 1  # The last is as if the server had refused a frame.
    assert all(("Last sync" if language == "en" else "Zuletzt") in text for text in texts)
    assert (
        len({samples for (samples, _rate), _ in tab.page.play.call_args_list}) == 4
    )  # And a click.
    assert tab.notes == []

    tab.send("sync_pressed", True, True)
    tab.page.close_sync.reset_mock()
    tab.tap("Cancel")
    assert tab.page.close_sync.called
    tab.send("sync_pressed", True, True)
    tab.runtime.post(Launch("prefs"))
    tab.serve()
    tab.tap("OK")


@pytest.mark.parametrize(("is_served", "call"), [(True, "ask_for_link"), (False, "download")])
def test_the_button_of_an_unpaired_page_offers_what_that_page_can_do(is_served, call):
    tab = PairedTab()
    tab.send("sync_pressed", False, is_served)
    assert tab.runtime.layout_problems() == []
    tab.tap("Yes")
    assert getattr(tab.page, call).called
    assert not tab.page.open_sync.called


@contextmanager
def serving_with_sync(data):
    """Gives the pairing link. The server must say nothing more."""
    command = [sys.executable, "-m", "device", "serve", "--sync", "--loopback", "--port", "0"]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with subprocess.Popen([*command, "--data", data], cwd=ROOT, **options) as process:
        try:
            printed = ""
            while "Ctrl-C" not in printed:
                line = process.stdout.readline()
                assert line, printed
                printed += line
            yield re.search(r"http://\S+#\w+", printed)[0].replace("127.0.0.1", INSECURE_HOST)
        finally:
            process.kill()
        assert process.stdout.read() == ""


@pytest.mark.usefixtures("pyodide")
def test_a_phone_pairs_over_plain_http_and_an_open_memo_follows_both_ways(new_tab, tmp_path):
    with Driver(MEMO, data=tmp_path) as desk, serving_with_sync(tmp_path) as link:
        desk.launch("memo")
        desk.tap("New")
        desk.type("Shopping\nmilk")
        (address, key), phone, crossed = link.split("#"), new_tab(), []
        page = phone.page
        page.on("request", lambda request: crossed.append(request.url.partition("#")[0]))
        page.on("websocket", lambda socket: crossed.append(socket.url))
        phone.open(f"{address}?app=memo#{key}")
        assert page.url == f"{address}?app=memo"
        phone.element("Shopping").wait_for()
        assert re.fullmatch(r"\d\d:\d\d", page.inner_text("#sync"))

        phone.tap("Shopping")
        desk.type(" eggs")
        wait_for(lambda: "eggs" in phone.value("Text"))
        phone.tap((100, 100))
        page.keyboard.type(" tea")
        wait_for(lambda: desk.wait(0.3) or desk.node("Text").value == "Shopping\nmilk eggs tea")

        page.evaluate(f"location.hash = '{key[::-1]}'")  # A false link unpairs nothing.
        page.wait_for_selector("#sync[data-failed]")
        assert "another key" in page.inner_text("#note")
        phone.reload()
        phone.tap("#sync")
        phone.element("OK").wait_for()
        assert ("label", "The sync is complete.") in [node[:2] for node in phone.nodes()]
        phone.tap("OK")

        page.click("#about")
        assert "@noble/ciphers" in page.inner_text("#licences")
        page.click("#unpair")
        assert key not in page.evaluate("JSON.stringify(localStorage)")
        page.on("dialog", lambda prompt: prompt.accept(f" {link} "))
        phone.tap("#sync")
        phone.tap("Yes")
        wait_for(
            lambda: "now paired" in page.inner_text("#note") and ":" in page.inner_text("#sync")
        )
        assert key not in "".join(crossed)
