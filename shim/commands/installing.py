"""The commands that make freedirect, put it beside a game, and set it up."""

import argparse
import itertools
import sys
from pathlib import Path

from freedirect.settings.loading import variable_for
from shim import (
    Problem,
    archive,
    bundle,
    config,
    install,
    launch,
    override,
    verify,
)
from shim.commands import checked_game, existing_game, say


def build_command(options: argparse.Namespace) -> None:
    """Make the files that go beside a game."""
    if options.out.exists() and not options.out.is_dir():
        raise Problem(f"{options.out} is not a folder.")
    built = bundle.build(options.python)
    if options.zip:
        say(f"Built. Unzip {archive.write(built, options.out)} beside a game.")
    else:
        _place(built, options.out)
        say(f"Built. Copy everything in {options.out} beside a game.")


def verify_command(options: argparse.Namespace) -> int:
    """Check a built DLL and its core, without running them."""
    findings = verify.verify(options.dll)
    for section, group in itertools.groupby(findings, lambda finding: finding.section):
        print(section)
        for finding in group:
            print(f"  {finding.text}" + (f"  WRONG: {finding.wrong}" if finding.wrong else ""))
    wrong = sum(bool(finding.wrong) for finding in findings)
    print(f"{len(findings)} checks, {wrong} wrong")
    return int(wrong > 0)


def install_command(options: argparse.Namespace) -> None:
    """Put freedirect beside a game."""
    game = checked_game(options.game)
    if options.permanent and not launch.wine_command():
        raise Problem("--permanent is for Wine. Windows needs no override.")
    install_for(game, bundle.build(options.python))
    if options.permanent:
        say(f"Wine now uses it for {game.name} in {override.make(game)}.")
    elif sys.platform != "win32":
        say(launch.advice(game.parent))


def uninstall_command(options: argparse.Namespace) -> None:
    """Leave a game's folder, and its Wine prefix, as they were before the install."""
    folder = options.game if options.game.is_dir() else options.game.absolute().parent
    kept = install.uninstall(folder)
    for name in kept or []:
        say(f"Kept {name}: files have changed since the install.")
    if kept is not None:
        say(f"Uninstalled from {folder}.")
    undone = override.undo(folder)
    for note in undone:
        say(f"Took the override for {note.program} out of {note.prefix}.")
    if kept is None and not undone:
        raise Problem(f"freedirect is not installed in {folder}.")


def config_command(options: argparse.Namespace) -> None:
    """Show or change a game's settings."""
    game = existing_game(options.game)
    if options.value is not None:
        config.change(game, options.key, options.value)
    settings = config.load(game, lambda complaint: say(f"freedirect: {complaint}"))
    if options.key is None:
        for name in (setting.name for setting in settings.declared):
            print(f"{name:17} = {config.spelled(settings, name):19} ; {settings.origins[name]}")
    elif options.value is None:
        print(config.spelled(settings, options.key))
    else:
        name = settings.named(options.key).name
        origin = settings.origins[name]
        if origin == variable_for(name):
            say(f"Saved, but {origin} overrides the file for as long as it is set.")
        else:
            say(f"{game.name} now has {name} = {config.spelled(settings, name)} ({origin}).")


def install_for(game: Path, built: Path) -> None:
    _place(built, game.parent, game)
    say(f"Installed in {game.parent}.")
    if install.is_out_of_reach(built, game):
        say(
            f"{game.name} has a manifest inside, so it gets freedirect only if it loads it by name."
        )


def _place(built: Path, folder: Path, game: Path | None = None) -> None:
    for before, after in install.install(built, folder, game).items():
        say(f"{before} was in the way, and is now {after}. Uninstalling brings it back.")
