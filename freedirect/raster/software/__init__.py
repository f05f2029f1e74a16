"""This package is the software renderer, which needs only the CPU.

`jobs` queues triangles and fills, and sorts them into bands of rows. `thread_pool` shares the bands
among threads. In each band, `scan_conversion` turns triangles into batches of visible fragments,
and `pixel_pipeline` shades the fragments and writes them to the target.
"""

import _thread
import os

from freedirect.raster.selection import Unavailable

VERSION = 2  # of the renderer interface


def start(*, needs_hardware: bool) -> int:
    """Start the worker threads, and return the address of the `Renderer` struct."""
    if needs_hardware:
        raise Unavailable("it draws with the processor")
    from freedirect.raster.software import jobs, thread_pool

    address: int = jobs.prepare()
    for _ in range((os.cpu_count() or 1) - 1):
        if not (worker_index := thread_pool.add_worker()):
            break
        try:
            _thread.start_new_thread(thread_pool.run_worker, (worker_index,))
        except RuntimeError:
            break  # harmless: the other threads take all the bands
    return address
