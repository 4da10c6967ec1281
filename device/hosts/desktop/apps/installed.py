"""The apps that the user has installed: one image each, in the data folder."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from hashlib import sha256
from io import BytesIO
from pathlib import Path

from ....core.errors import PalmtopError
from ....core.text import _
from ....packages import image
from ....packages.bundle import Bundle
from ....packages.image import Image
from ....runtime.alerts import Notify, warning
from ..files import replacing
from ..storage.folder import DataFolder
from .reading import read_image


def files(folder: DataFolder) -> list[Path]:
    with suppress(OSError):
        return sorted(folder.apps.glob("*.rom"))
    return []


def read_all(folder: DataFolder, notify: Notify) -> list[Bundle]:
    """One that cannot be read is reported, and costs no other."""
    bundles: list[Bundle] = []
    for path in files(folder):
        try:
            bundles += read_image(path).bundles
        except PalmtopError as error:
            notify(warning(_("App Left Out"), str(error)))
    return bundles


@contextmanager
def installing(bundles: Iterable[Bundle], folder: DataFolder) -> Iterator[None]:
    """Every app is written before any takes its place, and none does if the block fails."""
    folder.create()
    with ExitStack() as staging:
        for bundle in bundles:
            scratch = staging.enter_context(replacing(_file_of(bundle.id, folder)))
            packed = image.pack(Image.of([bundle]), bundle.locate(""))
            image.unpack(BytesIO(packed), bundle.locate(""))  # A folder may hold what no image can.
            scratch.write_bytes(packed)
        yield


def install(bundles: Iterable[Bundle], folder: DataFolder) -> None:
    with installing(bundles, folder):
        pass


def uninstall(app_id: str, folder: DataFolder) -> bool:
    """False if no such app is installed. Its records stay."""
    own = _file_of(app_id, folder)
    found = [path for path in files(folder) if path == own or _holds(path, app_id)]
    for path in found:
        try:
            path.unlink()
        except OSError as error:
            raise PalmtopError(
                f"{path} cannot be removed: {error.strerror}. Check the folder's rights."
            ) from None
    return bool(found)


def _holds(path: Path, app_id: str) -> bool:
    """An image may have been copied into the folder by hand, under any name."""
    with suppress(PalmtopError):
        return [bundle.id for bundle in read_image(path).bundles] == [app_id]
    return False


def _file_of(app_id: str, folder: DataFolder) -> Path:
    # The hash separates ids that differ only in case, and avoids names that Windows reserves.
    plain = "".join(filter(str.isalnum, app_id))[:40]
    digest = sha256(app_id.encode(errors="replace")).hexdigest()[:8]
    return folder.apps / f"{plain}-{digest}.rom"
