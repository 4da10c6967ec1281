"""The clock, the speaker, the watchdog and the fault log."""

import _thread
import os
import struct
import threading
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from unittest.mock import Mock

import numpy as np
import pytest
from msgspec.structs import astuple, replace

from device import Tone, Volume
from device.hosts.desktop import watchdog as desktop_watchdog
from device.hosts.desktop.apps.reading import read_folder
from device.hosts.desktop.clock import SystemClock
from device.hosts.desktop.fault_log import FolderFaultLog
from device.hosts.desktop.port_sets import scratch_ports
from device.hosts.desktop.sound import speaker as desktop_speaker
from device.hosts.web.browser.small_ports import BrowserClock, BrowserFaultLog
from device.hosts.web.browser.watchdog import InterruptWatchdog
from device.runtime.loop import Runtime
from device.runtime.memory.small_ports import (
    FIRST_START,
    ManualClock,
    MemoryFaultLog,
    MemorySpeaker,
)
from device.runtime.synthesis import SAMPLE_RATE, synthesize
from device.runtime.watchdog import CHECKS
from device.system.faults import fault_of
from tests.desktop import wait_for
from tests.hosts.web.fake_page import fake_page
from tests.samples import BLANK, write_app


def manual_clock():
    clock = ManualClock()
    return clock, FIRST_START, lambda: setattr(clock, "elapsed", 0.05)


def system_clock():
    return SystemClock(), datetime.now(), lambda: time.sleep(0.05)


def browser_clock():
    page = fake_page()

    def pass_time():
        page.seconds.return_value += 0.05
        page.local_seconds.return_value += 0.05

    return BrowserClock(page), datetime(2001, 9, 9, 1, 46, 40), pass_time


@pytest.mark.parametrize("make", [manual_clock, system_clock, browser_clock])
def test_a_clock_gives_the_local_time_and_counts_in_seconds(make):
    clock, local_time, pass_time = make()
    now, count = clock.now(), clock.seconds()
    assert timedelta() <= now - local_time < timedelta(minutes=1)
    pass_time()
    assert 0.03 < clock.seconds() - count < 30
    assert 0.03 < (clock.now() - now).total_seconds() < 30


def zone_file(hours):
    """A TZif file of one offset, with no transitions."""
    return struct.pack(">4s16x6llBB4s", b"TZif", 0, 0, 0, 0, 1, 4, hours * 3600, 0, 0, b"ABC")


@pytest.mark.skipif(os.name == "nt", reason="Windows takes its zone from the registry")
@pytest.mark.parametrize("by_file", [False, True])
def test_the_systems_clock_follows_a_new_time_zone(tmp_path, monkeypatch, by_file):
    clock = SystemClock()
    with monkeypatch.context() as patch:
        for hours in 9, -5:
            (tmp_path / "localtime").write_bytes(zone_file(hours))
            patch.setenv("TZ", f":{tmp_path}/localtime" if by_file else f"ABC{-hours}")
            ahead = clock.now() - datetime.now(UTC).replace(tzinfo=None)
            assert round(ahead / timedelta(hours=1)) == hours
    time.tzset()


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
        return np.concatenate(list(output().start.call_args.args[0]))

    return speaker, sounding


@pytest.mark.parametrize("make", [memory_speaker, thread_speaker])
def test_a_speaker_sounds_the_last_tones_at_their_pitch_length_and_volume(make, monkeypatch):
    def loudness(volume):
        speaker, sounding = make(monkeypatch)
        speaker.play([Tone(200, 500)], Volume.MEDIUM)
        speaker.play([Tone(440, 100)], volume)
        samples = sounding().astype(float)
        assert len(samples) / SAMPLE_RATE == pytest.approx(0.1, abs=0.01)
        strongest = np.abs(np.fft.rfft(samples)).argmax()
        assert strongest * SAMPLE_RATE / len(samples) == pytest.approx(440, abs=10)
        return samples.std()

    assert loudness(Volume.HIGH) > 2 * loudness(Volume.LOW)


def thread_watchdog(monkeypatch):
    monkeypatch.setattr(desktop_watchdog, "TIMEOUT_SECONDS", 1)
    return desktop_watchdog.ThreadWatchdog()


def interrupt_watchdog(_monkeypatch):
    """The interrupts that the page would send come from a thread."""
    watchdog, closed = InterruptWatchdog(fake_page()), threading.Event()

    def interrupt():
        while not closed.wait(1 / CHECKS):
            _thread.interrupt_main()

    def watch(device):
        watchdog.watch(device)
        if not thread.is_alive():
            thread.start()

    def close():
        closed.set()
        thread.join()
        watchdog.close()

    thread = threading.Thread(target=interrupt)
    return Mock(watch=watch, close=close)


@pytest.mark.parametrize("make", [thread_watchdog, interrupt_watchdog])
def test_a_watchdog_stops_only_a_stuck_app_and_follows_a_restart(make, monkeypatch, tmp_path):
    code = BLANK + "    def wake_in(self): return 1\n    def advance(self, ticks):\n"
    code += "        import time\n        for _ in range(1000): time.sleep(0.01)\n"
    ports = scratch_ports([read_folder(write_app(tmp_path, code))])
    faults = []
    with closing(Runtime(replace(ports, watchdog=make(monkeypatch)), faults.append)) as runtime:
        runtime.boot(entropy=0, app_id="tiny")
        runtime.power_cycle()
        time.sleep(1.3)  # Longer than an app may take, but no app's code is running.
        assert faults == []
        runtime.advance(1)
    assert [fault.cause.partition(":")[0] for fault in faults] == ["AppStuckError"]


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
        log.add(fault_of("tiny", ValueError("%s \udc80")), datetime(2000, 1, 1), recording)
    assert last_recording() == b"second"
