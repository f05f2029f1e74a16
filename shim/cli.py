"""The `freedirect` command: its options, and how it fails."""

import argparse
import contextlib
import io
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from freedirect import __version__
from freedirect.settings.kinds import Mistake
from shim import (
    Problem,
)
from shim.commands import installing, looking, running, say
from shim.inspection import page, text


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):  # a folder may have letters that a console lacks
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status: int | None = options.command(options)
    except (Problem, Mistake) as problem:
        say(f"freedirect: {problem}")
        return 1
    except BrokenPipeError:  # as from `| head`; Python must not try the rest again at exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        say(f"freedirect: {where}{error.strerror or error}")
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

    def add(
        name: str,
        command: Callable[[argparse.Namespace], int | None],
        *,
        builds: bool = True,
        game: bool = True,
    ) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=command.__doc__, description=command.__doc__)
        added.set_defaults(command=command)
        if game:
            added.add_argument("game", type=Path, metavar="GAME.exe", help="the game's program")
        if builds:
            meaning = "bundle this 32-bit Python 3.12 from python.org, not the pinned download"
            added.add_argument("--python", type=Path, metavar="DIR", help=meaning)
        return added

    build = add("build", installing.build_command, game=False)
    build.add_argument(
        "--out", type=Path, default=Path("dist"), metavar="DIR", help="put them here, not in dist"
    )
    build.add_argument("--zip", action="store_true", help="as one archive, to give to a player")
    add("verify", installing.verify_command, builds=False, game=False).add_argument(
        "dll", type=Path, metavar="DLL", help="such as dist/ddraw.dll"
    )
    add("install", installing.install_command).add_argument(
        "--permanent",
        action="store_true",
        help="make your Wine prefix use it for this game however that is started, until uninstall",
    )
    add("uninstall", installing.uninstall_command, builds=False)
    configure = add("config", installing.config_command, builds=False)
    configure.add_argument("key", nargs="?", metavar="KEY", help="show only this setting")
    configure.add_argument("value", nargs="?", metavar="VALUE", help="change it to this")
    run = add("run", running.run_command)
    run.add_argument("--trace", action="store_true", help="write each DirectX call to a file")
    run.add_argument("--record", type=Path, metavar="FILE", help="record the picture, for replay")
    rest = run.add_argument(
        "arguments", nargs=argparse.REMAINDER, metavar="ARGS", help="for the game"
    )
    rest.required = False  # or argparse says that it is missing, whenever the game is
    inspect = add("inspect", looking.inspect_command, builds=False)
    forms = inspect.add_mutually_exclusive_group()
    for flag, form, meaning in [
        ("--json", text.as_json, "print JSON"),
        ("--html", page.page, "print a web page that needs no other file"),
    ]:
        forms.add_argument(flag, dest="form", action="store_const", const=form, help=meaning)
    inspect.set_defaults(form=text.for_terminal)
    add("doctor", looking.doctor_command, builds=False)
    replay, report = (
        add("replay", looking.replay_command, game=False),
        add("report", looking.report_command, game=False),
    )
    for one in (replay, report):
        one.add_argument("recording", type=Path, metavar="FILE", help="from 'run --record'")
    replay.add_argument(
        "--out", type=Path, metavar="PATH", help="a new folder, or an animation ending in .png"
    )
    replay.add_argument("--frames", type=_frames, metavar="A-B", help="only these, counting from 1")
    report.add_argument("--out", type=Path, metavar="PAGE.html", help="a new file")
    report.add_argument("--frame", type=_frame, metavar="N", help="default: a busy one")
    demo = add("demo", running.demo_command, game=False)
    demo.add_argument("--windowed", action="store_true", help="in a window, not fullscreen")
    demo.add_argument("--frames", type=int, metavar="N", help="stop after this many frames")
    return parser


def _frames(text: str) -> range:
    first, dash, last = (part.strip() for part in text.partition("-"))
    with contextlib.suppress(ValueError):
        frames = range(int(first), int(last or (1 << 31 if dash else first)) + 1)
        if frames and frames.start > 0:
            return frames
    raise argparse.ArgumentTypeError(f"{text!r} is not like 7, 7-90 or 7-")


def _frame(text: str) -> range:
    with contextlib.suppress(argparse.ArgumentTypeError):
        if len(frames := _frames(text)) == 1:
            return frames
    raise argparse.ArgumentTypeError(f"{text!r} is not one frame, counting from 1")
