"""Shares a job among threads. Each takes whole bands, so no two ever touch the same row."""

import cython
from cython.cimports.cpython.pythread import (
    WAIT_LOCK,
    PyThread_acquire_lock,
    PyThread_allocate_lock,
    PyThread_release_lock,
    PyThread_type_lock,
)
from cython.cimports.freedirect.raster.software.bands import draw_band
from cython.cimports.freedirect.raster.software.intrinsics import (
    IN_ORDER,
    PyThread_acquire_lock_timed,
    add,
    exchange,
)
from cython.cimports.freedirect.raster.software.work import BATCH, Bench, Job
from cython.cimports.libc.stdlib import calloc

# A sleeping worker waits for its `alarm`, which whoever clears `asleep` must release.
Member = cython.struct(bench=cython.pointer[Bench], alarm=PyThread_type_lock, asleep=cython.int)

MOST_MEMBERS = cython.declare(cython.const[cython.int], 8)
# A thread is woken only for this effort, in pixels.
WORTH_WAKING = cython.declare(cython.const[cython.int], 16384)
# Workers that make no progress for so many seconds have been killed with the process.
PATIENCE = cython.declare(cython.const[cython.int], 3)

_members = cython.declare(Member[8])  # the first is whichever thread calls the renderer
_size = cython.declare(cython.int, 0)
_job = cython.declare(cython.pointer[Job], cython.NULL)
_untaken = cython.declare(cython.int, 0)  # bands; below 0 after threads have asked in vain
_unfinished = cython.declare(cython.int, 0)
_done = cython.declare(PyThread_type_lock)  # released once for each shared job


@cython.cfunc
@cython.exceptval(check=False)
def prepare() -> cython.bint:
    global _done
    _done = _held_lock()
    return _done and _enlist()


def hire() -> int:
    """The number with which a new thread may call `work`, or 0 if there is no room for one."""
    return _size - 1 if _enlist() else 0


def work(number: cython.int) -> None:
    member = cython.address(_members[number])
    with cython.nogil:
        while True:
            _take_bands(member.bench)
            exchange(cython.address(member.asleep), True, IN_ORDER)
            just_begun: cython.bint = add(cython.address(_untaken), 0, IN_ORDER) > 0
            if not (just_begun and exchange(cython.address(member.asleep), False, IN_ORDER)):
                PyThread_acquire_lock(member.alarm, WAIT_LOCK)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def begin(job: cython.pointer[Job]) -> cython.void:
    """The job before must be finished. This one must stay as it is until it is too."""
    global _job, _unfinished
    bands: cython.int = job.end_band - job.first_band
    workers: cython.int = min(_size - 1, bands, job.effort // WORTH_WAKING)
    if workers <= 0:
        for band in range(job.first_band, job.end_band):
            draw_band(_members[0].bench, job, band)
        return
    _job, _unfinished = job, bands
    exchange(cython.address(_untaken), bands, IN_ORDER)
    for number in range(1, workers + 1):
        if exchange(cython.address(_members[number].asleep), False, IN_ORDER):
            PyThread_release_lock(_members[number].alarm)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def finish() -> cython.void:
    global _job, _size
    if not _job:
        return
    _take_bands(_members[0].bench)
    idle_seconds: cython.int = 0
    progress = _progress()
    while not PyThread_acquire_lock_timed(_done, 1000000, False):
        before, progress = progress, _progress()
        idle_seconds = idle_seconds + 1 if progress == before else 0
        if idle_seconds == PATIENCE:
            _size = 1
            break
    _job = cython.NULL


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _take_bands(bench: cython.pointer[Bench]) -> cython.void:
    while True:
        untaken: cython.int = add(cython.address(_untaken), -1, IN_ORDER)
        if untaken <= 0:
            return
        draw_band(bench, _job, _job.end_band - untaken)
        if add(cython.address(_unfinished), -1, IN_ORDER) == 1:
            PyThread_release_lock(_done)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _progress() -> cython.int:
    total: cython.int = 0
    for number in range(1, _size):
        total += _members[number].bench.progress
    return total


@cython.cfunc
@cython.exceptval(check=False)
def _enlist() -> cython.bint:
    global _size
    if _size == MOST_MEMBERS:
        return False
    memory = cython.cast(cython.size_t, calloc(1, cython.sizeof(Bench) + 64))
    alarm = _held_lock()
    if not memory or not alarm:
        return False
    bench = cython.cast(cython.pointer[Bench], (memory | 63) + 1)
    for index in range(BATCH):
        bench.full[index] = 255
    _members[_size] = Member(bench, alarm, False)
    _size += 1
    return True


@cython.cfunc
@cython.exceptval(check=False)
def _held_lock() -> PyThread_type_lock:
    lock = PyThread_allocate_lock()
    if lock:
        PyThread_acquire_lock(lock, WAIT_LOCK)
    return lock
