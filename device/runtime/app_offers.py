"""Takes a file that the user brings: asks first, then installs its apps or restores its data."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from msgspec.structs import replace

from ..core.errors import PalmtopError
from ..core.events import Blur
from ..core.text import Text, Words, _, plural
from ..packages.backups import Restore, plan_restore
from ..packages.bundle import Bundle
from ..packages.checks import check_app
from ..packages.image import Image
from ..packages.trust import heirs
from ..sync.replica import is_history
from ..system.app_set import LAUNCHER, PREFS
from .alerts import HostAlert, printable
from .loop import Runtime
from .sync_offers import listed_counts, merge_backup


def offer_image(
    runtime: Runtime, name: str, image: Image, check: Callable[[Bundle], None] = check_app
) -> None:
    """Asks whether to restore a file's data or, if it has none, to install its apps."""
    runtime.post(Blur())  # The app in front then saves.
    registry, stored = runtime.ports.apps, runtime.machine.record_cache.records
    image, left_out = choose_apps(image, registry.built_in, check)
    plan = _plan(runtime, image)
    taking = heirs(image.bundles, runtime.ports.own_apps, stored)
    if plan.new or image.files:
        lines = describe_restore(plan, [*registry.bundles, *image.bundles], runtime.language)
        lines[:0] = [_("{file} replaces your data of:", file=name)] if lines else []
        if image.files:
            lines.append(plural("It brings {n} file.", "It brings {n} files.", len(image.files)))
        if plan.apps:
            lines += [_("It installs:"), *_describe_apps(plan.apps, registry.bundles, taking)]
        restore = partial(_restore, runtime, image)
        records, merge = image.records or {}, None
        if any(is_history(at) or runtime.replica.declared.get(at.owner) for at in records):
            merge = partial(merge_backup, runtime, records)
            lines.append(_("Or choose Merge, which keeps your own changes."))
        runtime.ask(_("Restore"), (*image.damage, *lines, *left_out), restore, merge)
    elif image.bundles:
        apps = _describe_apps(image.bundles, registry.bundles, taking)
        said = *image.damage, _("{file} holds:", file=name), *apps, *left_out, _("Install?")
        runtime.ask(_("Install Apps"), said, partial(runtime.install, image.bundles))
    else:
        nothing = _("{file} has nothing for this device.", file=name)
        runtime.post(HostAlert(_("Nothing Changed"), (nothing, *image.damage, *left_out)))


def receive_file(runtime: Runtime, name: str, data: bytes) -> None:
    """Keeps a file that is no image. Only an app that asks for it tells what it opens."""
    arrived = _(
        "{name} is kept. If one of your apps imports such files, it will list this one.",
        name=runtime.ports.files.receive(name, data),
    )
    runtime.post(HostAlert(_("File Received"), (arrived,)))


def _plan(runtime: Runtime, backup: Image) -> Restore:
    stored = runtime.replica.records  # An app's histories are replaced along with its items.
    return plan_restore(backup, stored, runtime.ports.apps.installed, runtime.now)


def _restore(runtime: Runtime, backup: Image) -> None:
    plan = _plan(runtime, backup)  # Anew, as the records may have changed since it asked.
    runtime.ports.store.restore(plan, backup.files, partial(runtime.install, plan.apps))


def choose_apps(
    image: Image, built_in: Collection[str], check: Callable[[Bundle], None] = check_app
) -> tuple[Image, list[Words]]:
    """The image with only the apps to install, and a line that names the built-in ones, if any.

    An app that fails the check stops an image of apps. In a backup it only counts as damage.
    """
    chosen, damage = [], [*image.damage]
    for bundle in (bundle for bundle in image.bundles if bundle.id not in built_in):
        try:
            check(bundle)
            chosen.append(bundle)
        except PalmtopError as error:
            if image.records is None:
                raise
            said = _("The app {name} is left out: {cause}", name=bundle.id, cause=str(error))
            damage.append(said)
    names = ", ".join(app.descriptor.name for app in image.bundles if app.id in built_in)
    staying = _("These apps are built in, and stay as they are: {names}.", names=names)
    return replace(image, bundles=chosen, damage=damage), [staying] if names else []


def _describe_apps(
    apps: Sequence[Bundle], present: Sequence[Bundle], taking: Collection[str]
) -> list[Words]:
    """Those `taking` would get data that is on the device."""
    ids = {bundle.id for bundle in present}
    lines: list[Words] = []
    for app in (bundle.descriptor for bundle in apps):
        name = f"{app.name} {app.version}"
        lines.append(_("• {app} (replaces yours)", app=name) if app.id in ids else f"• {name}")
        lines += [describe_takeover(app.id)] * (app.id in taking)
    return lines


def describe_takeover(app_id: str) -> Text:
    return _("It takes over the data that your app {id} has saved.", id=app_id)


def describe_restore(plan: Restore, apps: Sequence[Bundle], language: str = "en") -> list[Words]:
    """A line for each app whose data is replaced, with the count of its items that change."""
    names: dict[str, Words] = {PREFS: _("Prefs"), LAUNCHER: _("Applications")}
    names |= {app.id: app.name_in(language) for app in apps}
    lines: list[Words] = []
    loses_items = False
    for owner in sorted({address.owner for address in plan.new}):
        name = names.get(owner, printable(owner))
        added, replaced, removed, present = plan.count_items(owner)
        loses_items = loses_items or bool(replaced or removed)
        if added or replaced or removed:
            counts = (
                _("{n} added", n=added),
                _("{n} replaced", n=replaced),
                _("{n} removed", n=removed),
            )
            line = _("• {app}: {counts}", app=name, counts=listed_counts(counts, language))
        else:
            line = _("• {app}: all items stay", app=name) if present else _("• {app}", app=name)
        lines.append(line)
    if loses_items:
        lines.append(_("Replaced and removed items go to the Trash."))
    return lines


def copies_retired(apps: Sequence[Bundle], place: Words) -> HostAlert:
    """`place` says where the copies are kept."""
    names = ", ".join(app.descriptor.name for app in apps)
    said = _(
        "Installed copies were hiding these built-in apps: {names}. "
        "The built-in ones are back, with your data.",
        names=names,
    )
    return HostAlert(_("Apps Updated"), (said, place))
