"""This module lists the APIs that the benchmark times."""

from benchmarks.calls.direct3d import DIRECT3D
from benchmarks.calls.directdraw import DIRECTDRAW
from benchmarks.calls.directplay import DIRECTPLAY
from benchmarks.calls.directsound import DIRECTSOUND

APIS = (DIRECTDRAW, DIRECT3D, DIRECTSOUND, DIRECTPLAY)
