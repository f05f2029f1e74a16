"""This module shares a job among threads. Each draws whole bands of rows, so none overlap."""

import cython
from cython import NULL, bint, cast, declare, size_t, sizeof, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports.cpython.pythread import (
    WAIT_LOCK,
    PyThread_acquire_lock,
    PyThread_allocate_lock,
    PyThread_release_lock,
    PyThread_type_lock,
)
from cython.cimports.freedirect.raster.software.intrinsics import (
    SEQ_CST,
    PyThread_acquire_lock_timed,
    atomic_add,
    atomic_exchange,
)
from cython.cimports.freedirect.raster.software.scan_conversion.bands import draw_band
from cython.cimports.freedirect.raster.software.structs import BATCH_SIZE, Job, Scratch
from cython.cimports.freedirect.raster.software.thread_pool import Worker
from cython.cimports.libc.stdlib import calloc

MAX_WORKERS = declare(cython.const[cython.int], 8)
# A job's cost estimates its work, in pixels. It wakes one worker for each such share.
MIN_COST_PER_WORKER = declare(cython.const[cython.int], 16384)
# Workers that make no progress for this long are assumed to have been killed at process exit.
STALL_SECONDS = declare(cython.const[cython.int], 3)

_workers = declare(Worker[8])  # worker 0 is the thread that calls the renderer
_worker_count = declare(cython.int, 0)
_job = declare(ptr[Job], NULL)
_unclaimed_bands = declare(cython.int, 0)  # negative after failed claims
_unfinished_bands = declare(cython.int, 0)
_job_done = declare(PyThread_type_lock)  # released once for each shared job


@cython.cfunc
@cython.exceptval(check=False)
def prepare() -> bint:
    global _job_done
    _job_done = _new_locked_lock()
    return _job_done and _allocate_worker()


@cython.ccall
def add_worker() -> int:
    """Reserve a worker, and return its index for `run_worker`, or 0 if the pool is full."""
    return _worker_count - 1 if _allocate_worker() else 0


@cython.ccall
def run_worker(worker_index: cython.int) -> None:
    worker = addr(_workers[worker_index])
    with cython.nogil:
        while True:
            _draw_unclaimed_bands(worker.scratch)
            atomic_exchange(addr(worker.asleep), True, SEQ_CST)
            # Look again, because a job that began just before `asleep` was set did not wake us.
            has_work: bint = atomic_add(addr(_unclaimed_bands), 0, SEQ_CST) > 0
            if not (has_work and atomic_exchange(addr(worker.asleep), False, SEQ_CST)):
                PyThread_acquire_lock(worker.wake_lock, WAIT_LOCK)


def begin(job: ptr[Job]) -> void:
    """Start a job, which must not change until `finish`. The previous job must be finished."""
    global _job, _unfinished_bands
    bands: cython.int = job.end_band - job.first_band
    wake_count: cython.int = min(_worker_count - 1, bands, job.cost // MIN_COST_PER_WORKER)
    if wake_count <= 0:
        for band in range(job.first_band, job.end_band):
            draw_band(_workers[0].scratch, job, band)
        return
    _job, _unfinished_bands = job, bands
    atomic_exchange(addr(_unclaimed_bands), bands, SEQ_CST)
    for worker_index in range(1, wake_count + 1):
        if atomic_exchange(addr(_workers[worker_index].asleep), False, SEQ_CST):
            PyThread_release_lock(_workers[worker_index].wake_lock)


def finish() -> void:
    global _job, _worker_count
    if not _job:
        return
    _draw_unclaimed_bands(_workers[0].scratch)
    idle_seconds: cython.int = 0
    progress = _progress()
    while not PyThread_acquire_lock_timed(_job_done, 1000000, False):
        before, progress = progress, _progress()
        idle_seconds = idle_seconds + 1 if progress == before else 0
        if idle_seconds == STALL_SECONDS:
            _worker_count = 1
            break
    _job = NULL


def _draw_unclaimed_bands(scratch: ptr[Scratch]) -> void:
    while True:
        unclaimed: cython.int = atomic_add(addr(_unclaimed_bands), -1, SEQ_CST)
        if unclaimed <= 0:
            return
        draw_band(scratch, _job, _job.end_band - unclaimed)
        if atomic_add(addr(_unfinished_bands), -1, SEQ_CST) == 1:
            PyThread_release_lock(_job_done)


def _progress() -> cython.int:
    total: cython.int = 0
    for worker_index in range(1, _worker_count):
        total += _workers[worker_index].scratch.progress
    return total


@cython.cfunc
@cython.exceptval(check=False)
def _allocate_worker() -> bint:
    global _worker_count
    if _worker_count == MAX_WORKERS:
        return False
    memory = cast(size_t, calloc(1, sizeof(Scratch) + 64))
    wake_lock = _new_locked_lock()
    if not memory or not wake_lock:
        return False
    scratch = cast(ptr[Scratch], (memory | 63) + 1)  # aligned to a cache line
    for index in range(BATCH_SIZE):
        scratch.all_255[index] = 255
    _workers[_worker_count] = Worker(scratch, wake_lock, False)
    _worker_count += 1
    return True


@cython.cfunc
@cython.exceptval(check=False)
def _new_locked_lock() -> PyThread_type_lock:
    lock = PyThread_allocate_lock()
    if lock:
        PyThread_acquire_lock(lock, WAIT_LOCK)
    return lock
