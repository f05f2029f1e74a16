"""This module runs a benchmark program on one DLL, and collects the results."""

import os
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from PIL import ImageGrab

from benchmarks.namespaces import NetworkNamespace
from shim import UserError
from shim.build import bundle
from shim.install import installer, launch

Workload = tuple[str, int]  # its name, and the bits per pixel

_FIRST_FRAME_COLOUR = (12, 200, 34)
_TIMEOUT = 600  # seconds
# A benchmark may put its own DirectPlay service provider beside the program.
_WINES_DLLS = "ddraw,dsound,dplayx=b;dpwsockx=n,b"


@dataclass
class DllUnderTest:
    name: str
    program: Path
    native: bool = True  # False selects Wine's built-in DLLs
    namespace: NetworkNamespace | None = None  # the program runs inside it
    times: dict[Workload, list[float]] = field(default_factory=dict)
    pixels: dict[Workload, str] = field(default_factory=dict)  # a checksum, or a file's name
    memcpy_times: dict[Workload, list[float]] = field(default_factory=dict)
    first_frame_times: list[float] = field(default_factory=list)

    @classmethod
    def in_folder_copy(
        cls, name: str, program: Path, folder: Path, *, native: bool = True
    ) -> "DllUnderTest":
        """Copy the program's folder to `folder`, without freedirect's DLLs."""
        shutil.copytree(program.parent, folder)
        installer.uninstall(folder)
        return cls(name, folder / program.name, native)

    def output(self, argument: str, **environment: str) -> str:
        with self.start(argument, **environment) as process:
            output, _ = process.communicate(timeout=_TIMEOUT)
        if process.returncode:
            raise UserError(f"The benchmark failed on {self.name}.")
        return output

    def time_frames(self, milliseconds: int, **environment: str) -> None:
        for line in self.output(str(milliseconds), **environment).splitlines():
            if line.startswith("result\t"):
                _, name, bits, microseconds, pixels = line.split("\t")
                self.times.setdefault((name, int(bits)), []).append(float(microseconds))
                self.pixels[name, int(bits)] = pixels
            elif line.startswith("memcpy\t"):
                _, name, bits, microseconds = line.split("\t")
                self.memcpy_times.setdefault((name, int(bits)), []).append(float(microseconds))

    def time_first_frame(self) -> None:
        """Measure the time from just before LoadLibrary until the X server has the frame."""
        while _frame_is_on_screen():
            time.sleep(0.1)
        with self.start("first-frame") as process:
            assert process.stdout
            process.stdout.readline()
            start = time.monotonic()
            while not _frame_is_on_screen():
                if process.poll() is not None or time.monotonic() > start + _TIMEOUT:
                    raise UserError(f"{self.name} showed no frame.")
                time.sleep(0.01)
            self.first_frame_times.append(time.monotonic() - start)

    @contextmanager
    def start(self, *arguments: str, **environment: str) -> Iterator[subprocess.Popen[str]]:
        """Start the program with pipes, and kill it at the end of the `with` block."""
        with self.start_writing_to(subprocess.PIPE, *arguments, **environment) as process:
            yield process

    @contextmanager
    def start_writing_to(
        self, output: IO[str] | int, /, *arguments: str, **environment: str
    ) -> Iterator[subprocess.Popen[str]]:
        inherited = os.getenv("WINEDLLOVERRIDES", "")
        overrides = launch.overrides(inherited) if self.native else f"{inherited};{_WINES_DLLS}"
        prefix = self.namespace.command_prefix if self.namespace else []
        environment |= self.namespace.environment if self.namespace else {}
        with subprocess.Popen(
            [*prefix, *launch.wine_command(), self.program, *arguments],
            cwd=self.program.parent,
            env={**os.environ, "WINEDLLOVERRIDES": overrides, **environment},
            stdin=subprocess.PIPE,
            stdout=output,
            text=True,
        ) as process:
            try:
                yield process
            finally:
                process.kill()


def set_up_dlls(
    program: Path, temporary: Path, others: list[Path], *, with_wine: bool
) -> list[DllUnderTest]:
    """Give each DLL its own copy of the program. freedirect is first in the result."""
    dlls = [DllUnderTest.in_folder_copy("freedirect", program, temporary / "ours")]
    if with_wine:
        dlls.append(DllUnderTest.in_folder_copy("Wine", program, temporary / "wine", native=False))
    installer.install(bundle.build(), dlls[0].program.parent, dlls[0].program)
    for number, path in enumerate(others):
        name = path.absolute().parent.name
        dlls.append(DllUnderTest.in_folder_copy(name, program, temporary / str(number)))
        shutil.copy(path, dlls[-1].program.with_name("ddraw.dll"))
        for settings in path.parent.glob("*.ini"):
            shutil.copy(settings, dlls[-1].program.parent)
    return dlls


def processor_seconds(process: int) -> float:
    """Return the CPU time that all the threads of a process have used."""
    fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def _frame_is_on_screen() -> bool:
    return ImageGrab.grab((320, 240, 321, 241)).getpixel((0, 0)) == _FIRST_FRAME_COLOUR
