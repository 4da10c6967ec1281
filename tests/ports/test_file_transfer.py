import pytest

from device.core.errors import PalmtopError
from device.core.events import FileRead
from device.hosts.desktop.file_transfer import FolderFileTransfer
from device.hosts.web.browser.small_ports import BrowserFileTransfer
from device.runtime.file_transfer import LARGEST_FILE
from device.runtime.memory.files import MemoryFileTransfer
from device.system.effects import GiveFile, ListFiles, ReadFile
from tests.hosts.web.fake_page import fake_page

TRANSFERS = {
    "memory": lambda folder: MemoryFileTransfer(),
    "browser": lambda folder: BrowserFileTransfer(fake_page()),
    "desktop": lambda folder: FolderFileTransfer(folder.files),
}


@pytest.fixture(params=TRANSFERS)
def files(request, folder):
    return TRANSFERS[request.param](folder)


def test_a_received_file_is_listed_by_its_ending_and_read_whole(files):
    assert files.receive("Zoë.NOTE", bytes(range(256))) == "Zoë.NOTE"
    files.receive("other.txt", b"")
    assert files.carry_out(ListFiles(".note")).names == ("Zoë.NOTE",)
    assert files.carry_out(ReadFile("Zoë.NOTE")) == FileRead("Zoë.NOTE", bytes(range(256)))


def test_nothing_is_overwritten_or_kept_twice(files):
    names = [files.receive("a.txt", data) for data in (b"one", b"one", b"two")]
    assert names == ["a.txt", "a.txt", "a-2.txt"]
    assert files.carry_out(ReadFile("a.txt")).data == b"one"


def test_a_given_file_gets_a_safe_name_which_the_user_is_told(files):
    assert "_.._up.txt" in str(files.carry_out(GiveFile("../../up.txt", b"text")))


def test_a_file_past_the_limit_is_refused_by_name(files):
    files.receive("fits", bytes(LARGEST_FILE))
    with pytest.raises(PalmtopError, match="big is larger than 50 MB"):
        files.carry_out(GiveFile("big", bytes(LARGEST_FILE + 1)))
    with pytest.raises(PalmtopError, match="big is larger than 50 MB"):
        files.receive("big", bytes(LARGEST_FILE + 1))
