"""The clipboard. `tests/hosts` tries the real ones, against other programs."""

from types import SimpleNamespace

import pytest

from device.hosts.desktop.window.clipboard import WindowClipboard
from device.hosts.web.browser.small_ports import BrowserClipboard
from device.runtime.memory.small_ports import MemoryClipboard


def in_memory():
    clipboard = MemoryClipboard()
    return clipboard, clipboard.paste


def in_a_window(clipboard=None):
    clipboard, texts = clipboard or WindowClipboard(), [""]
    window = SimpleNamespace(set_clipboard_text=texts.append, get_clipboard_text=lambda: texts[-1])
    clipboard.attach(window)
    return clipboard, clipboard.paste


def in_a_browser():
    texts = [""]
    clipboard = BrowserClipboard(SimpleNamespace(write_clipboard=texts.append))

    def paste():
        assert clipboard.paste() is None
        assert (clipboard.take_request(), clipboard.take_request()) == (True, False)
        return texts[-1]

    return clipboard, paste


@pytest.mark.parametrize("make", [in_memory, in_a_window, in_a_browser])
def test_the_last_copy_is_pasted_whole_as_often_as_asked(make):
    clipboard, paste = make()
    assert paste() == ""
    clipboard.copy("first")
    clipboard.copy("Crème\n🙂\n")
    assert [paste(), paste()] == ["Crème\n🙂\n"] * 2


def test_a_copy_from_before_the_window_opened_is_kept():
    clipboard = WindowClipboard()
    clipboard.copy("early")
    assert clipboard.paste() == "early"
    assert in_a_window(clipboard)[1]() == "early"
