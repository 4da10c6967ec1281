"""An app asks for an alarm, and the system rings it."""

from datetime import datetime, timedelta

import msgspec
import pytest
from click.testing import CliRunner

from device import Random
from device.cli import palmtop
from device.system.alarms.schedule import ALARMS_KEY, Alarm
from device.system.records.record import Address, Record
from device.testing import Driver, Network
from device.testing.gremlins import perform
from device.testing.moves import Gremlin
from tests.apps.tetris import network_ui_helpers as network
from tests.devices import InspectableDriver, replaying
from tests.samples import BLANK, write_app
from tests.soaking import scaled
from tests.tours import ROOT

NINE = datetime(1999, 3, 1, 9)
MINUTE = timedelta(minutes=1)
TETRIS = ROOT / "apps" / "tetris"
TIMER = """
from datetime import timedelta
from device import *

class Cup(Screen):
    drink: str
    def form(self, app):
        return Dialog("Cup", Label(self.drink), buttons=[Command("Close", app.close)])

class Main(App):
    screens = (Cup,)
    forms = 0

    def form(self):
        self.forms += 1
        def tea(seconds=180, text="Tea is ready"):
            set_alarm(self, "tea", self.now + timedelta(seconds=seconds), text, screen=Cup("Assam"))
        actions = {
            "Tea": tea,
            "Rename": lambda: tea((3 - self.now.minute) * 60, "Renamed"),
            "Past": lambda: tea(-1),
            "Egg": lambda: set_alarm(self, "egg", self.now + timedelta(minutes=7), "Egg is done"),
            "Stop": lambda: cancel_alarm(self, "tea"),
            "Fail": lambda: (tea(), 1 / 0),
        }
        return Form("Timer", Column(*(Button(Command(*one)) for one in actions.items())))
"""
# It has no interrupt(), and has names of its own that sound like the system's.
RACE = """
from device import *

class Main(App):
    def start(self):
        self.alarms, self.ticks = ["mine"], 0
    def on_alarm(self, *what):
        raise AssertionError("not for the system")
    def wake_in(self):
        return 30
    def advance(self, ticks):
        self.ticks += ticks
    def form(self):
        fail = Command("Fail", lambda: 1 / 0)
        return Form("Race", Figure("Ticks", self.ticks), buttons=[fail])
"""


@pytest.fixture
def apps(tmp_path):
    return [
        write_app(tmp_path / "timer", TIMER, id="timer", name="Timer"),
        write_app(tmp_path / "race", RACE, id="race", name="Race"),
        write_app(tmp_path / "tiny"),
    ]


def brew(pda):
    pda.launch("timer")
    pda.tap("Tea")
    pda.tones()
    return pda


@pytest.fixture
def pda(apps):
    with InspectableDriver(*apps, TETRIS, link=Network()) as pda:
        yield brew(pda)


def ringing(pda):
    """The text of the alarm whose dialog is open."""
    labels = [node.label for node in pda.nodes()]
    return pda.nodes("label")[3].label if "Snooze" in labels else None


@pytest.mark.parametrize("front", ["timer", "tiny", "launcher", "prefs"])
def test_it_rings_on_time_in_any_app_and_ok_ends_it(pda, front):
    pda.launch(front)
    pda.wait(179.9)
    before = pda.frame()
    assert (ringing(pda), pda.tones()) == (None, [])
    pda.wait(0.1)
    shown = [node.label for node in pda.nodes("label")]
    assert shown == ["09:03", "Mar 1, 1999", "Timer", "Tea is ready"]
    assert (pda.frame() != before).any()
    assert len(pda.tones()) == 12
    assert pda.layout_problems() == []
    pda.tap("OK")
    pda.power_cycle()
    pda.wait(3600)
    assert (ringing(pda), pda.session.info.id) == (None, front)


def test_snooze_rings_five_minutes_after_the_tap_even_across_a_restart(pda):
    pda.wait(200)
    pda.tap("Snooze")
    pda.power_cycle()
    pda.wait(299)
    assert ringing(pda) is None
    pda.wait(1)
    assert ringing(pda) == "Tea is ready"


@pytest.mark.parametrize("front", ["timer", "tiny"])
def test_go_to_opens_the_app_on_the_alarms_screen(pda, front):
    pda.launch(front)
    pda.wait(180)
    pda.tap("Go To")
    assert pda.node("Assam")
    pda.tap("Close")
    pda.power_cycle()
    assert pda.node("Tea")


