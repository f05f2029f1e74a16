"""This module caches build results as folders, such as downloads, object files and DLLs."""

import contextlib
import hashlib
import os
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

import platformdirs

_MAX_ENTRIES_PER_CATEGORY = 4


def root() -> Path:
    return Path(os.environ.get("FREE_DIRECT_CACHE") or platformdirs.user_cache_dir("freedirect"))


def fingerprint(files: Iterable[Path], *values: object) -> str:
    digest = hashlib.sha256(repr(values).encode())
    for file in sorted(files):
        digest.update(file.name.encode() + hashlib.sha256(file.read_bytes()).digest())
    return digest.hexdigest()[:16]


def has(category: str, key: str) -> bool:
    return (root() / category / key).is_dir()


def folder(category: str, key: str, fill: Callable[[Path], object]) -> Path:
    """Return the folder for `key`, and call `fill` to create its contents if it is missing.

    The folder appears atomically, so concurrent builds are safe.
    """
    parent = root().absolute() / category
    entry = parent / key
    if not entry.is_dir():
        parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=parent, prefix=".") as scratch:
            staging = Path(scratch, key)
            staging.mkdir()
            fill(staging)
            try:
                staging.rename(entry)
            except OSError:
                if not entry.is_dir():
                    raise
    with contextlib.suppress(OSError):  # the cache may be read-only, or being pruned
        os.utime(entry)
        # Prune only folders named like a key, because the user may keep other files in the cache.
        by_age = sorted(parent.glob("[0-9a-f]" * 16), key=lambda old: old.stat().st_mtime)
        for old in by_age[:-_MAX_ENTRIES_PER_CATEGORY]:
            # Rename before deleting, because a half-deleted folder would look like a valid entry.
            with tempfile.TemporaryDirectory(dir=parent, prefix=".") as scratch:
                old.rename(Path(scratch, old.name))
    return entry
