"""One DLL under test, with the benchmark's program beside it."""

import os
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from PIL import ImageGrab

from shim import UserError
from shim.build import bundle
from shim.install import installer, launch

Workload = tuple[str, int]  # name, bits

_FIRST_FRAME_COLOUR = (12, 200, 34)
_PATIENCE = 600


@dataclass
class Contender:
    name: str
    program: Path
    native: bool = True
    times: dict[Workload, list[float]] = field(default_factory=dict)
    pixels: dict[Workload, str] = field(default_factory=dict)  # a checksum, or a file's name
    limits: dict[Workload, list[float]] = field(default_factory=dict)  # of memcpy
    first_frames: list[float] = field(default_factory=list)

    @classmethod
    def beside(cls, name: str, program: Path, folder: Path, *, native: bool = True) -> "Contender":
        """In a copy of the program's folder, with none of our DLLs."""
        shutil.copytree(program.parent, folder)
        installer.uninstall(folder)
        return cls(name, folder / program.name, native)

    def output(self, argument: str, **environment: str) -> str:
        with self.start(argument, **environment) as process:
            output, _ = process.communicate(timeout=_PATIENCE)
        if process.returncode:
            raise UserError(f"The benchmark failed on {self.name}.")
        return output

    def time_frames(self, milliseconds: int, **environment: str) -> None:
        for line in self.output(str(milliseconds), **environment).splitlines():
            if line.startswith("result\t"):
                _, name, bits, microseconds, pixels = line.split("\t")
                self.times.setdefault((name, int(bits)), []).append(float(microseconds))
                self.pixels[name, int(bits)] = pixels
            elif line.startswith("limit\t"):
                _, name, bits, microseconds = line.split("\t")
                self.limits.setdefault((name, int(bits)), []).append(float(microseconds))

    def time_first_frame(self) -> None:
        """From just before LoadLibrary until the X server has the frame."""
        while _frame_is_on_screen():
            time.sleep(0.1)
        with self.start("first-frame") as process:
            assert process.stdout
            process.stdout.readline()
            start = time.monotonic()
            while not _frame_is_on_screen():
                if process.poll() is not None or time.monotonic() > start + _PATIENCE:
                    raise UserError(f"{self.name} showed no frame.")
                time.sleep(0.01)
            self.first_frames.append(time.monotonic() - start)

    @contextmanager
    def start(self, *arguments: str, **environment: str) -> Iterator[subprocess.Popen[str]]:
        """It is killed on the way out."""
        given = os.getenv("WINEDLLOVERRIDES", "")
        overrides = launch.overrides(given) if self.native else f"{given};ddraw,dsound=b"
        with subprocess.Popen(
            [*launch.wine_command(), self.program, *arguments],
            cwd=self.program.parent,
            env={**os.environ, "WINEDLLOVERRIDES": overrides, **environment},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        ) as process:
            try:
                yield process
            finally:
                process.kill()


def line_up(program: Path, scratch: Path, dlls: list[Path], *, with_wine: bool) -> list[Contender]:
    """Ours first."""
    contenders = [Contender.beside("freedirect", program, scratch / "ours")]
    if with_wine:
        contenders.append(Contender.beside("Wine", program, scratch / "wine", native=False))
    installer.install(bundle.build(), contenders[0].program.parent, contenders[0].program)
    for number, dll in enumerate(dlls):
        contenders.append(
            Contender.beside(dll.absolute().parent.name, program, scratch / str(number))
        )
        shutil.copy(dll, contenders[-1].program.with_name("ddraw.dll"))
        for settings in dll.parent.glob("*.ini"):
            shutil.copy(settings, contenders[-1].program.parent)
    return contenders


def processor_seconds(process: int) -> float:
    """Of all its threads."""
    fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def _frame_is_on_screen() -> bool:
    return ImageGrab.grab((320, 240, 321, 241)).getpixel((0, 0)) == _FIRST_FRAME_COLOUR
