"""palmtop serve"""

import errno
import socket
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from io import StringIO

import click

from ..core.errors import PalmtopError
from ..hosts.desktop.link import addresses
from ..hosts.desktop.link.addresses import LOOPBACK
from ..hosts.desktop.link.sockets import open_listener
from ..packages.image import Image
from ..system.services.link import HIGHEST_PORT
from .options import PageAddress, data_option, named_apps, suggest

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
@data_option
def command(names: tuple[str, ...], port: int, loopback: bool, public_url: str | None) -> None:
    """Serve these apps, or all, as a web page, and relay network play between its visitors."""
    import asyncio  # These are slow to import, and `palmtop --help` imports every command.

    from ..runtime.relay.messages import TARGET
    from .web_export import build_page

    apps = named_apps(names)
    with _listen(port, loopback) as listener, suppress(KeyboardInterrupt):
        files = build_page(Image.of(apps)).site(relay=TARGET)
        port = listener.getsockname()[1]
        own = [f"{LOOPBACK}:{port}"] if loopback else addresses.own(port)
        urls = [public_url] if public_url else []
        urls += (f"http://{address}/" for address in own)
        click.echo(f"Serving {', '.join(app.id for app in apps)}.")
        asyncio.run(_serve(listener, files, public_url, urls))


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
    listener: socket.socket, files: Mapping[str, bytes], public_url: str | None, urls: Sequence[str]
) -> None:
    import asyncio

    from ..hosts.web.server.http import serving
    from ..hosts.web.server.limits import Limits

    limits = Limits(connections=allow_connections(Limits.connections))
    async with serving(listener, files, public_url=public_url, limits=limits):
        _announce(*urls)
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


def _announce(url: str, *others: str) -> None:
    click.echo(f"\n{qr_code(url)}\n")
    click.echo(f"Scan the code, or open {url}")
    for other in others:
        click.echo(f"  or {other}")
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
