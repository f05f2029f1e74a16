"""This module passes renderer calls from the game's threads to the thread that owns the context.

On that thread the driver has enough stack, and disturbs no OpenGL context of the game's. Fills and
triangles are recorded in one command buffer while the other is executed. All other calls wait for
their result.
"""

import cython
from cython.cimports.freedirect.raster.opengl import drawing, textures
from cython.cimports.freedirect.raster.renderer import Renderer
from cython.cimports.libc.string import memcpy
from cython.cimports.table import (
    DWORD,
    HANDLE,
    RECT,
    PipelineState,
    Plane,
    RenderTarget,
    Texture,
    Vertex,
)

_renderer = cython.declare(Renderer)
_signals = cython.declare(Signals)
_buffers = cython.declare(CommandBuffer[2])
_recording = cython.declare(cython.pointer[CommandBuffer], cython.address(_buffers[0]))
_submitted = cython.declare(cython.pointer[CommandBuffer], cython.address(_buffers[1]))
_in_flight = cython.declare(cython.bint, False)
# At exit, Windows ends the OpenGL thread before the game's last calls.
_thread_dead = cython.declare(cython.bint, False)

# The OpenGL thread leaves the results of commands here.
_bind_result = cython.declare(cython.bint)
_high_res_result = cython.declare(Plane)


def create_renderer(signals: tuple[int, ...]) -> int:
    """Return the address of the `Renderer`. `signals` has the addresses of `Signals`' members."""
    global _renderer
    _store_signals(signals)
    _renderer = Renderer(
        _bind_targets, _resolve, _release_target, _high_res_frame, _fill, _draw, _invalidate_texture
    )
    return cython.cast(HANDLE, cython.address(_renderer))


def serve(signals: tuple[int, ...]) -> None:
    """Execute command buffers until told to stop. Call this on the thread that owns the context."""
    _store_signals(signals)
    with cython.nogil:
        while _signals.wait_for_work():
            for index in range(_submitted.command_count):
                _execute(cython.address(_submitted.commands[index]))
            _signals.signal_done()


def _store_signals(signals: tuple[int, ...]) -> None:
    for index in range(cython.sizeof(Signals) // cython.sizeof(HANDLE)):
        cython.cast(cython.pointer[HANDLE], cython.address(_signals))[index] = signals[index]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _execute(command: cython.pointer[Command]) -> cython.void:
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
        drawing.draw(cython.address(command.state), command.vertices, command.triangles)
    else:
        textures.invalidate_texture(command.texture)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _bind_targets(
    colour: cython.pointer[RenderTarget], depth: cython.pointer[RenderTarget]
) -> cython.bint:
    _add_command(BIND_TARGETS, colour).depth = depth
    return _submit_and_wait() and _bind_result


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _resolve(target: cython.pointer[RenderTarget]) -> cython.void:
    _add_command(RESOLVE, target)
    _submit_and_wait()


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _release_target(target: cython.pointer[RenderTarget]) -> cython.void:
    _add_command(RELEASE_TARGET, target)
    _submit_and_wait()


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _high_res_frame(target: cython.pointer[RenderTarget]) -> Plane:
    _add_command(HIGH_RES_FRAME, target)
    return _high_res_result if _submit_and_wait() else Plane(cython.NULL, 0, 0, 0, 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _fill(
    target: cython.pointer[RenderTarget], rect: RECT, value: DWORD, mask: DWORD
) -> cython.void:
    command = _add_command(FILL, target)
    command.rect, command.value, command.mask = rect, value, mask


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _draw(
    state: cython.pointer[PipelineState], vertices: cython.pointer[Vertex], triangles: cython.int
) -> cython.void:
    while triangles:
        count: cython.int = min(triangles, cython.cast(cython.int, MAX_TRIANGLES))
        if _recording.triangle_count + count > MAX_TRIANGLES:
            _submit()
        command = _add_command(DRAW, cython.NULL)
        command.state, command.triangles = state[0], count
        command.vertices = cython.address(_recording.vertices[3 * _recording.triangle_count])
        memcpy(command.vertices, vertices, 3 * count * cython.sizeof(Vertex))
        _recording.triangle_count += count
        vertices += 3 * count
        triangles -= count


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _invalidate_texture(texture: cython.pointer[Texture]) -> cython.void:
    _add_command(INVALIDATE_TEXTURE, cython.NULL).texture = texture
    _submit_and_wait()
    texture.renderer_data = cython.NULL


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _add_command(opcode: Opcode, target: cython.pointer[RenderTarget]) -> cython.pointer[Command]:
    if _recording.command_count == MAX_COMMANDS:
        _submit()
    command = cython.address(_recording.commands[_recording.command_count])
    _recording.command_count += 1
    command.opcode, command.target = opcode, target
    return command


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _submit() -> cython.void:
    global _recording, _submitted, _in_flight
    _wait_until_idle()
    _recording, _submitted = _submitted, _recording
    _recording.command_count = _recording.triangle_count = 0
    _in_flight = True
    _signals.signal_work()


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _wait_until_idle() -> cython.void:
    global _in_flight, _thread_dead
    if _in_flight and not _thread_dead:
        _thread_dead = not _signals.wait_for_done()
    _in_flight = False


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _submit_and_wait() -> cython.bint:
    _submit()
    _wait_until_idle()
    return not _thread_dead
