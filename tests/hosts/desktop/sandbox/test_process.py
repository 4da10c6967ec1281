"""The outer wall, which must hold even if an app has taken over all of the guest's JavaScript."""

import json
import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from device.core.errors import PalmtopError
from device.hosts.desktop.sandbox.process import DenoGuest, start_confined
from device.hosts.pyodide.downloads import fetch_deno
from tests.desktop import TIMEOUT


@pytest.mark.usefixtures("pyodide")
def test_javascript_with_all_of_denos_globals_reaches_nothing(bait):
    deno, script = fetch_deno(print), Path(__file__).with_name("attempts.js")
    process = start_confined(deno, script, bait.secret, bait.secret.as_uri(), bait.new, bait.port)
    outcomes = json.loads(process.communicate(timeout=TIMEOUT)[0])
    done = [name for name, outcome in outcomes.items() if outcome == "done"]
    assert done == ["do nothing", "do nothing in a worker"]
    assert list(deno.parent.iterdir()) == [deno]


@pytest.mark.skipif(sys.platform == "win32", reason="The stand-in for Deno is a shell script")
@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (r"printf '\0\0\0\0\0\0\0\0'; exec sleep 99", "more than it was asked for"),
        (r"printf '\377\377\377\377'; exec sleep 99", "more than 64 MB"),
        (r"printf '\0\0\0\0'", "has ended"),
        (r"printf '\0\0\0\7cut'", "cannot start"),
        (r"printf 'no\033[2Jroom' >&2", r"cannot start.*no_\[2Jroom"),
    ],
)
def test_a_process_that_misbehaves_is_ended_and_never_heard(tmp_path, capfd, script, cause):
    (deno := tmp_path / "deno").write_text(f"#!/bin/sh\n{script}")
    deno.chmod(0o755)
    with closing(DenoGuest(SimpleNamespace(set_up=lambda: (deno, [])))) as guest:
        with pytest.raises(PalmtopError, match=cause):
            guest.receive(TIMEOUT), guest.receive(TIMEOUT)
        with pytest.raises(PalmtopError, match=cause):
            guest.receive(0)
    assert capfd.readouterr() == ("", "")
