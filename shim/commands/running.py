"""These commands start a game or the demo, with the bundle (our built files) beside it."""

import argparse
import os
from pathlib import Path

from freedirect.settings import Settings, file
from freedirect.settings.loading import env_variable_for
from shim import UserError, cache, project_file
from shim.build import bundle, compiler
from shim.commands import print_message, require_32_bit_game
from shim.commands.installing import install_for
from shim.install import installer, launch, paths

_NO_OUTPUT_HINT = "The game may not have reached freedirect. Try 'freedirect doctor'."


def run_command(options: argparse.Namespace) -> int:
    """Run a game, under Wine unless this is Windows. Installs first if need be."""
    game = require_32_bit_game(options.game)
    for argument in options.arguments:
        if argument.partition("=")[0] in ("--trace", "--record"):
            print_message(
                f"{argument} goes to the game. For freedirect, put it before {options.game}."
            )
    variables = {env_variable_for("trace"): "on"} if options.trace else {}
    if options.record:
        variables[env_variable_for("record")] = _check_recording_path(options.record)
    launch.require_wine()
    bundle_folder = bundle.build(options.python)
    try:
        if not installer.is_current(bundle_folder, game):
            install_for(game, bundle_folder)
    except PermissionError:
        if not installer.is_usable(game.parent):
            raise
        print_message(
            f"{game.parent} cannot be changed, so the game gets the freedirect that is there."
        )
    old_traces = _find_traces(game.parent)
    status = launch.run(game, options.arguments, variables)
    if options.record and options.record.exists():
        print_message(f"The recording is in {options.record}")
    elif options.record:
        print_message(f"There is no recording. {_NO_OUTPUT_HINT}")
    traces = sorted(_find_traces(game.parent) - old_traces)
    for trace in traces:
        print_message(f"The trace is in {trace}")
    if options.trace and not traces:
        if os.access(game.parent, os.W_OK):
            print_message(f"There is no trace. {_NO_OUTPUT_HINT}")
        else:
            print_message(f"There is no trace, since {game.parent} is read-only.")
    return status


def demo_command(options: argparse.Namespace) -> int:
    """Run a sample program. Escape ends it."""
    launch.require_wine()
    bundle_folder = bundle.build(options.python)
    samples = project_file("samples")

    def build_demo(folder: Path) -> None:
        compiler.windows_program(
            [samples / f"{name}.c" for name in ("demo", "notes", "sample")], folder / "demo.exe"
        )
        installer.install(bundle_folder, folder)
        (folder / file.NAME).write_text("desktop_depth = 8\n", encoding="utf-8")

    folder = cache.folder(
        "demos", cache.fingerprint(samples.glob("*.[ch]"), bundle_folder.name), build_demo
    )
    arguments = ["windowed"] * options.windowed
    arguments += [f"frames={options.frames}"] if options.frames is not None else []
    # Keep screenshots out of the cache, where pruning would delete them.
    screenshots = env_variable_for("screenshot_folder")
    variables = {screenshots: os.getenv(screenshots) or os.path.abspath("screenshots")}
    return launch.run(folder / "demo.exe", arguments, variables)


def _check_recording_path(path: Path) -> str:
    """Check before the game starts that the file can be created. Return the setting's value."""
    if paths.find_any_case(path.parent, path.name).exists():
        raise UserError(f"{path} is there already. Name a new file to record to.")
    name = Settings().find("record").parse(str(path.absolute()))
    path.open("xb").close()
    path.unlink()
    return str(name)


def _find_traces(folder: Path) -> set[Path]:
    return set(folder.glob("*-trace-*.txt"))
