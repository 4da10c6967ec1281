"""The import rule that import-linter's contracts do not cover."""

from graphlib import CycleError, TopologicalSorter

import grimp
import pytest


@pytest.mark.parametrize("package", ["device", "apps", "tools"])
def test_no_files_import_each_other_in_a_circle(package):
    # grimp also sees imports inside functions and under TYPE_CHECKING.
    graph = grimp.build_graph(package, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        pytest.fail(" imports ".join(reversed(error.args[1])))
