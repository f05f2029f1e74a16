"""This module builds and runs Windows programs under Wine, and examines the X server's screen."""

import os
import queue
import re
import subprocess
import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from PIL import Image, ImageGrab

from shim.build import compiler
from shim.install import launch

TESTS = Path(__file__).parent
SAMPLES = TESTS.parent / "samples"
# A program that prints nothing, or does not exit, for this many seconds is taken to have hung.
TIMEOUT = 60


def compile_programs(folder):
    """Compile the samples and the test programs into the folder."""
    screen_sources = TESTS / "screen/programs"
    harness = TESTS / "abi/harness.c"
    sound_sources = [SAMPLES / "notes.c", SAMPLES / "sample.c"]
    sources = {
        "demo": [SAMPLES / "demo.c", *sound_sources],
        "chimes": [SAMPLES / "chimes.c", *sound_sources],
        "sound_client": [TESTS / "sound/client.c", TESTS / "sound/simulation.c", *sound_sources],
        "streaming": [TESTS / "sound/streaming.c", SAMPLES / "sample.c"],
        "hwanse2": [SAMPLES / "hwanse2.c", SAMPLES / "sample.c"],
        "scores": [SAMPLES / "scores.c", SAMPLES / "sample.c"],
        "scene": [*sorted(SAMPLES.glob("scene*.c")), SAMPLES / "sample.c"],
        "abi": sorted((TESTS / "abi").rglob("*.c")),
        "awkward": [
            harness,
            TESTS / "abi/direct3d.c",
            screen_sources / "helpers.c",
            TESTS / "tools/awkward.c",
        ],
        "by_com": [TESTS / "shim/by_com.c"],
        "late_loader": [screen_sources / "late_loading/game.c"],
    }
    for name, files in sources.items():
        compiler.windows_program(files, folder / f"{name}.exe")
    screen_cases = [harness, *sorted(screen_sources.glob("*.c"))]
    libraries = ["avifil32", "comctl32", "dinput", "dinput8", "msimg32", "msvfw32", "oleaut32"]
    compiler.windows_program(screen_cases, folder / "screen_cases.exe", "O2", *libraries)
    for name in ("screen_cases", "late_loader"):
        subprocess.run(
            ["upx", "-qq", "-o", f"packed_{name}.exe", f"{name}.exe"], cwd=folder, check=True
        )
    compiler.cc(
        *compiler.WIN32,
        "-shared",
        screen_sources / "late_loading/game_dll.c",
        "-o",
        "late.dll",
        cwd=folder,
    )


