"""These commands build, verify, install, uninstall and configure freedirect.

The bundle is the set of built files that go beside a game.
"""

import argparse
import itertools
import sys
from pathlib import Path

from freedirect.settings.loading import env_variable_for
from shim import UserError
from shim.build import archive, bundle, verify
from shim.commands import print_message, require_32_bit_game, require_game
from shim.install import config, installer, launch, wine_override


def build_command(options: argparse.Namespace) -> None:
    """Make the files that go beside a game."""
    if options.out.exists() and not options.out.is_dir():
        raise UserError(f"{options.out} is not a folder.")
    bundle_folder = bundle.build(options.python)
    if options.zip:
        print_message(f"Built. Unzip {archive.write(bundle_folder, options.out)} beside a game.")
    else:
        _install_bundle(bundle_folder, options.out)
        print_message(f"Built. Copy everything in {options.out} beside a game.")


def verify_command(options: argparse.Namespace) -> int:
    """Check a built DLL and its core, without running them."""
    findings = verify.verify(options.dll)
    for section, group in itertools.groupby(findings, lambda finding: finding.section):
        print(section)
        for finding in group:
            print(f"  {finding.text}" + (f"  WRONG: {finding.error}" if finding.error else ""))
    error_count = sum(bool(finding.error) for finding in findings)
    print(f"{len(findings)} checks, {error_count} wrong")
    return int(error_count > 0)


def install_command(options: argparse.Namespace) -> None:
    """Put freedirect beside a game."""
    game = require_32_bit_game(options.game)
    if options.permanent and not launch.wine_command():
        raise UserError("--permanent is for Wine. Windows needs no override.")
    install_for(game, bundle.build(options.python))
    if options.permanent:
        print_message(f"Wine now uses it for {game.name} in {wine_override.apply(game)}.")
    elif sys.platform != "win32":
        print_message(launch.override_advice(game.parent))


def uninstall_command(options: argparse.Namespace) -> None:
    """Leave a game's folder, and its Wine prefix, as they were before the install."""
    folder = options.game if options.game.is_dir() else options.game.absolute().parent
    kept = installer.uninstall(folder)
    for name in kept or []:
        print_message(f"Kept {name}: files have changed since the install.")
    if kept is not None:
        print_message(f"Uninstalled from {folder}.")
    restored = wine_override.undo(folder)
    for backup in restored:
        print_message(f"Took the override for {backup.program} out of {backup.prefix}.")
    if kept is None and not restored:
        raise UserError(f"freedirect is not installed in {folder}.")


def config_command(options: argparse.Namespace) -> None:
    """Show or change a game's settings."""
    game = require_game(options.game)
    if options.value is not None:
        config.change(game, options.key, options.value)
    settings = config.load(game, lambda warning: print_message(f"freedirect: {warning}"))
    if options.key is None:
        for name in (setting.name for setting in settings.declared):
            print(
                f"{name:17} = {config.format_value(settings, name):19} ; {settings.origins[name]}"
            )
    elif options.value is None:
        print(config.format_value(settings, options.key))
    else:
        name = settings.find(options.key).name
        origin = settings.origins[name]
        if origin == env_variable_for(name):
            print_message(f"Saved, but {origin} overrides the file for as long as it is set.")
        else:
            print_message(
                f"{game.name} now has {name} = {config.format_value(settings, name)} ({origin})."
            )


def install_for(game: Path, bundle_folder: Path) -> None:
    _install_bundle(bundle_folder, game.parent, game)
    print_message(f"Installed in {game.parent}.")
    if installer.cannot_redirect_com(bundle_folder, game):
        print_message(
            f"{game.name} has a manifest inside, so it gets freedirect only if it loads it by name."
        )


def _install_bundle(bundle_folder: Path, folder: Path, game: Path | None = None) -> None:
    for original, renamed in installer.install(bundle_folder, folder, game).items():
        print_message(
            f"{original} was in the way, and is now {renamed}. Uninstalling brings it back."
        )
