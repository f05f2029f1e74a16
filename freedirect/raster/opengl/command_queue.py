"""This module passes renderer calls from the game's threads to the thread that owns the context.

On that thread the driver has enough stack, and disturbs no OpenGL context of the game's. Fills and
triangles are recorded in one command buffer while the other is executed. All other calls wait for
their result. `resolve` reads what was drawn back into the surface's memory, and `high_res_frame`
returns it at the GPU's higher resolution.
"""

import cython
from cython import NULL, bint, cast, declare, sizeof, void
from cython import address as addr
from cython import pointer as ptr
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
from cython.cimports.freedirect.raster.opengl import drawing, textures
from cython.cimports.freedirect.raster.opengl.command_queue import (
    BIND_TARGETS,
    DRAW,
    FILL,
    HIGH_RES_FRAME,
    INVALIDATE_TEXTURE,
    MAX_COMMANDS,
    MAX_TRIANGLES,
    RELEASE_TARGET,
    RESOLVE,
    Command,
    CommandBuffer,
    Opcode,
    Signals,
)
from cython.cimports.freedirect.raster.renderer import Renderer
from cython.cimports.libc.string import memcpy

_renderer = declare(Renderer)
_signals = declare(Signals)
_buffers = declare(CommandBuffer[2])
_recording = declare(ptr[CommandBuffer], addr(_buffers[0]))
_submitted = declare(ptr[CommandBuffer], addr(_buffers[1]))
_in_flight = declare(bint, False)
# At exit, Windows ends the OpenGL thread before the game's last calls.
_thread_dead = declare(bint, False)

# The OpenGL thread leaves the results of commands here.
_bind_result = declare(bint)
_high_res_result = declare(Plane)


@cython.ccall
def create_renderer(signals: tuple[int, ...]) -> int:
    """Return the address of the `Renderer`. `signals` has the addresses of `Signals`' members."""
    global _renderer
    _store_signals(signals)
    _renderer = Renderer(
        _bind_targets, _resolve, _release_target, _high_res_frame, _fill, _draw, _invalidate_texture
    )
    return cast(UINT_PTR, addr(_renderer))


@cython.ccall
def serve(signals: tuple[int, ...]) -> None:
    """Execute command buffers until told to stop. Call this on the thread that owns the context."""
    _store_signals(signals)
    with cython.nogil:
        while _signals.wait_for_work():
            for index in range(_submitted.command_count):
                _execute(addr(_submitted.commands[index]))
            _signals.signal_done()


@cython.ccall
def _store_signals(signals: tuple[int, ...]) -> None:
    for index in range(sizeof(Signals) // sizeof(UINT_PTR)):
        cast(ptr[UINT_PTR], addr(_signals))[index] = signals[index]


def _execute(command: ptr[Command]) -> void:
    global _bind_result, _high_res_result
    if command.opcode == BIND_TARGETS:
        _bind_result = drawing.bind_targets(command.target, command.depth)
    elif command.opcode == RESOLVE:
        drawing.resolve(command.target)
    elif command.opcode == RELEASE_TARGET:
        drawing.release_target(command.target)
    elif command.opcode == HIGH_RES_FRAME:
        _high_res_result = drawing.high_res_frame(command.target)
    elif command.opcode == FILL:
        drawing.fill(command.target, command.rect, command.value, command.mask)
    elif command.opcode == DRAW:
        drawing.draw(addr(command.state), command.vertices, command.triangles)
    else:
        textures.invalidate_texture(command.texture)


def _bind_targets(colour: ptr[RenderTarget], depth: ptr[RenderTarget]) -> bint:
    _add_command(BIND_TARGETS, colour).depth = depth
    return _submit_and_wait() and _bind_result


def _resolve(target: ptr[RenderTarget]) -> void:
    _add_command(RESOLVE, target)
    _submit_and_wait()


def _release_target(target: ptr[RenderTarget]) -> void:
    _add_command(RELEASE_TARGET, target)
    _submit_and_wait()


def _high_res_frame(target: ptr[RenderTarget]) -> Plane:
    _add_command(HIGH_RES_FRAME, target)
    return _high_res_result if _submit_and_wait() else Plane(NULL, 0, 0, 0, 0)


def _fill(target: ptr[RenderTarget], rect: RECT, value: DWORD, mask: DWORD) -> void:
    command = _add_command(FILL, target)
    command.rect, command.value, command.mask = rect, value, mask


def _draw(state: ptr[PipelineState], vertices: ptr[Vertex], triangles: cython.int) -> void:
    while triangles:
        count: cython.int = min(triangles, cast(cython.int, MAX_TRIANGLES))
        if _recording.triangle_count + count > MAX_TRIANGLES:
            _submit()
        command = _add_command(DRAW, NULL)
        command.state, command.triangles = state[0], count
        command.vertices = addr(_recording.vertices[3 * _recording.triangle_count])
        memcpy(command.vertices, vertices, 3 * count * sizeof(Vertex))
        _recording.triangle_count += count
        vertices += 3 * count
        triangles -= count


def _invalidate_texture(texture: ptr[Texture]) -> void:
    _add_command(INVALIDATE_TEXTURE, NULL).texture = texture
    if not _submit_and_wait():
        texture.renderer_data = NULL


def _add_command(opcode: Opcode, target: ptr[RenderTarget]) -> ptr[Command]:
    if _recording.command_count == MAX_COMMANDS:
        _submit()
    command = addr(_recording.commands[_recording.command_count])
    _recording.command_count += 1
    command.opcode, command.target = opcode, target
    return command


def _submit() -> void:
    global _recording, _submitted, _in_flight
    _wait_until_idle()
    _recording, _submitted = _submitted, _recording
    _recording.command_count = _recording.triangle_count = 0
    _in_flight = True
    _signals.signal_work()


def _wait_until_idle() -> void:
    global _in_flight, _thread_dead
    if _in_flight and not _thread_dead:
        _thread_dead = not _signals.wait_for_done()
    _in_flight = False


def _submit_and_wait() -> bint:
    _submit()
    _wait_until_idle()
    return not _thread_dead
