"""`run --watch`: an app is reloaded whenever one of its files is saved."""

from contextlib import closing

from msgspec.structs import replace

from device.core.events import KeyDown, KeyUp, Typed
from device.hosts.desktop.apps import library
from device.hosts.desktop.apps.registry import DiskAppRegistry
from device.hosts.desktop.port_sets import scratch_ports
from device.hosts.desktop.storage.folder import DataFolder
from device.runtime.loop import Runtime
from tests.samples import write_app

CODE = """
import msgspec
from device import App, Field, Form

class Saved(msgspec.Struct):
    name: str = ""

class Main(App[Saved]):
    def form(self):
        keep = lambda name: setattr(self.saved, "name", name)
        return Form("Tiny", Field("Name", self.saved.name, keep))
"""


def test_a_watched_app_reloads_keeps_its_state_and_recovers_from_mistakes(tmp_path):
    folder, faults, ports = write_app(tmp_path / "app", CODE), [], scratch_ports()
    named = library.read_source(folder).bundles
    apps = DiskAppRegistry(DataFolder(tmp_path), ports.alerts.append, named, watched=folder)
    with closing(Runtime(replace(ports, apps=apps), faults.append)) as runtime:

        def save(name, text):
            """What the screen then shows."""
            (folder / name).write_text(text)
            runtime.poll()
            return " ".join(f"{node.label}={node.value}" for node in runtime.nodes())

        runtime.boot(entropy=0, app_id="tiny")
        runtime.post(Typed("Half"))
        assert "Known as=Half" in save("app.py", CODE.replace('"Name"', '"Known as"'))
        toml = (folder / "app.toml").read_text()
        assert "app.toml: this is not valid TOML" in save("app.toml", toml + "oops")
        save("app.toml", toml)
        runtime.post(KeyDown("enter"))
        runtime.post(KeyUp("enter"))
        assert "app.py, line 1: def broken(:" in save("app.py", "def broken(:\n" + CODE)
        assert "NameError" in save("app.py", CODE.replace("Field(", "Feld("))
        assert "Name=Half" in save("app.py", CODE)
    assert [fault.cause.split(":")[0] for fault in faults] == ["SyntaxError", "NameError"]
