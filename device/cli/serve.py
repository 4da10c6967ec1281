"""palmtop serve"""

import errno
import socket
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from io import StringIO
from typing import TYPE_CHECKING

import click

from ..core.errors import PalmtopError
from ..hosts.desktop.link import addresses
from ..hosts.desktop.link.addresses import LOOPBACK
from ..hosts.desktop.link.sockets import open_listener
from ..packages.image import Image
from ..system.services.link import HIGHEST_PORT
from .options import PageAddress, available_apps, data_folder, named_apps, suggest, warn
from .sync import declared_by

if TYPE_CHECKING:
    from ..hosts.desktop.sync.pairing import PairedFolder

DEFAULT_PORT = 7400

_QR_BORDER = 2  # Modules.
_SPARE_FILES = 64


@click.command(short_help="Serve the web page, with network play between its visitors.")
@click.argument("names", nargs=-1, metavar="[APP]...")
@click.option(
    "--port",
    type=click.IntRange(0, HIGHEST_PORT),
    default=DEFAULT_PORT,
    metavar="N",
    help=f"Default: {DEFAULT_PORT}. 0 is any free port.",
)
@click.option("--loopback", is_flag=True, help="Serve this computer alone.")
@click.option(
    "--public-url",
    type=PageAddress(),
    help="The page's address at an HTTPS proxy that runs on this computer.",
)
@click.option("--sync", is_flag=True, help="Sync the data folder with the devices that you pair.")
@click.option(
    "--new-key", is_flag=True, help="With --sync: replace the key, and so unpair them all."
)
def command(
    names: tuple[str, ...],
    port: int,
    loopback: bool,
    public_url: str | None,
    sync: bool,
    new_key: bool,
) -> None:
    """Serve these apps, or all, as a web page, and relay network play between its visitors."""
    import asyncio  # These are slow to import, and `palmtop --help` imports every command.

    from ..hosts.desktop.sync.pairing import PairedFolder, link_to
    from .web_export import build_page

    if new_key and not sync:
        raise click.UsageError("--new-key goes with --sync: palmtop serve --sync --new-key")
    apps = named_apps(names)
    folder = PairedFolder(data_folder(), declared_by(available_apps()), warn) if sync else None
    with _listen(port, loopback) as listener, suppress(KeyboardInterrupt):
        key = folder.key(new=new_key) if folder else None
        files = build_page(Image.of(apps), is_served=True).site()
        port = listener.getsockname()[1]
        own = [f"{LOOPBACK}:{port}"] if loopback else addresses.own(port)
        urls = [public_url] if public_url else []
        urls += (f"http://{address}/" for address in own)
        click.echo(f"Serving {', '.join(app.id for app in apps)}.")
        links = [link_to(url, key) for url in urls] if key else []
        announce = partial(_announce, urls, links)
        asyncio.run(_serve(listener, files, public_url, folder, announce))


def _listen(port: int, loopback: bool) -> socket.socket:
    """It never moves to another port, because a browser keeps saved data by the port."""
    try:
        return open_listener(LOOPBACK if loopback else "", port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            cause = "is in use. Stop the program that has it, or choose another with --port"
        else:
            cause = f"cannot be used: {error.strerror}. Choose another with --port"
        raise PalmtopError(f"Port {port} {cause}.") from None


async def _serve(
    listener: socket.socket,
    files: Mapping[str, bytes],
    public_url: str | None,
    folder: "PairedFolder | None",
    announce: Callable[[], None],
) -> None:
    import asyncio

    from ..hosts.web.server.http import serving
    from ..hosts.web.server.limits import Limits

    limits = Limits(connections=allow_connections(Limits.connections))
    async with serving(listener, files, public_url=public_url, limits=limits, folder=folder):
        announce()
        await asyncio.Future()


def allow_connections(wanted: int) -> int:
    """Raises the process's limit on open files, and returns how many connections fit in it."""
    if sys.platform == "win32":
        return wanted
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    needed = wanted + _SPARE_FILES
    if hard != resource.RLIM_INFINITY:
        needed = min(needed, hard)
    if soft != resource.RLIM_INFINITY and soft < needed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (needed, hard))
    return needed - _SPARE_FILES


def _announce(urls: Sequence[str], links: Sequence[str]) -> None:
    url, (first, *others) = urls[0], links or urls
    click.echo(f"\n{qr_code(first)}\n")
    click.echo(f"{'To pair, scan' if links else 'Scan'} the code, or open {first}")
    for other in others:
        click.echo(f"  or {other}")
    if links:
        click.echo("Whoever has that link can read and change your data. --new-key replaces it.")
        click.echo(f"Others can play, without your data, at {url}")
    if url.startswith(f"http://{LOOPBACK}:"):
        click.echo("Only this computer can open that address.")
    click.echo("To join from a window:")
    suggest("palmtop", "run", "--relay", url)
    click.echo("Ctrl-C stops the server.")


def qr_code(url: str) -> str:
    """Two rows to a line. Its colours are set, since a camera expects dark on light."""
    import segno

    picture = StringIO()
    segno.make_qr(url).terminal(picture, border=_QR_BORDER, compact=True)
    lines = picture.getvalue().splitlines()
    return "\n".join(click.style(line, fg="bright_white", bg="black") for line in lines)
