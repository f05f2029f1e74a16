"""Runs Windows programs under Wine, and looks at the X server's screen."""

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
PATIENCE = 60


def compile_programs(folder):
    harness = TESTS / "abi/harness.c"
    with_sound = [SAMPLES / "notes.c", SAMPLES / "sample.c"]
    sources = {
        "demo": [SAMPLES / "demo.c", *with_sound],
        "chimes": [SAMPLES / "chimes.c", *with_sound],
        "remote": [TESTS / "sound/remote.c", *with_sound],
        "streaming": [TESTS / "sound/streaming.c", SAMPLES / "sample.c"],
        "hwanse2": [SAMPLES / "hwanse2.c", SAMPLES / "sample.c"],
        "scores": [SAMPLES / "scores.c", SAMPLES / "sample.c"],
        "scene": [*sorted(SAMPLES.glob("scene*.c")), SAMPLES / "sample.c"],
        "abi": sorted((TESTS / "abi").glob("*.c")),
        "awkward": [
            harness,
            TESTS / "abi/direct3d.c",
            TESTS / "screen/stage.c",
            TESTS / "tools/awkward.c",
        ],
        "by_com": [TESTS / "shim/by_com.c"],
        "late_loader": [TESTS / "screen/dll/late_loader.c"],
    }
    for name, files in sources.items():
        compiler.windows_program(files, folder / f"{name}.exe")
    scenes = [harness, *sorted((TESTS / "screen").glob("*.c"))]
    libraries = ["avifil32", "comctl32", "dinput", "dinput8", "msimg32", "msvfw32", "oleaut32"]
    compiler.windows_program(scenes, folder / "scenes.exe", "O2", *libraries)
    for name in ("scenes", "late_loader"):
        subprocess.run(
            ["upx", "-qq", "-o", f"packed_{name}.exe", f"{name}.exe"], cwd=folder, check=True
        )
    compiler.cc(
        *compiler.WIN32, "-shared", TESTS / "screen/dll/late.c", "-o", "late.dll", cwd=folder
    )


