"""Imports an app's code from its bundle.

The package is named after the bundle's content and stays in `sys.modules`. Under a reused name,
one copy's saves would decode into another copy's classes.
"""

import importlib
import linecache
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType
from typing import TYPE_CHECKING, Any

from ..system.app import App
from ..system.app_set import PACKAGE_PREFIX
from . import textfiles

if TYPE_CHECKING:
    from .bundle import Bundle


def load(bundle: "Bundle") -> type[App[Any]]:
    package = PACKAGE_PREFIX + bundle.digest[:16]
    if _IMPORTER not in sys.meta_path:
        sys.meta_path.insert(0, _IMPORTER)
    _IMPORTER.bundles.setdefault(package, bundle)
    entry = f"{package}/{bundle.entry_file}"[: -len(".py")].removesuffix("/__init__")
    name = bundle.descriptor.class_name
    kind = getattr(importlib.import_module(entry.replace("/", ".")), name, None)
    if not (isinstance(kind, type) and issubclass(kind, App)):
        where = bundle.locate(bundle.entry_file or "")
        raise TypeError(
            f"{where} has no subclass of App called {name}, as 'entry' in app.toml says"
        )
    return kind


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
        self.bundles: dict[str, Bundle] = {}
        self.compile: Callable[[str, str], CodeType] = compile_source

    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        package, *parts = fullname.split(".")
        if (bundle := self.bundles.get(package)) is None:
            return None
        folder = "".join(f"{part}/" for part in parts)
        initial, plain = f"{folder}__init__.py", f"{folder[:-1]}.py"
        loader: Any = self
        if plain in bundle.files and initial not in bundle.files:
            return ModuleSpec(fullname, loader, loader_state=(bundle, plain))
        if any(file.startswith(folder) for file in bundle.files):
            return ModuleSpec(fullname, loader, loader_state=(bundle, initial), is_package=True)
        return None

    def create_module(self, _spec: ModuleSpec) -> None:
        """Python then makes an ordinary one."""

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__ is not None
        bundle, path = module.__spec__.loader_state
        where = module.__spec__.origin = bundle.locate(path)
        source = textfiles.decode_source(bundle.files.get(path, b""), where)
        # Tracebacks then quote the code that ran, even from inside an image.
        lines = [f"{line}\n" for line in source.split("\n")]
        linecache.cache[where] = (len(source), None, lines, where)
        exec(self.compile(source, where), vars(module))


_IMPORTER = _Importer()
