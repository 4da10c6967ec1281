"""For tests that need what not every system has."""

from contextlib import suppress

import pytest


def symlink_or_skip(link, target):
    # Windows refuses without a special right, and wine pretends that it worked.
    with suppress(OSError):
        link.symlink_to(target, target_is_directory=target.is_dir())
    if not link.is_symlink():
        pytest.skip("This system makes no symbolic links")
