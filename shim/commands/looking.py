"""The commands that look into a game or a recording, without running the game."""

import argparse
from pathlib import Path

from shim import (
    bundle,
    doctor,
    launch,
)
from shim.commands import existing_game, say
from shim.inspection import findings
from shim.replay import outputs
from shim.replay.playing import Recording


def inspect_command(options: argparse.Namespace) -> None:
    """List a game's DirectX calls, without running it."""
    print(options.form(findings.inspect(options.game)), flush=True)


def doctor_command(options: argparse.Namespace) -> int:
    """Find why a game shows or plays nothing."""
    remarks = list(doctor.examine(existing_game(options.game)))
    print(doctor.report(remarks))
    return int(any(remark.level == "problem" for remark in remarks))


def replay_command(options: argparse.Namespace) -> int:
    """Make a recording's frames again, without the game: PNG files, or an animation."""
    recording = Recording.at(options.recording)
    wanted = recording.chosen(options.frames)
    outputs.require_room(out := options.out or Path(f"{recording.path.stem}-frames"))
    launch.wine_command()
    differing = outputs.frames(recording, bundle.build(options.python), wanted, out)
    if recording.is_cut_off:
        say(f"{recording.path} was cut off after frame {len(recording.sizes)}.")
    verdict = f"{len(differing)} differ, from frame {differing[0]} on" if differing else "all exact"
    say(f"Wrote {len(wanted)} frames to {out}: {verdict}.")
    return int(bool(differing))


def report_command(options: argparse.Namespace) -> None:
    """Make a page that steps through one frame of a recording."""
    recording = Recording.at(options.recording)
    frame = recording.chosen(options.frame)[0] if options.frame else recording.busy_frame()
    outputs.require_room(out := options.out or Path(f"{recording.path.stem}-{frame}.html"))
    launch.wine_command()
    outputs.report(recording, bundle.build(options.python), range(frame, frame + 1), out)
    say(f"Wrote frame {frame} of {len(recording.sizes)} to {out}")
