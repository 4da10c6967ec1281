"""Each port's contract is one file here, and runs against every implementation of that port."""

import pytest

from device.hosts.desktop.storage.folder import DataFolder


@pytest.fixture
def folder(tmp_path):
    return DataFolder(tmp_path / "data")
