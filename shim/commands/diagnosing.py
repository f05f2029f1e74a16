"""These commands examine a game or a recording, without running the game.

A replay runs freedirect itself, so it needs the bundle: the built DLLs and their runtime.
"""

import argparse
from pathlib import Path

from shim.build import bundle
from shim.commands import print_message, require_game
from shim.inspection import findings
from shim.install import doctor, launch
from shim.replay import outputs
from shim.replay.playback import Recording


def inspect_command(options: argparse.Namespace) -> None:
    """List a game's DirectX calls, without running it."""
    print(options.formatter(findings.inspect(options.game)), flush=True)


def doctor_command(options: argparse.Namespace) -> int:
    """Find why a game shows or plays nothing."""
    diagnoses = list(doctor.examine(require_game(options.game)))
    print(doctor.format_report(diagnoses))
    return int(any(diagnosis.level == "problem" for diagnosis in diagnoses))


def replay_command(options: argparse.Namespace) -> int:
    """Make a recording's frames again, without the game: PNG files, or an animation."""
    recording = Recording.load(options.recording)
    frames = recording.select_frames(options.frames)
    outputs.check_output_path(out := options.out or Path(f"{recording.path.stem}-frames"))
    launch.require_wine()
    differing = outputs.write_frames(recording, bundle.build(options.python), frames, out)
    if recording.is_truncated:
        print_message(f"{recording.path} was cut off after frame {recording.frame_count}.")
    verdict = f"{len(differing)} differ, from frame {differing[0]} on" if differing else "all exact"
    print_message(f"Wrote {len(frames)} frames to {out}: {verdict}.")
    return int(bool(differing))


def report_command(options: argparse.Namespace) -> None:
    """Make a page that steps through one frame of a recording."""
    recording = Recording.load(options.recording)
    frame = (
        recording.select_frames(options.frame)[0]
        if options.frame
        else recording.choose_default_frame()
    )
    outputs.check_output_path(out := options.out or Path(f"{recording.path.stem}-{frame}.html"))
    launch.require_wine()
    outputs.write_report(recording, bundle.build(options.python), range(frame, frame + 1), out)
    print_message(f"Wrote frame {frame} of {recording.frame_count} to {out}")
