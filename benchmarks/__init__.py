"""This package measures freedirect, mostly by running one program on several DLLs in turn."""

from pathlib import Path

PROGRAMS = Path(__file__).with_name("programs")
