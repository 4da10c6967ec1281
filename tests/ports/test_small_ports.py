"""The clock, the speaker, the watchdog and the fault log."""

from contextlib import closing
from dataclasses import replace
from datetime import datetime
from unittest.mock import Mock

import numpy as np
import pytest
from msgspec.structs import astuple

from device import Tone, Volume
from device.core.events import KeyDown
from device.hosts.desktop.apps.reading import read_folder
from device.hosts.desktop.clock import SystemClock
from device.hosts.desktop.fault_log import FolderFaultLog
from device.hosts.desktop.port_sets import scratch_ports
from device.hosts.desktop.sound import speaker as desktop_speaker
from device.hosts.desktop.watchdog import ThreadWatchdog
from device.hosts.web.browser.small_ports import BrowserClock, BrowserFaultLog
from device.hosts.web.browser.watchdog import InterruptWatchdog
from device.runtime.loop import Runtime
from device.runtime.memory.small_ports import ManualClock, MemoryFaultLog, MemorySpeaker, NoWatchdog
from device.runtime.synthesis import synthesize
from device.system.effects import Fault
from tests.desktop import wait_for
from tests.hosts.web.fake_page import fake_page
from tests.samples import GALLERY


@pytest.mark.parametrize(
    "clock", [ManualClock(), SystemClock(), BrowserClock(fake_page())], ids=type
)
def test_a_clock_gives_local_time_with_no_zone_and_never_counts_backwards(clock):
    assert clock.now().tzinfo is None
    counts = [clock.seconds() for _reading in range(100)]
    assert counts == sorted(counts)


def memory_speaker(_monkeypatch):
    speaker = MemorySpeaker()
    return speaker, lambda: synthesize(*astuple(speaker.take()[-1]))


def thread_speaker(monkeypatch):
    monkeypatch.setattr(desktop_speaker, "open_output", output := Mock())
    speaker = desktop_speaker.ThreadSpeaker(print)

    def sounding():
        speaker.flush()
        wait_for(lambda: output().start.called, "the sound")
        speaker.close()
        return output().start.call_args.args[0]

    return speaker, sounding


@pytest.mark.parametrize("make", [memory_speaker, thread_speaker])
def test_a_speaker_sounds_the_last_tones_at_their_volume(make, monkeypatch):
    speaker, sounding = make(monkeypatch)
    speaker.play([Tone(200, 500)], Volume.HIGH)
    speaker.play([Tone(440, 20)], Volume.LOW)
    assert np.array_equal(sounding(), synthesize([Tone(440, 20)], Volume.LOW))


@pytest.mark.parametrize(
    "make", [NoWatchdog, ThreadWatchdog, lambda: InterruptWatchdog(fake_page())]
)
def test_a_watchdog_leaves_a_sound_app_alone_across_a_restart(make):
    faults, ports = [], replace(scratch_ports([read_folder(GALLERY)]), watchdog=make())
    with closing(Runtime(ports, faults.append)) as runtime:
        runtime.boot(entropy=0, app_id="gallery")
        runtime.power_cycle()
        runtime.post(KeyDown("f2"))
        runtime.advance(60)
        assert (faults, runtime.machine.session.app.saved.ticks) == ([], 60)


def memory_log(_folder):
    log = MemoryFaultLog()
    return log, lambda: log.recording


def folder_log(folder):
    return FolderFaultLog(folder), (folder.root / "crash-2.rec").read_bytes


def browser_log(_folder):
    page = fake_page()
    return BrowserFaultLog(page), lambda: page.offer_recording.call_args.args[1]


@pytest.mark.parametrize("make", [memory_log, folder_log, browser_log])
def test_a_fault_log_keeps_the_last_recording_whatever_the_error_says(make, folder):
    log, last_recording = make(folder)
    for recording in b"first", b"second":
        log.add(Fault("tiny", ValueError("%s \udc80")), datetime(2000, 1, 1), recording)
    assert last_recording() == b"second"
