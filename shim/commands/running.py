"""The commands that start a game."""

import argparse
import os
from pathlib import Path

from freedirect.settings import Settings, file
from freedirect.settings.loading import variable_for
from shim import (
    Problem,
    bundle,
    cache,
    compiler,
    install,
    launch,
    paths,
    project_file,
)
from shim.commands import checked_game, say
from shim.commands.installing import install_for

_WHY_NOT = "The game may not have reached freedirect. Try 'freedirect doctor'."


def run_command(options: argparse.Namespace) -> int:
    """Run a game, under Wine unless this is Windows. Installs first if need be."""
    game = checked_game(options.game)
    for argument in options.arguments:
        if argument.partition("=")[0] in ("--trace", "--record"):
            say(f"{argument} goes to the game. For freedirect, put it before {options.game}.")
    variables = {variable_for("trace"): "on"} if options.trace else {}
    if options.record:
        variables[variable_for("record")] = _recordable(options.record)
    launch.wine_command()
    built = bundle.build(options.python)
    try:
        if not install.is_current(built, game):
            install_for(game, built)
    except PermissionError:
        if not install.is_usable(game.parent):
            raise
        say(f"{game.parent} cannot be changed, so the game gets the freedirect that is there.")
    earlier = _traces(game.parent)
    status = launch.run(game, options.arguments, variables)
    if options.record and options.record.exists():
        say(f"The recording is in {options.record}")
    elif options.record:
        say(f"There is no recording. {_WHY_NOT}")
    traces = sorted(_traces(game.parent) - earlier)
    for trace in traces:
        say(f"The trace is in {trace}")
    if options.trace and not traces:
        if os.access(game.parent, os.W_OK):
            say(f"There is no trace. {_WHY_NOT}")
        else:
            say(f"There is no trace, since {game.parent} is read-only.")
    return status


def demo_command(options: argparse.Namespace) -> int:
    """Run a sample program. Escape ends it."""
    launch.wine_command()
    built = bundle.build(options.python)
    samples = project_file("samples")

    def make(folder: Path) -> None:
        compiler.windows_program(
            [samples / f"{name}.c" for name in ("demo", "notes", "sample")], folder / "demo.exe"
        )
        install.install(built, folder)
        (folder / file.NAME).write_text("desktop_depth = 8\n", encoding="utf-8")

    folder = cache.folder("demos", cache.fingerprint(samples.glob("*.[ch]"), built.name), make)
    arguments = ["windowed"] * options.windowed
    arguments += [f"frames={options.frames}"] if options.frames is not None else []
    # Not beside the program, where they would go when the cache is tidied.
    screenshots = variable_for("screenshot_folder")
    variables = {screenshots: os.getenv(screenshots) or os.path.abspath("screenshots")}
    return launch.run(folder / "demo.exe", arguments, variables)


def _recordable(path: Path) -> str:
    """Better to hear of it now than after playing."""
    if paths.found(path.parent, path.name).exists():
        raise Problem(f"{path} is there already. Name a new file to record to.")
    name = Settings().named("record").read(str(path.absolute()))
    path.open("xb").close()
    path.unlink()
    return str(name)


def _traces(folder: Path) -> set[Path]:
    return set(folder.glob("*-trace-*.txt"))
