import pytest
from click.testing import CliRunner

from tools.benchmarks import writers

DOWN = "###}"


def run(tmp_path, text):
    (tmp_path / "strokes.tsv").write_bytes(text.encode())
    return CliRunner().invoke(writers.command, [str(tmp_path / "strokes.tsv")])


def test_writers_that_were_tuned_on_are_counted_apart(tmp_path):
    lines = f"a\t1\tletter\ti\t{DOWN}", f"a\t3\tdigit\t1\t{DOWN}", f"a\t2\tdigit\t7\t{DOWN}"
    tuned, others = run(tmp_path, "\ufeff" + "\r\n".join(lines)).output.split("Other writers: 2")
    assert "Right, all: 100.0% of 1 " in tuned
    assert "Right, all: 50.0% of 2 " in others
    assert "7 as 1: 1" in others


@pytest.mark.parametrize("line", ["a,1,letter,i,###}", "a\t1\tword\ti\t##", "a\t1\tletter\ti\t###"])
def test_a_bad_line_is_named(tmp_path, line):
    assert "line 2: expected a source" in run(tmp_path, f"a\t1\tletter\ti\t{DOWN}\n{line}").output
