import os
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest
from click.testing import CliRunner

from device.cli import palmtop
from device.system.machine import Machine
from tests.desktop import ROOT, TIMEOUT

# Python loads this at its start. It presses Ctrl-C at the moment that one module is imported.
SITE = """
import signal, sys
def press(event, details):
    if event == "import" and details[0] == {module!r}:
        signal.raise_signal(signal.SIGINT)
sys.addaudithook(press)
"""


def interrupted(folder, module, *arguments):
    (folder / "sitecustomize.py").write_text(SITE.format(module=module))
    env = os.environ | {"PYTHONPATH": os.pathsep.join([str(folder), str(ROOT)])}
    command = [sys.executable, *arguments]
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=TIMEOUT)


@pytest.mark.parametrize("module", ["numpy", "click", "device.hosts.desktop.window"])
@pytest.mark.parametrize("as_script", [False, True])
def test_ctrl_c_during_start_up_prints_no_traceback(tmp_path, module, as_script):
    script = Path(tmp_path, "palmtop")
    script.write_text("from device.cli import main; main()")
    result = interrupted(tmp_path, module, *([script] if as_script else ["-m", "device"]), "run")
    assert result.returncode != 0
    assert result.stderr.strip() in ("", "Aborted!")


def test_ctrl_c_before_the_first_app_has_started_prints_no_traceback(monkeypatch):
    monkeypatch.setattr(Machine, "boot", Mock(side_effect=KeyboardInterrupt))
    result = CliRunner().invoke(palmtop, ["run"])
    assert (result.exit_code, result.output.strip()) == (1, "Aborted!")


def test_other_programs_that_import_the_package_keep_their_ctrl_c(tmp_path):
    assert "KeyboardInterrupt" in interrupted(tmp_path, "numpy", "-c", "import device").stderr
