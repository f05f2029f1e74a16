"""The renderer that needs only the processor.

jobs           queues triangles and fills, and sorts them into bands of rows
crew           shares a job's bands among threads
bands          finds the spans that a triangle covers in a band
visibility     keeps the parts of those that pass the depth and stencil tests
interpolation  makes fragments of them, and gathers those of many triangles in a batch
shading        takes a batch through textures, combining and blending, to the target
"""

import _thread
import os

from freedirect.raster.choice import Unavailable

VERSION = 1


def start(*, needs_hardware: bool) -> int:
    if needs_hardware:
        raise Unavailable("it draws with the processor")
    from freedirect.raster.software import crew, jobs

    address: int = jobs.prepare()
    for _ in range((os.cpu_count() or 1) - 1):
        if not (number := crew.hire()):
            break
        try:
            _thread.start_new_thread(crew.work, (number,))
        except RuntimeError:
            break  # nobody waits for a worker that takes no band
    return address
