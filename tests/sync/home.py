"""One person's data folders, and the steps that tests take on them."""

import shutil
from datetime import datetime

from click.testing import CliRunner

from device.cli import palmtop as group
from tests.devices import InspectableDriver
from tests.samples import SAMPLES, write_app
from tests.tours import ROOT

TODO = "palmtop_todo"
FOLDERS = {"memo": "memo", TODO: "todo", "grouper": "grouper", "tetris": "tetris"}
MORNING, NOON = datetime(2001, 1, 6, 8), datetime(2001, 1, 6, 12)  # The command dates the Trash.


class Home:
    """Each device is a data folder with a name. All have the same seed."""

    def __init__(self, root):
        self.root, self.cloud = root, root / "cloud"
        self.cloud.mkdir()

    def run(self, name, *arguments, status=0):
        words = [*map(str, arguments), "--data", str(self.root / name)]
        result = CliRunner().invoke(group, words, catch_exceptions=False)
        assert status in (None, result.exit_code), result.output
        return result.output

    def sync(self, names):
        return [self.run(name, "sync", self.cloud) for name in names][-1]

    def open(self, name, app="memo", *, also=(), now=MORNING, **options):
        apps = (ROOT / "apps" / FOLDERS[one] for one in (app, *also))
        pda = InspectableDriver(*apps, data=self.root / name, now=now, **options)
        pda.launch(app)
        return pda

    def listed(self, name, app="memo"):
        with self.open(name, app) as pda:
            return listed(pda)

    def filled(self, name, sample):
        (self.root / name).mkdir()
        shutil.copy(SAMPLES / "formats" / sample, self.root / name / "device.db")


def listed(pda):
    return [node.label for node in pda.nodes("item")]


def delete(pda, title):
    pda.tap(title)
    pda.menu("Delete")
    pda.tap("Yes")


def categories(home, name, without=(), new=None):
    with home.open(name, TODO) as pda:
        pda.menu("Edit Categories")
        for category in without:
            for label in category, "Delete", "Yes":
                pda.tap(label)
        if new:
            pda.tap("New")
            pda.type(new)
            pda.tap("OK")
        names = listed(pda)
        pda.tap("Done")
        return names


def append(pda, title, text):
    pda.tap(title)
    pda.press("end")
    pda.type(text)
    pda.tap("Done")


NOTES = """
import msgspec
from device import *

class Saved(msgspec.Struct):
    notes: Collection[str] = msgspec.field(default_factory=Collection)

class Main(App[Saved]):
    def form(self):
        notes = self.saved.notes
        field = Field("Text", notes.get("a", ""), lambda text: notes.update(a=text))
        return Form("Notes", Column(field, Figure("Rivals", len(notes.rivals("a")))))
"""


def notes_app(folder, sync='["notes"]'):
    write_app(folder, NOTES, id="notes")
    with (folder / "app.toml").open("a") as file:
        file.write(f"\nsync = {sync}\n")
    return folder
