"""The `palmtop` command."""

import importlib
import io
import os
import sys
from functools import cache
from typing import Any

import click

from .._startup import finish_importing
from ..core.errors import PalmtopError
from ..core.version import VERSION
from ..runtime.alerts import printable
from .options import available_apps, data_option

# Each is the `command` of the module with its name, imported only when it is asked for.
_COMMANDS = (
    *("run", "export", "serve", "inspect", "install", "uninstall", "list", "sync"),
    *("new", "extract", "gremlins", "replay"),
)


@cache
def _load(name: str) -> click.Command:
    command: click.Command = importlib.import_module(f".{name}", __name__).command
    return data_option(command)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*_COMMANDS]  # In this package, `list` may be the command's module.

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _load(cmd_name) if cmd_name in _COMMANDS else None

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if (name := args[0]) not in _COMMANDS and not ctx.resilient_parsing:
            is_app = os.path.lexists(name) or name in (app.id for app in available_apps())
            commands = f"The commands are: {', '.join(_COMMANDS)}."
            hint = "To open it, put `run` before it." if is_app else commands
            ctx.fail(f"No such command {name!r}. {hint}")
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except PalmtopError as error:
            # It may quote a stranger's file, and a terminal obeys control characters.
            lines = str(error).expandtabs(4).split("\n")
            raise click.ClickException("\n".join(map(printable, lines))) from None


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(VERSION, prog_name="palmtop")
@data_option
@click.pass_context
def palmtop(context: click.Context) -> None:
    """A small virtual PDA. With no command, opens the window where it was left."""
    if context.invoked_subcommand is None:
        context.invoke(_load("run"))


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # Any console can show any app's name.
    finish_importing()
    palmtop(prog_name="palmtop")
