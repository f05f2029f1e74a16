"""The renderer's entries. They fill one job while the crew draws the one before."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.pixels.rect import common, is_empty
from cython.cimports.freedirect.raster.renderer import Renderer
from cython.cimports.freedirect.raster.software import crew
from cython.cimports.freedirect.raster.software.plans import describe, make_plan
from cython.cimports.freedirect.raster.software.work import (
    BAND,
    BANDS,
    COMMANDS,
    PLANS,
    Command,
    Fill,
    Job,
    Plan,
    Target,
)
from cython.cimports.libc.stdint import int64_t
from cython.cimports.libc.stdlib import calloc
from cython.cimports.libc.string import memcmp
from cython.cimports.table import DWORD, HANDLE, RECT, Plane, Recipe, Sheet, Texture, Vertex

# Efforts, in pixels.
SETTING_UP = cython.declare(cython.const[cython.int], 64)
FULL_JOB = cython.declare(cython.const[cython.int], 1 << 21)

_renderer = cython.declare(Renderer)
_target = cython.declare(Target)
_colour = cython.declare(cython.pointer[Sheet])
_jobs = cython.declare(cython.pointer[Job])
_job = cython.declare(cython.pointer[Job])
# The number of `_job`. A texture's `kept` is that of the last job that reads it.
_serial = cython.declare(HANDLE, 1)


def prepare() -> int:
    """Returns the address of the `Renderer`."""
    global _renderer, _jobs
    _jobs = cython.cast(cython.pointer[Job], calloc(2, cython.sizeof(Job)))
    if not _jobs or not crew.prepare():
        raise MemoryError
    _begin_job()
    _renderer = Renderer(_aim, _give_back, _drop, _detail, _fill, _draw, _forget)
    return cython.cast(HANDLE, cython.address(_renderer))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _aim(colour: cython.pointer[Sheet], depth: cython.pointer[Sheet]) -> cython.bint:
    global _colour
    _finish()
    if max(colour.image.plane.width, colour.image.plane.height) > c.RASTER_LARGEST:
        return False
    describe(cython.address(_target), colour, depth)
    _colour = colour
    colour.touched = False
    if depth:
        depth.touched = False
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _give_back(sheet: cython.pointer[Sheet]) -> cython.void:
    _finish()


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _drop(sheet: cython.pointer[Sheet]) -> cython.void:
    pass


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _detail(sheet: cython.pointer[Sheet]) -> Plane:
    return Plane(cython.NULL, 0, 0, 0, 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _forget(texture: cython.pointer[Texture]) -> cython.void:
    if cython.cast(HANDLE, texture.kept) == _serial:
        _finish()
    elif texture.kept and cython.cast(HANDLE, texture.kept) == _serial - 1:
        crew.finish()
    texture.kept = cython.NULL


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _fill(sheet: cython.pointer[Sheet], area: RECT, value: DWORD, mask: DWORD) -> cython.void:
    plane = (
        cython.address(_target.colour.plane) if sheet == _colour else cython.address(_target.depth)
    )
    if sheet != _colour and not ~mask & (sheet.depth_mask | sheet.stencil_mask):
        value, mask = value & mask, 0xFFFFFFFF  # the other bits mean nothing
    command = cython.address(_job.commands[_job.command_count])
    command.plan, command.fill = cython.NULL, Fill(plane, value, mask)
    command.area = common(area, RECT(0, 0, plane.width, min(plane.height, c.RASTER_LARGEST)))
    if not is_empty(command.area):
        _queue(command, _size(command.area) // 16)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _draw(
    recipe: cython.pointer[Recipe], vertices: cython.pointer[Vertex], triangles: cython.int
) -> cython.void:
    plane = cython.address(_target.colour.plane)
    scissor: RECT = common(recipe.scissor, RECT(0, 0, plane.width, plane.height))
    plan: cython.pointer[Plan] = cython.NULL
    for index in range(triangles):
        if not plan or not _job.plan_count:
            plan = _plan_for(recipe)
        command = cython.address(_job.commands[_job.command_count])
        if _place(command, vertices + 3 * index, scissor):
            command.plan = plan
            _queue(command, SETTING_UP + _size(command.area) // 2)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _plan_for(recipe: cython.pointer[Recipe]) -> cython.pointer[Plan]:
    count = _job.plan_count
    if not count or memcmp(
        recipe, cython.address(_job.plans[count - 1].recipe), cython.sizeof(Recipe)
    ):
        if count == PLANS:
            _hand_over()
        make_plan(cython.address(_job.plans[_job.plan_count]), recipe, cython.address(_target))
        _job.plan_count += 1
    for index in range(recipe.stage_count):
        if recipe.stages[index].texture:
            recipe.stages[index].texture.kept = cython.cast(cython.p_void, _serial)
    return cython.address(_job.plans[_job.plan_count - 1])


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _place(
    command: cython.pointer[Command], vertices: cython.pointer[Vertex], scissor: RECT
) -> cython.bint:
    """False if the triangle cannot cover a pixel."""
    top, middle, bottom = vertices, vertices + 1, vertices + 2
    if middle.y < top.y:
        top, middle = middle, top
    if bottom.y < middle.y:
        middle, bottom = bottom, middle
    if middle.y < top.y:
        top, middle = middle, top
    order: cython.pointer[Vertex][3] = [top, middle, bottom]
    x: cython.pointer[cython.int] = command.triangle.x
    y: cython.pointer[cython.int] = command.triangle.y
    for index in range(3):
        x[index], y[index] = _sixteenths(order[index].x), _sixteenths(order[index].y)
    left, right = min(x[0], x[1], x[2]), max(x[0], x[1], x[2])
    bounds: RECT = RECT((left + 15) >> 4, (y[0] + 15) >> 4, (right + 15) >> 4, (y[2] + 15) >> 4)
    command.area = common(bounds, scissor)
    if is_empty(command.area):
        return False
    for index in range(3):
        command.triangle.vertices[index] = order[index][0]
    return cython.cast(int64_t, x[1] - x[0]) * (y[2] - y[0]) != cython.cast(
        int64_t, x[2] - x[0]
    ) * (y[1] - y[0])


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _sixteenths(place: cython.float) -> cython.int:
    """The last bit of a float near to this one is a sixteenth."""
    large: cython.float = 3 << 18
    moved: cython.float = place + large
    return (
        cython.cast(cython.p_int, cython.address(moved))[0]
        - cython.cast(cython.p_int, cython.address(large))[0]
    )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _size(area: RECT) -> cython.int:
    return (area.right - area.left) * (area.bottom - area.top)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _queue(command: cython.pointer[Command], effort: cython.int) -> cython.void:
    job = _job
    first: cython.int = command.area.top // BAND
    end: cython.int = (command.area.bottom - 1) // BAND + 1
    for band in range(first, end):
        job.bands[band][job.lengths[band]] = job.command_count
        job.lengths[band] += 1
    job.first_band, job.end_band = min(job.first_band, first), max(job.end_band, end)
    job.command_count += 1
    job.effort += effort
    if job.command_count == COMMANDS or job.effort >= FULL_JOB:
        _hand_over()


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _hand_over() -> cython.void:
    global _serial
    crew.finish()
    job = _job
    _serial += 1
    _begin_job()
    crew.begin(job)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _begin_job() -> cython.void:
    global _job
    _job = _jobs + (_serial & 1)
    for band in range(_job.first_band, _job.end_band):
        _job.lengths[band] = 0
    _job.target, _job.first_band, _job.end_band = cython.address(_target), BANDS, 0
    _job.command_count = _job.plan_count = _job.effort = 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _finish() -> cython.void:
    if _job.command_count or _job.plan_count:
        _hand_over()
    crew.finish()
