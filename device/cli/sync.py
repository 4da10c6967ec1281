"""palmtop sync"""

import os
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime
from pathlib import Path

import click

from ..core.errors import PalmtopError
from ..hosts.desktop.apps import library
from ..hosts.desktop.files import user_path
from ..hosts.desktop.sync import shared_folder
from ..hosts.desktop.sync.button import last_sync, remember_sync
from ..hosts.desktop.sync.data_folder import open_replica
from ..packages.bundle import Bundle
from ..packages.trust import foreign_ids
from ..runtime.sync_offers import describe_news
from ..sync import files
from ..sync.history import Parcel, State
from ..sync.placing import News
from ..sync.replica import Declared
from .options import PageAddress, available_apps, data_folder, echo_list, warn

_LINK = re.compile(r"\s*https?://.*|.*#[0-9a-f]{32,}\s*", re.IGNORECASE | re.DOTALL)


@click.command(short_help="Merge with your other devices.")
@click.argument("place", required=False, metavar="[FOLDER|URL]")
def command(place: str | None) -> None:
    """Merge with your other devices, through a FOLDER or with the server at a pairing link.

    With neither, it repeats the last sync.
    """
    if place is None:
        if (last := last_sync(data_folder())) is None:
            raise click.UsageError("Name a folder or a pairing link. There is no sync to repeat.")
        place = last.place
    if _LINK.fullmatch(place) and not os.path.isdir(place):  # noqa: PTH112 (It may be too long.)
        _with_server(place)
    else:
        _through_folder(user_path(place))
        place = str(user_path(place).absolute())
    remember_sync(data_folder(), place)


def _with_server(link: str) -> None:
    from ..hosts.desktop.sync.client import converse
    from ..hosts.desktop.sync.pairing import parse_key  # These are slow to import.

    address, _mark, fragment = link.partition("#")  # No message repeats the key.
    page = PageAddress().convert(address, None, None)
    if (key := parse_key(fragment)) is None:
        raise PalmtopError(
            f"The link to {page} lacks its key, or a part of it. Copy the whole link that "
            "`palmtop serve --sync` prints, and put it in quotes."
        )
    data, apps = data_folder(), available_apps()
    with open_replica(data, declared_by(apps), warn) as snapshot:
        pass  # The folder is not held while the network is slow.
    conversation = converse(page, key, snapshot)
    with open_replica(data, declared_by(apps), warn) as replica:
        came = replica.merge(conversation.received, datetime.now())
    report_came(came, apps)
    report_went(conversation.sent, apps)


def _through_folder(folder: Path) -> None:
    paths, data, apps = shared_folder.sync_files(folder), data_folder(), available_apps()
    if folder.resolve() == data.sync.resolve():
        raise PalmtopError(f"{folder} is a part of the data folder. Name another folder.")
    came, in_folder = defaultdict[str, News](News), list[Parcel]()
    with open_replica(data, declared_by(apps), warn) as replica:
        own = folder / shared_folder.own_name(data)
        for path in paths:  # Its own too, which is newer than the device after a restore.
            try:
                parcel = files.unpack(shared_folder.read_bytes(path), str(path))
            except PalmtopError as error:
                warn(f"{error} It was passed over.")
                continue
            for app, news in replica.merge(parcel, datetime.now()).items():
                came[app] = News(*map(sum, zip(came[app], news, strict=True)))
            in_folder.append(parcel)
    report_came(came, apps)
    shared_folder.write_own_file(own, mine := replica.parcel())
    report_went(_missing_from(in_folder, mine), apps)
    click.echo(f"This device's file is {own}.")


def _missing_from(others: Sequence[Parcel], mine: Parcel) -> Parcel:
    """By their stamps, since the items of an old backup get new heads without changing."""
    missing = {}
    for app, state in mine.items():
        items = {item.history.id: item for item in state.items}
        for theirs in (item for other in others if app in other for item in other[app].items):
            own = items.get(theirs.history.id)
            if own and own.history.stamps == theirs.history.stamps:
                del items[theirs.history.id]
        missing[app] = State(state.seen, list(items.values()))
    return missing


def declared_by(apps: Sequence[Bundle]) -> Declared:
    ids = foreign_ids(apps, library.own_apps)
    return {ids.get(app.id, app.id): app.descriptor.sync for app in apps}


def report_came(news: Mapping[str, News], apps: Sequence[Bundle]) -> None:
    echo_list("Came:" if news else "Nothing came.", describe_news(news, apps))


def report_went(parcel: Parcel, apps: Sequence[Bundle]) -> None:
    names, lines = {app.id: app.descriptor.name for app in apps}, []
    for app, state in parcel.items():
        if state.items:
            deleted = sum(item.data is None for item in state.items)
            counts = f"{len(state.items) - deleted} new or changed, {deleted} deleted"
            lines.append(f"  {names.get(app, app)}: {counts}")
    click.echo("\n".join(["Went:", *lines]) if lines else "Nothing went.")
