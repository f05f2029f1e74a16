"""This module parses the options of the `freedirect` command, and reports its errors."""

import argparse
import contextlib
import io
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from freedirect import __version__
from freedirect.settings.kinds import SettingError
from shim import UserError
from shim.commands import diagnosing, installing, print_message, running
from shim.inspection import page, text


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):  # a path may have unprintable characters
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status: int | None = options.command(options)
    except (UserError, SettingError) as error:
        print_message(f"freedirect: {error}")
        return 1
    except BrokenPipeError:  # for example after `| head`; prevent another flush at exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        prefix = f"{error.filename}: " if error.filename else ""
        print_message(f"freedirect: {prefix}{error.strerror or error}")
        return 1
    except KeyboardInterrupt:
        return 130
    return status or 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="freedirect",
        description="DirectX for the 32-bit Windows games of 1995-2002.",
        epilog="'freedirect COMMAND --help' gives a command's options.",
    )
    parser.add_argument("--version", action="version", version=f"freedirect {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def add_command(
        name: str,
        command: Callable[[argparse.Namespace], int | None],
        *,
        takes_python: bool = True,
        takes_game: bool = True,
    ) -> argparse.ArgumentParser:
        subparser = commands.add_parser(name, help=command.__doc__, description=command.__doc__)
        subparser.set_defaults(command=command)
        if takes_game:
            subparser.add_argument("game", type=Path, metavar="GAME.exe", help="the game's program")
        if takes_python:
            help_text = "bundle this 32-bit Python 3.12 from python.org, not the pinned download"
            subparser.add_argument("--python", type=Path, metavar="DIR", help=help_text)
        return subparser

    build = add_command("build", installing.build_command, takes_game=False)
    build.add_argument(
        "--out", type=Path, default=Path("dist"), metavar="DIR", help="put them here, not in dist"
    )
    build.add_argument("--zip", action="store_true", help="as one archive, to give to a player")
    add_command(
        "verify", installing.verify_command, takes_python=False, takes_game=False
    ).add_argument("dll", type=Path, metavar="DLL", help="such as dist/ddraw.dll")
    add_command("install", installing.install_command).add_argument(
        "--permanent",
        action="store_true",
        help="make your Wine prefix use it for this game however that is started, until uninstall",
    )
    add_command("uninstall", installing.uninstall_command, takes_python=False)
    configure = add_command("config", installing.config_command, takes_python=False)
    configure.add_argument("key", nargs="?", metavar="KEY", help="show only this setting")
    configure.add_argument("value", nargs="?", metavar="VALUE", help="change it to this")
    run = add_command("run", running.run_command)
    run.add_argument("--trace", action="store_true", help="write each DirectX call to a file")
    run.add_argument("--record", type=Path, metavar="FILE", help="record the picture, for replay")
    game_arguments = run.add_argument(
        "arguments", nargs=argparse.REMAINDER, metavar="ARGS", help="for the game"
    )
    # Otherwise argparse reports ARGS as missing whenever the game is missing.
    game_arguments.required = False
    inspect = add_command("inspect", diagnosing.inspect_command, takes_python=False)
    formats = inspect.add_mutually_exclusive_group()
    for flag, formatter, help_text in [
        ("--json", text.as_json, "print JSON"),
        ("--html", page.page, "print a web page that needs no other file"),
    ]:
        formats.add_argument(
            flag, dest="formatter", action="store_const", const=formatter, help=help_text
        )
    inspect.set_defaults(formatter=text.for_terminal)
    add_command("doctor", diagnosing.doctor_command, takes_python=False)
    replay = add_command("replay", diagnosing.replay_command, takes_game=False)
    report = add_command("report", diagnosing.report_command, takes_game=False)
    for subparser in (replay, report):
        subparser.add_argument("recording", type=Path, metavar="FILE", help="from 'run --record'")
    replay.add_argument(
        "--out", type=Path, metavar="PATH", help="a new folder, or an animation ending in .png"
    )
    replay.add_argument(
        "--frames", type=_parse_frame_range, metavar="A-B", help="only these, counting from 1"
    )
    report.add_argument("--out", type=Path, metavar="PAGE.html", help="a new file")
    report.add_argument("--frame", type=_parse_frame, metavar="N", help="default: a busy one")
    demo = add_command("demo", running.demo_command, takes_game=False)
    demo.add_argument("--windowed", action="store_true", help="in a window, not fullscreen")
    demo.add_argument("--frames", type=int, metavar="N", help="stop after this many frames")
    return parser


def _parse_frame_range(text: str) -> range:
    first, dash, last = (part.strip() for part in text.partition("-"))
    with contextlib.suppress(ValueError):
        frames = range(int(first), int(last or (1 << 31 if dash else first)) + 1)
        if frames and frames.start > 0:
            return frames
    raise argparse.ArgumentTypeError(f"{text!r} is not like 7, 7-90 or 7-")


def _parse_frame(text: str) -> range:
    with contextlib.suppress(argparse.ArgumentTypeError):
        if len(frames := _parse_frame_range(text)) == 1:
            return frames
    raise argparse.ArgumentTypeError(f"{text!r} is not one frame, counting from 1")
