"""Imports an app's code from its bundle.

The package is named after the bundle's content and stays in `sys.modules`. Under a reused name,
one copy's saves would decode into another copy's classes.
"""

import importlib
import linecache
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from ..system.app_set import PACKAGE_PREFIX
from . import textfiles


def import_file(path: str, files: Mapping[str, bytes], origin: str, digest: str) -> ModuleType:
    """The last three are the bundle's."""
    package = PACKAGE_PREFIX + digest[:16]
    if _IMPORTER not in sys.meta_path:
        sys.meta_path.insert(0, _IMPORTER)
    _IMPORTER.packages.setdefault(package, (files, origin))
    module = f"{package}/{path}"[: -len(".py")].removesuffix("/__init__")
    return importlib.import_module(module.replace("/", "."))


def compile_source(source: str, where: str) -> CodeType:
    return compile(source, where, "exec", dont_inherit=True)


def use_compiler(compiler: Callable[[str, str], CodeType]) -> None:
    """Uses `compiler` instead of `compile_source`. Like imports, this affects the whole process."""
    _IMPORTER.compile = compiler


@contextmanager
def compiling_with(compiler: Callable[[str, str], CodeType]) -> Iterator[None]:
    before = _IMPORTER.compile
    use_compiler(compiler)
    try:
        yield
    finally:
        use_compiler(before)


class _Importer:
    """A finder and a loader. Their base classes in `importlib.abc` are slow to import."""

    def __init__(self) -> None:
        self.packages: dict[str, tuple[Mapping[str, bytes], str]] = {}  # Files and their origin.
        self.compile: Callable[[str, str], CodeType] = compile_source

    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        package, *parts = fullname.split(".")
        if package not in self.packages:
            return None
        files, _origin = self.packages[package]
        folder = "".join(f"{part}/" for part in parts)
        initial, plain = f"{folder}__init__.py", f"{folder[:-1]}.py"
        loader: Any = self
        if plain in files and initial not in files:
            return ModuleSpec(fullname, loader, loader_state=(package, plain))
        if any(file.startswith(folder) for file in files):
            return ModuleSpec(fullname, loader, loader_state=(package, initial), is_package=True)
        return None

    def create_module(self, _spec: ModuleSpec) -> None:
        """Python then makes an ordinary one."""

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__ is not None
        package, path = module.__spec__.loader_state
        files, origin = self.packages[package]
        where = module.__spec__.origin = str(Path(origin, path))
        source = textfiles.decode_source(files.get(path, b""), where)
        # Tracebacks then quote the code that ran, even from inside an image.
        lines = [f"{line}\n" for line in source.split("\n")]
        linecache.cache[where] = (len(source), None, lines, where)
        exec(self.compile(source, where), vars(module))


_IMPORTER = _Importer()
