import os

import pytest

from device.hosts.desktop.apps import bytecode
from device.hosts.desktop.apps.bytecode import BytecodeCache
from tests.desktop import Desktop
from tests.samples import GALLERY


@pytest.fixture
def compiled(monkeypatch):
    """The paths that really went through the compiler."""
    paths, compile_source = [], bytecode.compile_source

    def spy(source, where):
        paths.append(where)
        return compile_source(source, where)

    monkeypatch.setattr(bytecode, "compile_source", spy)
    return paths


def answer(folder, source="answer = 42", where="app.py"):
    """Each call is a new run of the device."""
    code, names = BytecodeCache(folder).compile(source, where), {}
    assert code.co_filename == where
    exec(code, names)
    return names["answer"]


def test_a_module_is_compiled_again_only_for_another_source_path_or_python(
    tmp_path, compiled, monkeypatch
):
    assert (answer(tmp_path), answer(tmp_path), len(compiled)) == (42, 42, 1)
    assert (answer(tmp_path, "answer = 43"), answer(tmp_path), len(compiled)) == (43, 42, 3)
    assert len(list(tmp_path.iterdir())) == 1
    assert (answer(tmp_path, where="caf\udce9.py"), len(compiled)) == (42, 4)
    monkeypatch.setattr(bytecode, "_PYTHON", b"a later one")
    assert (answer(tmp_path), len(compiled)) == (42, 5)


def test_any_damage_costs_one_compilation(tmp_path, compiled):
    answer(tmp_path)
    (file,) = tmp_path.iterdir()
    whole = file.read_bytes()
    for index, byte in enumerate(whole):
        for damaged in whole[:index], whole[:index] + bytes([byte ^ 1]) + whole[index + 1 :]:
            compiled.clear()
            file.write_bytes(damaged)
            assert (answer(tmp_path), answer(tmp_path), len(compiled)) == (42, 42, 1)


def test_a_folder_that_cannot_be_written_does_no_harm(tmp_path):
    (tmp_path / "file").touch()
    assert answer(tmp_path / "file") == answer(tmp_path / "gone" / "cache") == 42


def test_the_oldest_files_make_room_and_strangers_stay(tmp_path, compiled, monkeypatch):
    (tmp_path / "notes.txt").write_text("x" * 10_000)
    monkeypatch.setattr(bytecode, "MOST_BYTES", 1000)
    for number in range(30):
        answer(tmp_path, where=f"{number}.py")
        for file in tmp_path.iterdir():
            os.utime(file, (0, file.stat().st_mtime - 10))
    assert sum(file.stat().st_size for file in tmp_path.glob("*.code")) < 1200
    compiled.clear()
    for where in "29.py", "28.py", "0.py":
        answer(tmp_path, where=where)
    assert compiled == ["0.py"]
    assert (tmp_path / "notes.txt").exists()


def test_the_window_fills_the_cache_once(tmp_path):
    stamps = []
    with Desktop() as desktop:
        for _run in range(2):
            desktop.open("run", GALLERY, "--bare", "--scale", "1", data=tmp_path).close()
            stamps.append([file.stat().st_mtime_ns for file in (tmp_path / "cache").iterdir()])
    assert stamps[0] == stamps[1] != []