def test_go_to_opens_the_main_form_if_the_screen_is_gone(apps, tmp_path):
    with Driver(*apps, data=tmp_path / "data") as pda:
        brew(pda).launch("tiny")
    write_app(apps[0], BLANK, id="timer", name="Timer")
    with InspectableDriver(*apps, data=tmp_path / "data", now=NINE + 5 * MINUTE) as pda:
        pda.tap("Go To")
        assert (pda.session.info.id, pda.app.screen) == ("timer", None)


def test_it_follows_the_user_until_it_is_answered(pda):
    pda.wait(180)
    for leave in (lambda: pda.press("home"), lambda: pda.launch("tiny"), pda.power_cycle):
        leave()
        assert ringing(pda) == "Tea is ready"


def test_it_switches_the_device_on(pda):
    pda.press("power")
    pda.wait(179)
    assert not pda.runtime.awake
    pda.wait(1)
    assert ringing(pda) == "Tea is ready"
    assert pda.tones()
    pda.press("power")
    pda.wait(600)
    assert not pda.runtime.awake


def test_missed_alarms_ring_at_the_next_start_oldest_first(apps, tmp_path):
    with Driver(*apps, data=tmp_path / "data") as pda:
        brew(pda).tap("Egg")
    with Driver(*apps, data=tmp_path / "data", now=NINE + timedelta(days=40)) as pda:
        assert pda.tones()
        assert ringing(pda) == "Tea is ready"
        assert pda.node("1 more alarm is due.")
        pda.tap("OK")
        assert ringing(pda) == "Egg is done"
        pda.tap("OK")
        assert ringing(pda) is None


@pytest.mark.parametrize("button", ["Stop", "Past"])
def test_a_cancelled_alarm_and_one_for_the_past_never_ring(pda, button):
    pda.tap(button)
    pda.wait(600)
    assert ringing(pda) is None


def test_asking_again_for_the_same_time_keeps_the_snooze_and_does_not_ring_twice(pda):
    pda.wait(180)
    pda.tap("Snooze")
    pda.wait(60)
    pda.tap("Rename")
    pda.wait(240)
    assert ringing(pda) == "Renamed"
    pda.tap("OK")
    pda.tap("Rename")
    assert ringing(pda) is None


def test_an_alarm_that_is_asked_for_in_a_tick_counts_at_once(launch):
    ask = "set_alarm(self, 'a', self.now + timedelta(seconds=0.1), 'Soon')"
    pda = launch(
        f"from datetime import timedelta\nfrom device import *\n{BLANK}"
        f"    def wake_in(self): return 10\n    def advance(self, ticks): {ask}\n"
    )
    pda.wait(0.3)
    assert ringing(pda) == "Soon"


def test_asking_for_tomorrows_alarm_at_the_start_does_not_silence_a_missed_one(tmp_path):
    ask = "set_alarm(self, 'daily', self.now + timedelta(days=1), f'Set on {self.now.day}')"
    code = f"from datetime import timedelta\nfrom device import *\n{BLANK}"
    app = write_app(tmp_path / "app", f"{code}    def start(self): {ask}\n")
    with Driver(app, data=tmp_path / "data") as pda:
        pda.launch("tiny")
    with Driver(app, data=tmp_path / "data", now=NINE + timedelta(days=2)) as pda:
        assert ringing(pda) == "Set on 1"
        pda.tap("OK")
        pda.wait(86400)
        assert ringing(pda) == "Set on 3"


def test_an_alarm_is_dropped_with_the_step_that_failed(pda):
    pda.tap("Stop")
    with pytest.raises(ZeroDivisionError):
        pda.tap("Fail")
    pda.wait(600)
    assert ringing(pda) is None


def test_a_clock_that_jumps_over_it_rings_it_once(pda):
    pda.set_clock(NINE + 60 * MINUTE)
    pda.tap("OK")
    pda.set_clock(NINE)
    pda.wait(3600)
    assert ringing(pda) is None


def test_with_the_clock_set_back_it_waits_for_its_time_on_the_clock(pda):
    pda.set_clock(NINE - 60 * MINUTE)
    pda.wait(3779)
    assert ringing(pda) is None
    pda.wait(1)
    assert ringing(pda)


def test_the_end_of_summer_time_does_not_silence_it(pda):
    pda.wait(240)
    pda.set_clock(NINE + 4 * MINUTE - 60 * MINUTE)
    assert ringing(pda)


