"""The notices of the other projects whose code a page carries."""

import re
from collections.abc import Mapping

from .downloads import PYODIDE, PYTHON_VERSION

# Pyodide's npm package holds no licence file to quote.
_INTRODUCTION = f"""\
This page runs Palmtop. It carries the following software, each under its own licence.

Pyodide {PYODIDE.version}
Copyright the Pyodide contributors and Mozilla. It is subject to the terms of the Mozilla Public \
License, version 2.0, which you can obtain at https://mozilla.org/MPL/2.0/. Its source code, and \
the licences of the C libraries that are linked into it, are at https://github.com/pyodide/pyodide.

Python {PYTHON_VERSION}
Copyright (c) 2001 Python Software Foundation; All Rights Reserved. It is used under the PSF \
License Agreement, which is at https://docs.python.org/3/license.html with the licences of the \
software that Python incorporates. The page's copy has some modules compiled, without their \
docstrings, and may leave others out.

Emscripten's runtime
Copyright (c) the Emscripten authors. It is used under the MIT licence, which is at \
https://github.com/emscripten-core/emscripten/blob/main/LICENSE.
"""
# Lines that are wrapped for a terminal would each break once more on a phone.
_WRAPPED_LINE = re.compile(r'(.{55})\r?\n *(?=[A-Za-z"])')


def notices(wheel_files: Mapping[str, bytes]) -> str:
    sections = [_INTRODUCTION]
    quoted = ""  # A project's main licence file may hold its others.
    for path, data in sorted(wheel_files.items()):
        folder, is_metadata, name = path.partition(".dist-info/")
        if is_metadata and ("LICENSE" in name or "COPYING" in name):
            text = _WRAPPED_LINE.sub(r"\1 ", data.decode().strip())
            if (words := " ".join(text.split())) not in quoted:
                quoted += words
                sections.append(f"{folder}: {name.removeprefix('licenses/')}\n{'=' * 20}\n{text}\n")
    return "\n".join(sections)
