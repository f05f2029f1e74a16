"""Folders that are made once and kept: downloads, object files, the DLLs, and whole bundles."""

import contextlib
import hashlib
import os
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

import platformdirs

_KEPT_OF_A_KIND = 4


def root() -> Path:
    return Path(os.environ.get("FREE_DIRECT_CACHE") or platformdirs.user_cache_dir("freedirect"))


def fingerprint(files: Iterable[Path], *others: object) -> str:
    digest = hashlib.sha256(repr(others).encode())
    for file in sorted(files):
        digest.update(file.name.encode() + hashlib.sha256(file.read_bytes()).digest())
    return digest.hexdigest()[:16]


def has(kind: str, key: str) -> bool:
    return (root() / kind / key).is_dir()


def folder(kind: str, key: str, fill: Callable[[Path], object]) -> Path:
    """The folder for `key`. It appears whole or not at all, whoever else is making it."""
    home = root().absolute() / kind
    made = home / key
    if not made.is_dir():
        home.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=home, prefix=".") as scratch:
            draft = Path(scratch, key)
            draft.mkdir()
            fill(draft)
            try:
                draft.rename(made)
            except OSError:
                if not made.is_dir():
                    raise
    with contextlib.suppress(OSError):  # the cache may be read-only, or another build tidying it
        os.utime(made)
        # By our own kind of name only: the user may have pointed the cache at a folder of theirs.
        by_age = sorted(home.glob("[0-9a-f]" * 16), key=lambda old: old.stat().st_mtime)
        for old in by_age[:-_KEPT_OF_A_KIND]:
            # In one step, since half a folder would pass for a whole one.
            with tempfile.TemporaryDirectory(dir=home, prefix=".") as scratch:
                old.rename(Path(scratch, old.name))
    return made
