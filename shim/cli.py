"""The `freedirect` command."""

import argparse
import contextlib
import io
import itertools
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

import pefile

from freedirect import __version__
from freedirect.api.names import printable
from freedirect.settings import Settings, file
from freedirect.settings.kinds import Mistake
from freedirect.settings.loading import variable_for
from shim import (
    Problem,
    archive,
    bundle,
    cache,
    compiler,
    config,
    doctor,
    install,
    launch,
    override,
    paths,
    project_file,
    verify,
)
from shim.inspection import findings, page, text
from shim.replay import outputs
from shim.replay.playing import Recording


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):  # a folder may have letters that a console lacks
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status: int | None = options.command(options)
    except (Problem, Mistake) as problem:
        _say(f"freedirect: {problem}")
        return 1
    except BrokenPipeError:  # as from `| head`; Python must not try the rest again at exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        _say(f"freedirect: {where}{error.strerror or error}")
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

    build = add("build", _build, game=False)
    build.add_argument(
        "--out", type=Path, default=Path("dist"), metavar="DIR", help="put them here, not in dist"
    )
    build.add_argument("--zip", action="store_true", help="as one archive, to give to a player")
    add("verify", _verify, builds=False, game=False).add_argument(
        "dll", type=Path, metavar="DLL", help="such as dist/ddraw.dll"
    )
    add("install", _install).add_argument(
        "--permanent",
        action="store_true",
        help="make your Wine prefix use it for this game however that is started, until uninstall",
    )
    add("uninstall", _uninstall, builds=False)
    configure = add("config", _config, builds=False)
    configure.add_argument("key", nargs="?", metavar="KEY", help="show only this setting")
    configure.add_argument("value", nargs="?", metavar="VALUE", help="change it to this")
    run = add("run", _run)
    run.add_argument("--trace", action="store_true", help="write each DirectX call to a file")
    run.add_argument("--record", type=Path, metavar="FILE", help="record the picture, for replay")
    rest = run.add_argument(
        "arguments", nargs=argparse.REMAINDER, metavar="ARGS", help="for the game"
    )
    rest.required = False  # or argparse says that it is missing, whenever the game is
    inspect = add("inspect", _inspect, builds=False)
    forms = inspect.add_mutually_exclusive_group()
    for flag, form, meaning in [
        ("--json", text.as_json, "print JSON"),
        ("--html", page.page, "print a web page that needs no other file"),
    ]:
        forms.add_argument(flag, dest="form", action="store_const", const=form, help=meaning)
    inspect.set_defaults(form=text.for_terminal)
    add("doctor", _doctor, builds=False)
    replay, report = add("replay", _replay, game=False), add("report", _report, game=False)
    for one in (replay, report):
        one.add_argument("recording", type=Path, metavar="FILE", help="from 'run --record'")
    replay.add_argument(
        "--out", type=Path, metavar="PATH", help="a new folder, or an animation ending in .png"
    )
    replay.add_argument("--frames", type=_frames, metavar="A-B", help="only these, counting from 1")
    report.add_argument("--out", type=Path, metavar="PAGE.html", help="a new file")
    report.add_argument("--frame", type=_frames, metavar="N", help="default: a busy one")
    demo = add("demo", _demo, game=False)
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


def _build(options: argparse.Namespace) -> None:
    """Make the files that go beside a game."""
    if options.out.exists() and not options.out.is_dir():
        raise Problem(f"{options.out} is not a folder.")
    built = bundle.build(options.python)
    if options.zip:
        _say(f"Built. Unzip {archive.write(built, options.out)} beside a game.")
    else:
        _place(built, options.out)
        _say(f"Built. Copy everything in {options.out} beside a game.")


def _verify(options: argparse.Namespace) -> int:
    """Check a built DLL and its core, without running them."""
    findings = verify.verify(options.dll)
    for section, group in itertools.groupby(findings, lambda finding: finding.section):
        print(section)
        for finding in group:
            print(f"  {finding.text}" + (f"  WRONG: {finding.wrong}" if finding.wrong else ""))
    wrong = sum(bool(finding.wrong) for finding in findings)
    print(f"{len(findings)} checks, {wrong} wrong")
    return int(wrong > 0)


def _install(options: argparse.Namespace) -> None:
    """Put freedirect beside a game."""
    game = _checked(options.game)
    if options.permanent and not launch.wine_prefix():
        raise Problem("--permanent is for Wine. Windows needs no override.")
    _install_for(game, bundle.build(options.python))
    if options.permanent:
        _say(f"Wine now uses it for {game.name} in {override.make(game)}.")
    elif sys.platform != "win32":
        _say(launch.ADVICE)


def _uninstall(options: argparse.Namespace) -> None:
    """Leave a game's folder, and its Wine prefix, as they were before the install."""
    folder = options.game if options.game.is_dir() else options.game.absolute().parent
    kept = install.uninstall(folder)
    for name in kept or []:
        _say(f"Kept {name}: files have changed since the install.")
    if kept is not None:
        _say(f"Uninstalled from {folder}.")
    undone = override.undo(folder)
    for note in undone:
        _say(f"Took the override for {note.program} out of {note.prefix}.")
    if kept is None and not undone:
        raise Problem(f"freedirect is not installed in {folder}.")


