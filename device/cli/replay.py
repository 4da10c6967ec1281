"""palmtop replay"""

from contextlib import closing, suppress
from pathlib import Path

import click
from msgspec.structs import replace

from ..core.errors import PalmtopError
from ..core.ticks import TICKS_PER_SECOND
from ..hosts.desktop import overwrite_checks
from ..hosts.desktop.apps import library
from ..hosts.desktop.capture.gif import writing_gif
from ..hosts.desktop.capture.png import save_png
from ..hosts.desktop.fault_log import FolderFaultLog
from ..hosts.desktop.files import user_path
from ..hosts.desktop.port_sets import scratch_ports
from ..hosts.desktop.recording_files import read_recording
from ..hosts.desktop.sandbox import DenoSandbox
from ..hosts.desktop.sound.speaker import ThreadSpeaker
from ..hosts.desktop.window import WindowOptions, show
from ..packages.trust import foreign_ids
from ..runtime.recording.player import Player
from ..system.faults import AppError
from .options import data_folder, output_path, window_options


@click.command()
@click.argument("file", type=user_path)
@click.option(
    "--png", type=output_path, metavar="FILE", help="Write the last frame, with no window."
)
@click.option("--gif", type=output_path, metavar="FILE", help="Write all of it, with no window.")
@click.option("--app", type=user_path, metavar="FOLDER", help="Play it on this copy of the app.")
@window_options
def command(
    file: Path, png: Path | None, gif: Path | None, app: Path | None, scale: int | None, bare: bool
) -> None:
    """Play a recording."""
    for kind, path in (overwrite_checks.PNG, png), (overwrite_checks.GIF, gif):
        if path:
            kind.check(path)
    if png and png == gif:
        raise click.UsageError("--png and --gif need a file each.")
    newer = library.read_source(app).bundles if app else ()
    speaker = ThreadSpeaker(FolderFaultLog(folder := data_folder()).note)
    ports = replace(scratch_ports(), speaker=speaker)
    with closing(Player(read_recording(file), str(file), ports, newer)) as player:
        if gif:
            write_gif(player, gif, scale or 2)
        if png:
            player.play_to_end()
            save_png(player.runtime.frame(), png, scale or 1)
        if not (png or gif):
            if foreign_ids(player.runtime.ports.apps.bundles, ports.own_apps):
                # It would freeze the window later on. A failure matters only if such an app runs.
                with suppress(PalmtopError):
                    DenoSandbox(may_wait=True).set_up()
            options = WindowOptions(
                folder=folder, scale=scale, bare=bare, speaker=speaker, player=player
            )
            show(player.runtime, options)
    if newer and player.is_over and player.recorded_ids.isdisjoint(new.id for new in newer):
        raise PalmtopError(
            f"{app} was not played: its id is {newer[0].id}, and {file} holds "
            f"{', '.join(sorted(player.recorded_ids)) or 'no app'}. Name a copy of one of those."
        )
    if player.faults:
        raise AppError(f"{player.faults[0].app_id} fails in {file}.", player.faults[0])


def write_gif(player: Player, path: Path, scale: int) -> None:
    ticks = 0
    with writing_gif(path, scale) as writer:
        while (wait := player.wake_in) is not None:
            player.advance(wait)
            ticks += wait
            writer.add(player.runtime.frame(), ticks / TICKS_PER_SECOND)