def test_the_end_of_summer_time_does_not_stretch_a_snooze(pda):
    pda.wait(240)
    pda.tap("Snooze")
    pda.set_clock(NINE + 4 * MINUTE - 60 * MINUTE)
    pda.wait(299)
    assert ringing(pda) is None
    pda.wait(1)
    assert ringing(pda)


@pytest.mark.parametrize("snoozed", [False, True])
def test_correcting_a_clock_that_was_far_ahead_puts_the_alarm_back(pda, snoozed):
    pda.set_clock(NINE.replace(year=2099))
    if snoozed:
        pda.tap("Snooze")
    pda.set_clock(NINE - timedelta(days=1))
    pda.wait(86400)
    assert ringing(pda) is None
    pda.wait(180)
    assert ringing(pda)


@pytest.mark.parametrize("answer", [None, "Snooze", "OK", "Go To"])
def test_after_a_wrong_clock_it_rings_on_time_even_if_that_is_soon(pda, answer):
    pda.set_clock(NINE + timedelta(days=1))
    if answer:
        pda.tap(answer)
    pda.set_clock(NINE)
    pda.wait(179)
    assert ringing(pda) is None
    pda.wait(1)
    assert ringing(pda)


def test_waiting_for_an_alarm_or_its_answer_builds_and_draws_nothing(pda):
    assert pda.runtime.wake_in == 180 * 60
    for _stretch in range(2):
        frame, forms = pda.runtime.frame(), pda.app.forms
        for _second in range(100):
            pda.wait(1)
        assert (pda.runtime.frame() is frame, pda.app.forms) == (True, forms)
        pda.wait(80)
    assert ringing(pda)
    assert pda.runtime.wake_in is None


def test_a_game_that_never_pauses_stands_still_under_it(pda):
    pda.launch("race")
    pda.wait(1000)
    pda.tap("OK")
    pda.wait(1)
    assert (pda.node("Ticks").value, pda.app.alarms) == (181 * 60, ["mine"])


def test_tetris_pauses_and_the_players_keys_do_not_answer(pda):
    pda.wait(174.7)
    pda.launch("tetris")
    pda.tap("Marathon")
    pda.wait(5.2)
    wells = network.wells(pda)
    pda.wait(0.1)
    for key in ["left", "space", "down", "enter", "escape", "tab", "space"] * 3:
        pda.press(key)
        pda.wait(0.5)
    pda.wait(600)
    pda.press("enter")
    assert ringing(pda)
    pda.press("escape")  # Snoozes.
    pda.tap("Resume")
    assert network.wells(pda) == wells
    pda.press("home")
    pda.wait(300)
    assert ringing(pda)


def test_keys_answer_it_once_they_have_rested(pda):
    pda.wait(181)
    pda.press("tab")
    pda.press("enter")
    pda.wait(600)
    assert ringing(pda) is None


def test_a_busy_stylus_does_not_answer_it(pda):
    pda.wait(179.5)
    pda.tap((150, 100))
    pda.wait(0.8)
    pda.tap("OK")
    assert ringing(pda)
    pda.wait(1)
    pda.tap("OK")
    assert ringing(pda) is None


@pytest.fixture
def match(pda):
    with InspectableDriver(TETRIS, link=pda.network) as guest:
        for device in (pda, guest):
            device.launch("tetris")
            device.tap("Party")
        pda.tap("Host")
        network.join(pda, guest)
        network.start(pda, guest)
        pda.tones()
        pda.set_clock(NINE + 3 * MINUTE)
        yield pda, guest


def test_in_a_network_match_it_sounds_and_waits_while_the_keys_go_on_playing(match):
    host, guest = match
    assert host.tones()
    assert (ringing(host), host.node("Alarm").value) == (None, "Tea is ready")
    host.press("space")
    assert "#" in network.wells(host)[0][-1]
    network.run(match, 200)
    network.leave(guest)
    network.run_until([host], lambda: ringing(host))


def test_a_tap_on_the_bell_opens_it_and_the_match_goes_on(match):
    host, guest = match
    host.tap("Alarm")
    before = network.wells(guest)[1]
    network.run(match, 120)
    assert network.wells(guest)[1] != before
    host.tap("OK")
    assert "Alarm" not in [node.label for node in host.nodes()]


def test_reset_data_drops_an_apps_alarms(pda):
    pda.launch("launcher")
    pda.menu("App Details")
    for label in ("Timer", "Reset Data", "Yes"):
        pda.tap(label)
    pda.wait(600)
    pda.power_cycle()
    assert ringing(pda) is None