class Program:
    def __init__(self, path, *arguments, reference=False, machine=None, **environment):
        overrides = os.environ["WINEDLLOVERRIDES"]
        overrides = f"{overrides};ddraw,dsound=b" if reference else launch.overrides(overrides)
        environment |= machine.environment if machine else {}
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        self.process = subprocess.Popen(
            [*(machine.enter if machine else []), "wine", path, *arguments],
            cwd=path.parent,
            env={**os.environ, "WINEDLLOVERRIDES": overrides, **environment},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            text=True,
            errors="replace",
        )
        self._lines = queue.Queue()
        threading.Thread(target=self._read, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self._errors.close()

    def _read(self):
        for line in self.process.stdout:
            self._lines.put(line.rstrip())
        self._lines.put(None)

    def line(self, patience=PATIENCE):
        """The next line of output; None at its end, or if the program hangs."""
        try:
            return self._lines.get(timeout=patience)
        except queue.Empty:
            return None

    def expect(self, word):
        """The numbers on the next line, which must begin with `word`."""
        first, *rest = (self.line() or "nothing").split()
        assert first == word, f"{first} {' '.join(rest)}\n{self.complaints()}"
        return [int(number, 0) for number in rest]

    def go_on(self):
        self.process.stdin.write("\n")
        self.process.stdin.flush()

    def finish(self):
        self.process.stdin.close()
        return self.process.wait(PATIENCE)

    def errors(self):
        return os.pread(self._errors.fileno(), 1 << 20, 0).decode(errors="replace")

    def complaints(self):
        """What freedirect, or Wine about a crash, has written to standard error."""
        text = self.errors()
        return text if "freedirect" in text or "Unhandled" in text or "failed" in text else ""


def run_cases(start, names, bad_news="Traceback", patience=PATIENCE):
    """What each CASE printed. After a crash, a new process takes the rest."""
    waiting, found = list(names), {}
    while waiting:
        with start(*waiting) as program:
            line, logged = "end", 0
            while waiting and line == "end":
                name = waiting.pop(0)
                assert program.line() == f"begin {name}", program.complaints()
                found[name] = []
                while (line := program.line(patience)) not in ("end", None):
                    found[name].append(line)
                log = program.complaints()
                if line is None or re.search(bad_news, log[logged:]):
                    found[name].append(f"crashed, hung or raised: {log[logged:]}")
                logged = len(log)
    return found


def screen():
    return np.asarray(ImageGrab.grab().convert("RGB"))


def keep(picture=None):
    """Saves the evidence for a failure: by default, the screen."""
    path = Path(tempfile.mkdtemp()) / "evidence.png"
    Image.fromarray((screen() if picture is None else picture).astype(np.uint8)).save(path)
    return path


def xdotool(*arguments):
    subprocess.run(["xdotool", *map(str, arguments)], check=True)


def find_window(title):
    """The X window's number, once it shows."""
    command = ["xdotool", "search", "--onlyvisible", "--name", f"^{title}$"]
    found = eventually(lambda: subprocess.run(command, capture_output=True).stdout.split())
    assert found, f"no window is called {title}"
    return int(found[-1])


def activate(window):
    """Wine 10 declines the focus for any window that is still being restored, so ask again."""

    def is_active():
        xdotool("windowactivate", window, "sleep", 0.5)
        active = subprocess.run(["xdotool", "getactivewindow"], capture_output=True).stdout
        return active.strip() == b"%d" % window

    assert eventually(is_active)


def place_of(title):
    """The left, top, width and height of a window's inside, as the X server has them."""
    while True:
        command = ["xwininfo", "-id", str(find_window(title))]
        text = subprocess.run(command, capture_output=True, text=True).stdout
        if found := re.findall(r"(?:Absolute upper-left [XY]|Width|Height): +(-?\d+)", text):
            return tuple(map(int, found))


@contextmanager
def other_program():
    """A window that is not Wine's, which takes the focus."""
    with subprocess.Popen(["xmessage", "-geometry", "200x100+1000+600", "other"]) as process:
        try:
            find_window("xmessage")
            yield
        finally:
            process.terminate()


def pointer():
    text = subprocess.check_output(["xdotool", "getmouselocation"], text=True)
    return tuple(map(int, re.findall(r"[xy]:(\d+)", text)))


def eventually(check, seconds=20):
    deadline = time.monotonic() + seconds
    while not (result := check()) and time.monotonic() < deadline:
        time.sleep(0.05)
    return result


def assert_shows(picture, left=0, top=0, tolerance=0):
    """The screen must come to hold this picture, at this place."""
    height, width, _ = picture.shape

    def seen():
        return screen()[top : top + height, left : left + width]

    if not eventually(lambda: abs(seen().astype(int) - picture).max() <= tolerance):
        evidence = keep(np.vstack([picture, seen()]))
        raise AssertionError(f"{(seen() != picture).any(axis=2).sum()} pixels differ: {evidence}")


def scaled(picture, width, height):
    rows = np.arange(height) * picture.shape[0] // height
    columns = np.arange(width) * picture.shape[1] // width
    return picture[rows][:, columns]


def viewport(width, height, aspect=(4, 3)):
    """The left, top, width and height of the largest picture of this shape in such a window."""
    wide = min(width, height * aspect[0] // aspect[1])
    high = min(height, width * aspect[1] // aspect[0])
    return (width - wide) // 2, (height - high) // 2, wide, high


def between_bars(picture, width, height, port, scale=scaled):
    left, top, wide, high = port
    window = np.zeros((height, width, 3), int)
    window[top : top + high, left : left + wide] = scale(picture, wide, high)
    return window


def fullscreen(picture, aspect=(4, 3), scale=scaled):
    """The whole desktop, with the picture as large as its shape allows, between black bars."""
    height, width, _ = screen().shape
    return between_bars(picture, width, height, viewport(width, height, aspect), scale)
