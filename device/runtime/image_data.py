"""What a device takes of the data in an image that it boots. Unlike a restore, no one is asked."""

from ..core.errors import PalmtopError
from ..packages.trust import data_for_device, foreign_ids
from ..system.app_set import LAUNCHER, PREFS
from ..system.grants import without_grants
from ..system.records.record import Address, Record
from ..system.records.trash import Records
from .ports import Ports
from .sandbox.checks import LimitError, check_data


def data_to_take(
    offered: Records, stored: Records, ports: Ports, *, is_trusted: bool
) -> dict[Address, Record]:
    """It goes only to apps that have none.

    Unless it `is_trusted`, a foreign app's data must keep within the sandbox's limits, and the
    device's own apps and preferences take it only while the device is new.
    """
    bundles = ports.apps.bundles
    foreign = foreign_ids(bundles, ports.own_apps)
    takers = {LAUNCHER, PREFS, *(foreign.get(bundle.id, bundle.id) for bundle in bundles)}
    takers -= {at.owner for at in without_grants(stored)}
    if offered and stored and not is_trusted:
        installed = (foreign.get(app_id, app_id) for app_id in ports.apps.removable)
        takers -= {LAUNCHER, PREFS, *ports.own_apps(), *installed}
    given = data_for_device(offered, bundles, foreign)
    for owner in () if is_trusted else sorted(takers.intersection(foreign.values())):
        try:
            check_data(owner, given)
        except LimitError as error:
            raise PalmtopError(
                f"The image's data for {owner} is over the limits of the sandbox: {error} "
                "If it is your own, restore it with `palmtop install --with-data`."
            ) from None
    return {at: record for at, record in given.items() if at.owner in takers}
