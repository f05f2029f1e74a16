"""This module implements `Renderer`. It records one job while the thread pool draws the other.

A job is a list of commands, sorted into bands of rows. A plan is a pipeline state, with the steps
that it needs. To resolve a target is to finish all drawing to its memory.
"""

import cython
from cython import NULL, bint, cast, declare, float, inline, p_int, p_void, sizeof, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import (
    DWORD,
    RECT,
    UINT_PTR,
    PipelineState,
    Plane,
    RenderTarget,
    Texture,
    Vertex,
)
from cython.cimports.freedirect.pixels.rect import intersect_rects, is_empty
from cython.cimports.freedirect.raster.renderer import Renderer
from cython.cimports.freedirect.raster.software import thread_pool
from cython.cimports.freedirect.raster.software.draw_plans import describe_targets, make_plan
from cython.cimports.freedirect.raster.software.structs import (
    BAND_HEIGHT,
    MAX_BANDS,
    MAX_COMMANDS,
    MAX_PLANS,
    Command,
    DrawPlan,
    Fill,
    Job,
    TargetInfo,
)
from cython.cimports.libc.stdint import int64_t
from cython.cimports.libc.stdlib import calloc
from cython.cimports.libc.string import memcmp

# Costs are estimates of work, in pixels.
TRIANGLE_SETUP_COST = declare(cython.const[cython.int], 64)
MAX_JOB_COST = declare(cython.const[cython.int], 1 << 21)

_renderer = declare(Renderer)
_target_info = declare(TargetInfo)
_colour = declare(ptr[RenderTarget])
_jobs = declare(ptr[Job])
_job = declare(ptr[Job])
# Jobs are numbered. A texture's `renderer_data` is the number of the last job to read it.
_job_number = declare(UINT_PTR, 1)


@cython.ccall
def prepare() -> int:
    """Allocate the jobs and the thread pool, and return the address of the `Renderer`."""
    global _renderer, _jobs
    _jobs = cast(ptr[Job], calloc(2, sizeof(Job)))
    if not _jobs or not thread_pool.prepare():
        raise MemoryError
    _begin_job()
    _renderer = Renderer(
        _bind_targets, _resolve, _release_target, _high_res_frame, _fill, _draw, _invalidate_texture
    )
    return cast(UINT_PTR, addr(_renderer))


def _bind_targets(colour: ptr[RenderTarget], depth: ptr[RenderTarget]) -> bint:
    global _colour
    _finish()
    if max(colour.image.plane.width, colour.image.plane.height) > c.RASTER_MAX_SIZE:
        return False
    describe_targets(addr(_target_info), colour, depth)
    _colour = colour
    colour.memory_dirty = False
    if depth:
        depth.memory_dirty = False
    return True


def _resolve(target: ptr[RenderTarget]) -> void:
    _finish()


def _release_target(target: ptr[RenderTarget]) -> void:
    pass


def _high_res_frame(target: ptr[RenderTarget]) -> Plane:
    return Plane(NULL, 0, 0, 0, 0)


def _invalidate_texture(texture: ptr[Texture]) -> void:
    if cast(UINT_PTR, texture.renderer_data) == _job_number:
        _finish()
    elif texture.renderer_data and cast(UINT_PTR, texture.renderer_data) == _job_number - 1:
        thread_pool.finish()
    texture.renderer_data = NULL