def command(data, *words):
    result = CliRunner().invoke(palmtop, [*map(str, words), "--data", str(data)])
    assert result.exit_code == 0, result.output


def test_alarms_are_in_a_backup_and_rest_while_their_app_is_uninstalled(apps, tmp_path):
    old, new, backup = tmp_path / "old", tmp_path / "new", tmp_path / "backup.rom"
    with Driver(apps[0], data=old) as pda:
        brew(pda)
    command(old, "export", apps[0], "--with-data", "-o", backup)
    command(new, "install", "--with-data", backup)
    with Driver(data=new) as pda:
        pda.wait(180)
        assert ringing(pda)
        command(new, "uninstall", "timer")
        pda.wait(1)
        assert ringing(pda) is None
        command(new, "install", backup)
        pda.wait(1)
        assert ringing(pda)


def test_an_unreadable_record_of_alarms_is_set_aside_and_reported(pda):
    pda.runtime.ports.store.write({Address("timer", ALARMS_KEY): Record(1, b'{"tea":3}')})
    pda.power_cycle()
    assert "(alarms)" in pda.nodes("label")[0].value
    pda.tap("OK")
    pda.tap("Tea")
    pda.wait(180)
    assert ringing(pda)


def test_a_recording_replays_it(apps, tmp_path):
    with InspectableDriver(*apps, record=tmp_path / "tea.rec") as pda:
        brew(pda).launch("race")
        pda.wait(200)
        pda.tap("Snooze")
        pda.set_clock(pda.runtime.now + 4.9 * MINUTE)
        pda.wait(20)
        assert ringing(pda)
        last = pda.frame()
    with replaying(tmp_path / "tea.rec") as player:
        player.play_to_end()
        assert (player.runtime.frame() == last).all()


def test_a_crash_recording_has_the_times_of_other_apps_alarms_but_not_their_text(apps, tmp_path):
    with Driver(*apps, data=tmp_path / "data") as pda:
        brew(pda).launch("race")
        pda.wait(200)
        pda.tap("OK")  # It lies where Fail does.
        pda.wait(1)
        with pytest.raises(ZeroDivisionError):
            pda.tap("Fail")
    with replaying(tmp_path / "data" / "crash-1.rec", apps[1]) as player:
        assert all(b"Tea" not in one.data for one in player.machine.record_cache.records.values())
        race = player.machine.session.app
        player.play_to_end()
        assert (race.ticks, len(player.faults)) == (181 * 60, 1)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("set_alarm(self, 'a', self.now.date(), 'x')", "needs a datetime"),
        ("set_alarm(self, 'a', self.now.astimezone(), 'x')", "with no zone"),
        ("set_alarm(self, 1, self.now, 'x')", "needs a name"),
        ("cancel_alarm('a', self)", "the app first"),
        ("set_alarm(self, 'a', self.now, 'x', screen=Screen)", "takes a Screen"),
    ],
)
def test_a_mistake_is_named(launch, call, message):
    with pytest.raises(TypeError, match=message):
        launch(f"from device import *\n{BLANK}    def start(self): {call}\n")


@pytest.mark.parametrize("seed", range(scaled(1)))
def test_under_random_input_and_a_jumping_clock_what_is_due_is_on_screen(apps, tmp_path, seed):
    random = Random.seeded(seed)
    gremlin, rang = Gremlin("timer", random), 0
    timer = write_app(apps[0], TIMER.replace("1 / 0", "0"), id="timer", name="Timer")
    with InspectableDriver(timer, record=tmp_path / "random.rec") as pda:
        for _move in range(400):
            for step in gremlin.move(pda.session.info.id, "", pda.nodes()):
                perform(step, pda.runtime)
            machine = pda.runtime.machine
            if random.below(5) == 0:
                pda.set_clock(pda.runtime.now + (random.below(160) - 70) * MINUTE)
            record = machine.record_cache.records.get(Address("timer", ALARMS_KEY))
            alarms = msgspec.json.decode(record.data, type=dict[str, Alarm]) if record else {}
            waiting = [alarm for alarm in alarms.values() if alarm.is_waiting]
            if pda.runtime.awake and any(alarm.due <= pda.runtime.now for alarm in waiting):
                assert ringing(pda)
                rang += 1
        last = pda.frame()
    assert rang > 10
    with replaying(tmp_path / "random.rec") as player:
        player.play_to_end()
        assert (player.runtime.frame() == last).all()
