"""Runs Windows programs under Wine, and looks at the X server's screen."""

import os
import queue
import subprocess
import tempfile
import threading
import time
from pathlib import Path

import numpy as np
from PIL import Image, ImageGrab

from shim import compiler, launch

TESTS = Path(__file__).parent
SAMPLES = TESTS.parent / "samples"
PATIENCE = 60


def compile_programs(folder):
    harness = TESTS / "abi/harness.c"
    sources = {
        "demo": [SAMPLES / "demo.c", SAMPLES / "sample.c"],
        "hwanse2": [SAMPLES / "hwanse2.c", SAMPLES / "sample.c"],
        "abi": sorted((TESTS / "abi").glob("*.c")),
        "by_com": [TESTS / "shim/by_com.c"],
        "scenes": [harness, *sorted((TESTS / "screen").glob("*.c"))],
    }
    for name, files in sources.items():
        compiler.windows_program(files, folder / f"{name}.exe")


class Program:
    def __init__(self, path, *arguments, reference=False, **environment):
        overrides = os.environ["WINEDLLOVERRIDES"]
        overrides = f"{overrides};ddraw=b" if reference else launch.overrides(overrides)
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        self.process = subprocess.Popen(
            ["wine", path, *arguments],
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

    def line(self):
        """The next line of output; None at its end, or if the program hangs."""
        try:
            return self._lines.get(timeout=PATIENCE)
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

    def complaints(self):
        """What freedirect, or Wine about a crash, has written to standard error."""
        text = os.pread(self._errors.fileno(), 1 << 20, 0).decode(errors="replace")
        return text if "freedirect" in text or "Unhandled" in text or "failed" in text else ""


def screen():
    return np.asarray(ImageGrab.grab().convert("RGB"))


def xdotool(*arguments):
    subprocess.run(["xdotool", *map(str, arguments)], check=True)


def eventually(check, seconds=20):
    deadline = time.monotonic() + seconds
    while not (result := check()) and time.monotonic() < deadline:
        time.sleep(0.05)
    return result


def assert_shows(picture, left=0, top=0):
    """The screen must come to hold exactly this picture, at this place."""
    height, width, _ = picture.shape

    def seen():
        return screen()[top : top + height, left : left + width]

    if not eventually(lambda: np.array_equal(seen(), picture)):
        evidence = Path(tempfile.mkdtemp()) / "expected-above-seen.png"
        Image.fromarray(np.vstack([picture.astype(np.uint8), seen()])).save(evidence)
        raise AssertionError(f"{(seen() != picture).any(axis=2).sum()} pixels differ: {evidence}")


def scaled(picture, width, height):
    rows = np.arange(height) * picture.shape[0] // height
    columns = np.arange(width) * picture.shape[1] // width
    return picture[rows][:, columns]


def fullscreen(picture, aspect=(4, 3)):
    """The whole desktop, with the picture as large as its shape allows, between black bars."""
    desktop = np.zeros_like(screen())
    height, width, _ = desktop.shape
    wide = min(width, height * aspect[0] // aspect[1])
    high = min(height, width * aspect[1] // aspect[0])
    left, top = (width - wide) // 2, (height - high) // 2
    desktop[top : top + high, left : left + wide] = scaled(picture, wide, high)
    return desktop