def _fill(target: ptr[RenderTarget], rect: RECT, value: DWORD, mask: DWORD) -> void:
    plane = addr(_target_info.colour.plane) if target == _colour else addr(_target_info.depth)
    if target != _colour and not ~mask & (target.depth_mask | target.stencil_mask):
        value, mask = value & mask, 0xFFFFFFFF  # the other bits are unused
    command = addr(_job.commands[_job.command_count])
    command.plan, command.fill = NULL, Fill(plane, value, mask)
    command.rect = intersect_rects(
        rect, RECT(0, 0, plane.width, min(plane.height, c.RASTER_MAX_SIZE))
    )
    if not is_empty(command.rect):
        _queue(command, _pixel_count(command.rect) // 16)


def _draw(state: ptr[PipelineState], vertices: ptr[Vertex], triangles: cython.int) -> void:
    plane = addr(_target_info.colour.plane)
    scissor: RECT = intersect_rects(state.scissor, RECT(0, 0, plane.width, plane.height))
    plan: ptr[DrawPlan] = NULL
    for index in range(triangles):
        if not plan or not _job.plan_count:
            plan = _plan_for(state)
        command = addr(_job.commands[_job.command_count])
        if _set_up_triangle(command, vertices + 3 * index, scissor):
            command.plan = plan
            _queue(command, TRIANGLE_SETUP_COST + _pixel_count(command.rect) // 2)


@inline
def _plan_for(state: ptr[PipelineState]) -> ptr[DrawPlan]:
    count = _job.plan_count
    if not count or memcmp(state, addr(_job.plans[count - 1].state), sizeof(PipelineState)):
        if count == MAX_PLANS:
            _submit_job()
        make_plan(addr(_job.plans[_job.plan_count]), state, addr(_target_info))
        _job.plan_count += 1
    for index in range(state.stage_count):
        if state.stages[index].texture:
            state.stages[index].texture.renderer_data = cast(p_void, _job_number)
    return addr(_job.plans[_job.plan_count - 1])


@inline
def _set_up_triangle(command: ptr[Command], vertices: ptr[Vertex], scissor: RECT) -> bint:
    """Sort and snap the vertices into a command. Return False if they cannot cover a pixel."""
    top, middle, bottom = vertices, vertices + 1, vertices + 2
    if middle.y < top.y:
        top, middle = middle, top
    if bottom.y < middle.y:
        middle, bottom = bottom, middle
    if middle.y < top.y:
        top, middle = middle, top
    top_down = declare(ptr[Vertex][3], [top, middle, bottom])
    x: ptr[cython.int] = command.triangle.x
    y: ptr[cython.int] = command.triangle.y
    for index in range(3):
        x[index], y[index] = _to_sixteenths(top_down[index].x), _to_sixteenths(top_down[index].y)
    left, right = min(x[0], x[1], x[2]), max(x[0], x[1], x[2])
    bounds: RECT = RECT((left + 15) >> 4, (y[0] + 15) >> 4, (right + 15) >> 4, (y[2] + 15) >> 4)
    command.rect = intersect_rects(bounds, scissor)
    if is_empty(command.rect):
        return False
    for index in range(3):
        command.triangle.vertices[index] = top_down[index][0]
    # The triangle has an area if this cross product is not zero.
    return cast(int64_t, x[1] - x[0]) * (y[2] - y[0]) != cast(int64_t, x[2] - x[0]) * (y[1] - y[0])


@inline
def _to_sixteenths(value: float) -> cython.int:
    """Round to sixteenths of a pixel, by adding a float whose lowest bit is worth 1/16."""
    magic: float = 3 << 18
    biased: float = value + magic
    return cast(p_int, addr(biased))[0] - cast(p_int, addr(magic))[0]


@inline
def _pixel_count(rect: RECT) -> cython.int:
    return (rect.right - rect.left) * (rect.bottom - rect.top)


@inline
def _queue(command: ptr[Command], cost: cython.int) -> void:
    job = _job
    first: cython.int = command.rect.top // BAND_HEIGHT
    end: cython.int = (command.rect.bottom - 1) // BAND_HEIGHT + 1
    for band in range(first, end):
        job.bands[band][job.band_lengths[band]] = job.command_count
        job.band_lengths[band] += 1
    job.first_band, job.end_band = min(job.first_band, first), max(job.end_band, end)
    job.command_count += 1
    job.cost += cost
    if job.command_count == MAX_COMMANDS or job.cost >= MAX_JOB_COST:
        _submit_job()


def _submit_job() -> void:
    global _job_number
    thread_pool.finish()
    job = _job
    _job_number += 1
    _begin_job()
    thread_pool.begin(job)


def _begin_job() -> void:
    global _job
    _job = _jobs + (_job_number & 1)
    for band in range(_job.first_band, _job.end_band):
        _job.band_lengths[band] = 0
    _job.target, _job.first_band, _job.end_band = addr(_target_info), MAX_BANDS, 0
    _job.command_count = _job.plan_count = _job.cost = 0


def _finish() -> void:
    if _job.command_count or _job.plan_count:
        _submit_job()
    thread_pool.finish()
