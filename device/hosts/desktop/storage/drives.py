"""Tells a network drive from a local one."""

import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path, PurePosixPath

_NETWORK_TYPES = re.compile(
    r"nfs4?|cifs|smb3|smbfs|afpfs|webdav|afs|9p|ceph|lustre|gpfs|vboxsf|"
    r"fuse\.(sshfs|glusterfs|rclone|gvfsd-fuse|vmhgfs-fuse)"
)
_LINUX_MOUNT = re.compile(r"(?m)^\S+ (\S+) (\S+)")
_MACOS_MOUNT = re.compile(r"(?m)^.*? on (/.*) \((\w+)")


def is_on_network(path: Path) -> bool:
    """False where the system does not say."""
    with suppress(OSError):
        path = path.resolve()  # On Windows this turns a mapped letter into its share.
        if sys.platform == "win32":
            return path.drive.startswith("\\\\") and not path.drive.endswith(":")
        place = PurePosixPath(path)
        types = {PurePosixPath(point): kind for point, kind in _mounts()}
        kind = next((types[above] for above in place.parents if above in types), "")
        return bool(_NETWORK_TYPES.fullmatch(kind))
    return False


def _mounts() -> list[tuple[str, str]]:
    """Each mount point, with its type of file system."""
    if sys.platform == "darwin":
        listing = subprocess.run(["/sbin/mount"], capture_output=True, check=False).stdout
        return _MACOS_MOUNT.findall(listing.decode(errors="surrogateescape"))
    table = Path("/proc/self/mounts").read_text("utf-8", errors="surrogateescape")
    return [(point.replace(r"\040", " "), kind) for point, kind in _LINUX_MOUNT.findall(table)]