def _config(options: argparse.Namespace) -> None:
    """Show or change a game's settings."""
    game = _existing(options.game)
    if options.value is not None:
        config.change(game, options.key, options.value)
    settings = config.load(game, lambda complaint: _say(f"freedirect: {complaint}"))
    if options.key is None:
        for name in (setting.name for setting in settings.declared):
            print(f"{name:17} = {config.spelled(settings, name):19} ; {settings.origins[name]}")
    elif options.value is None:
        print(config.spelled(settings, options.key))
    else:
        name = settings.named(options.key).name
        origin = settings.origins[name]
        if origin == variable_for(name):
            _say(f"Saved, but {origin} overrides the file for as long as it is set.")
        else:
            _say(f"{game.name} now has {name} = {config.spelled(settings, name)} ({origin}).")


def _run(options: argparse.Namespace) -> int:
    """Run a game, under Wine unless this is Windows. Installs first if need be."""
    game = _checked(options.game)
    variables = {variable_for("trace"): "on"} if options.trace else {}
    if options.record:
        variables[variable_for("record")] = _recordable(options.record)
    launch.wine_prefix()
    built = bundle.build(options.python)
    try:
        if not install.is_current(built, game):
            _install_for(game, built)
    except PermissionError:
        if not install.is_usable(game.parent):
            raise
        _say(f"{game.parent} cannot be changed, so the game gets the freedirect that is there.")
    earlier = _traces(game.parent)
    status = launch.run(game, options.arguments, variables)
    if options.record and options.record.exists():
        _say(f"The recording is in {options.record}")
    elif options.record:
        _say(
            "There is no recording, so the game did not reach freedirect. Try 'freedirect doctor'."
        )
    traces = sorted(_traces(game.parent) - earlier)
    for trace in traces:
        _say(f"The trace is in {trace}")
    if options.trace and not traces:
        if os.access(game.parent, os.W_OK):
            _say(
                "There is no trace, so the game did not reach freedirect. Try 'freedirect doctor'."
            )
        else:
            _say(f"There is no trace, since {game.parent} is read-only.")
    return status


def _recordable(path: Path) -> str:
    """Better to hear of it now than after playing."""
    if paths.found(path.parent, path.name).exists():
        raise Problem(f"{path} is there already. Name a new file to record to.")
    name = Settings().named("record").read(str(path.absolute()))
    path.open("xb").close()
    path.unlink()
    return str(name)


def _replay(options: argparse.Namespace) -> int:
    """Make a recording's frames again, without the game: PNG files, or an animation."""
    recording = Recording.at(options.recording)
    wanted = recording.chosen(options.frames)
    outputs.require_room(out := options.out or Path(f"{recording.path.stem}-frames"))
    launch.wine_prefix()
    differing = outputs.frames(recording, bundle.build(options.python), wanted, out)
    if recording.is_cut_off:
        _say(f"{recording.path} was cut off after frame {len(recording.sizes)}.")
    verdict = f"{len(differing)} differ, from frame {differing[0]} on" if differing else "all exact"
    _say(f"Wrote {len(wanted)} frames to {out}: {verdict}.")
    return int(bool(differing))


def _report(options: argparse.Namespace) -> None:
    """Make a page that steps through one frame of a recording."""
    recording = Recording.at(options.recording)
    frame = recording.chosen(options.frame)[0] if options.frame else recording.busy_frame()
    outputs.require_room(out := options.out or Path(f"{recording.path.stem}-{frame}.html"))
    launch.wine_prefix()
    outputs.report(recording, bundle.build(options.python), range(frame, frame + 1), out)
    _say(f"Wrote frame {frame} of {len(recording.sizes)} to {out}")


def _traces(folder: Path) -> set[Path]:
    return set(folder.glob("*-trace-*.txt"))


def _inspect(options: argparse.Namespace) -> None:
    """List a game's DirectX calls, without running it."""
    print(options.form(findings.inspect(options.game)), flush=True)


def _doctor(options: argparse.Namespace) -> int:
    """Find why a game shows or plays nothing."""
    remarks = list(doctor.examine(_existing(options.game)))
    print(doctor.report(remarks))
    return int(any(remark.level == "problem" for remark in remarks))


def _demo(options: argparse.Namespace) -> int:
    """Run a sample program. Escape ends it."""
    launch.wine_prefix()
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


def _install_for(game: Path, built: Path) -> None:
    _place(built, game.parent, game)
    _say(f"Installed in {game.parent}.")
    if install.is_out_of_reach(built, game):
        _say(
            f"{game.name} has a manifest inside, so it gets freedirect only if it loads it by name."
        )


def _place(built: Path, folder: Path, game: Path | None = None) -> None:
    for before, after in install.install(built, folder, game).items():
        _say(f"{before} was in the way, and is now {after}. Uninstalling brings it back.")


def _existing(game: Path) -> Path:
    path = paths.found(game.parent, game.name)
    if not path.is_file():
        raise Problem(f"{game} is not a file. Name the game's .exe.")
    return path.absolute()


def _checked(game: Path) -> Path:
    path = _existing(game)
    path.open("rb").close()  # pefile would hide the reason in a bare Exception
    try:
        with pefile.PE(path, fast_load=True) as program:
            machine = program.FILE_HEADER.Machine
    except pefile.PEFormatError:
        machine = None
    if machine != pefile.MACHINE_TYPE["IMAGE_FILE_MACHINE_I386"]:
        raise Problem(f"{game} is not a 32-bit Windows program.")
    return path


def _say(message: str) -> None:
    print(*map(printable, message.split("\n")), sep="\n", file=sys.stderr)