class Program:
    """This is a Windows program that runs under Wine. Leaving its `with` block kills it.

    With `reference`, it uses Wine's own ddraw and dsound. With `machine`, it runs in that
    machine's network namespace. Other keyword arguments are environment variables.
    """

    def __init__(self, path, *arguments, reference=False, machine=None, **environment):
        overrides = os.environ["WINEDLLOVERRIDES"]
        overrides = f"{overrides};ddraw,dsound=b" if reference else launch.overrides(overrides)
        environment |= machine.environment if machine else {}
        self._stderr = tempfile.TemporaryFile()  # noqa: SIM115
        self.process = subprocess.Popen(
            [*(machine.command_prefix if machine else []), "wine", path, *arguments],
            cwd=path.parent,
            env={**os.environ, "WINEDLLOVERRIDES": overrides, **environment},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._stderr,
            text=True,
            errors="replace",
        )
        self._lines = queue.Queue()
        threading.Thread(target=self._read_stdout, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self._stderr.close()

    def _read_stdout(self):
        for line in self.process.stdout:
            self._lines.put(line.rstrip())
        self._lines.put(None)

    def line(self, timeout=TIMEOUT):
        """Return the next line of output, or None if the output has ended or the program hangs."""
        try:
            return self._lines.get(timeout=timeout)
        except queue.Empty:
            return None

    def expect(self, word):
        """Check that the next line begins with `word`, and return the numbers that follow it."""
        first, *rest = (self.line() or "nothing").split()
        assert first == word, f"{first} {' '.join(rest)}\n{self.logged_errors()}"
        return [int(number, 0) for number in rest]

    def resume(self):
        """Send a line of input, which lets a paused program continue."""
        self.process.stdin.write("\n")
        self.process.stdin.flush()

    def finish(self):
        """Close the program's input, wait for it to exit, and return its exit code."""
        self.process.stdin.close()
        return self.process.wait(TIMEOUT)

    def errors(self):
        return os.pread(self._stderr.fileno(), 1 << 20, 0).decode(errors="replace")

    def logged_errors(self):
        """Return standard error if it has a log entry, a crash or a failure, or else no text."""
        text = self.errors()
        return text if "freedirect" in text or "Unhandled" in text or "failed" in text else ""


def run_cases(start, names, failure_pattern="Traceback", timeout=TIMEOUT):
    """Run the named cases of a C test program, and return the lines that each printed.

    A case also fails if it logs a match of the regular expression `failure_pattern`. After a
    crash or a hang, a new process runs the remaining cases.
    """
    remaining, outputs = list(names), {}
    while remaining:
        with start(*remaining) as program:
            line, checked_length = "end", 0
            while remaining and line == "end":
                name = remaining.pop(0)
                assert program.line() == f"begin {name}", program.logged_errors()
                outputs[name] = []
                while (line := program.line(timeout)) not in ("end", None):
                    outputs[name].append(line)
                log = program.logged_errors()
                if line is None or re.search(failure_pattern, log[checked_length:]):
                    outputs[name].append(f"crashed, hung or raised: {log[checked_length:]}")
                checked_length = len(log)
    return outputs


def screenshot():
    """Return a screenshot as an array of rows of RGB pixels."""
    return np.asarray(ImageGrab.grab().convert("RGB"))


def save_screenshot(picture=None):
    """Save the picture, or else the screen, for a failure's message. Return the file's path."""
    path = Path(tempfile.mkdtemp()) / "evidence.png"
    Image.fromarray((screenshot() if picture is None else picture).astype(np.uint8)).save(path)
    return path


def xdotool(*arguments):
    subprocess.run(["xdotool", *map(str, arguments)], check=True)


def find_window(title):
    """Wait until a window with this title is visible, and return its X window ID."""
    command = ["xdotool", "search", "--onlyvisible", "--name", f"^{title}$"]
    found = eventually(lambda: subprocess.run(command, capture_output=True).stdout.split())
    assert found, f"no window is called {title}"
    return int(found[-1])


def activate(window):
    """Give the window the focus. Retry, since Wine 10 refuses it while restoring a window."""

    def is_active():
        xdotool("windowactivate", window, "sleep", 0.5)
        active = subprocess.run(["xdotool", "getactivewindow"], capture_output=True).stdout
        return active.strip() == b"%d" % window

    assert eventually(is_active)


def client_rect(title):
    """Return the left, top, width and height of a window's client area on the real desktop."""
    while True:
        command = ["xwininfo", "-id", str(find_window(title))]
        text = subprocess.run(command, capture_output=True, text=True).stdout
        if found := re.findall(r"(?:Absolute upper-left [XY]|Width|Height): +(-?\d+)", text):
            return tuple(map(int, found))


@contextmanager
def foreign_window():
    """Show the window of a program outside Wine, which takes the focus."""
    with subprocess.Popen(["xmessage", "-geometry", "200x100+1000+600", "other"]) as process:
        try:
            find_window("xmessage")
            yield
        finally:
            process.terminate()


def pointer_position():
    text = subprocess.check_output(["xdotool", "getmouselocation"], text=True)
    return tuple(map(int, re.findall(r"[xy]:(\d+)", text)))


def eventually(check, seconds=20):
    """Call `check` until its result is true or the time is up, and return its last result."""
    deadline = time.monotonic() + seconds
    while not (result := check()) and time.monotonic() < deadline:
        time.sleep(0.05)
    return result


def assert_shows(picture, left=0, top=0, tolerance=0):
    """Wait until the screen shows the picture at this position, and fail if it never does."""
    height, width, _ = picture.shape

    def actual():
        return screenshot()[top : top + height, left : left + width]

    if not eventually(lambda: abs(actual().astype(int) - picture).max() <= tolerance):
        evidence = save_screenshot(np.vstack([picture, actual()]))
        raise AssertionError(f"{(actual() != picture).any(axis=2).sum()} pixels differ: {evidence}")


def scaled(picture, width, height):
    """Resize the picture by nearest-neighbour sampling."""
    rows = np.arange(height) * picture.shape[0] // height
    columns = np.arange(width) * picture.shape[1] // width
    return picture[rows][:, columns]


def viewport(width, height, aspect=(4, 3)):
    """Return the left, top, width and height of the largest centred area of this aspect ratio."""
    area_width = min(width, height * aspect[0] // aspect[1])
    area_height = min(height, width * aspect[1] // aspect[0])
    return (width - area_width) // 2, (height - area_height) // 2, area_width, area_height


def letterboxed(picture, width, height, area, scale=scaled):
    """Return a black picture of this size, with `picture` scaled into the rectangle `area`."""
    left, top, area_width, area_height = area
    window = np.zeros((height, width, 3), int)
    resized = scale(picture, area_width, area_height)
    window[top : top + area_height, left : left + area_width] = resized
    return window


def fullscreen(picture, aspect=(4, 3), scale=scaled):
    """Return the desktop as it looks with the picture scaled to fit, between black bars."""
    height, width, _ = screenshot().shape
    return letterboxed(picture, width, height, viewport(width, height, aspect), scale)
