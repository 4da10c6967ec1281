"""The recorder. Only the desktop has one."""

from contextlib import closing
from unittest.mock import Mock

import pytest
from msgspec.structs import replace

from device.core.errors import PalmtopError
from device.core.events import KeyDown
from device.hosts.desktop.port_sets import scratch_ports
from device.hosts.desktop.recording_files import FileRecorder
from device.runtime.loop import Runtime
from device.runtime.ports import Recorder
from device.runtime.recording.format import HEADER


def test_a_recorder_keeps_each_write_at_once_and_in_order(tmp_path):
    (path := tmp_path / "a.rec").write_bytes(b"an older and much longer recording" * 9)
    with closing(FileRecorder(path)) as recorder:
        recorder.write(b"1\n")
        assert path.read_bytes().startswith(b"an older")
        recorder.start()
        recorder.write(b"2\n3\n")
        assert path.read_bytes() == HEADER + b"1\n2\n3\n"
    recorder.close()
    assert path.read_bytes() == HEADER + b"1\n2\n3\n"


def test_a_recorder_with_no_room_says_so(tmp_path):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    with closing(FileRecorder(tmp_path / "a.rec")) as recorder:
        recorder.start()
        resource.setrlimit(resource.RLIMIT_FSIZE, (2**20, limits[1]))
        try:
            with pytest.raises(PalmtopError, match=r"a\.rec cannot be written"):
                recorder.write(b"1\n" * 2**20)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_a_recorder_that_fails_is_closed_and_gets_no_more_and_the_user_is_told():
    recorder = Mock(Recorder)
    with closing(Runtime(replace(scratch_ports(), recorder=recorder), print)) as runtime:
        runtime.boot(entropy=0)
        recorder.reset_mock()
        recorder.write.side_effect = PalmtopError("No room.")
        runtime.post(KeyDown("up"))
        runtime.advance(1)
        assert "Recording Stopped" in [node.label for node in runtime.nodes()]
    assert [name for name, *_arguments in recorder.method_calls] == ["write", "close"]
