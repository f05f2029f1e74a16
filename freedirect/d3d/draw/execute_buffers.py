"""This module interprets execute buffers, through which Direct3D 1 does all its drawing.

A clip vertex is a processed vertex before clipping. Its `stamp` is 0 until it is first processed.
"""

import cython
from cython import NULL, cast, declare, inline, int, sizeof, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import (
    BYTE,
    D3DBRANCH,
    D3DCLIPSTATUS,
    D3DEXECUTEBUFFERDESC,
    D3DEXECUTEDATA,
    D3DINSTRUCTION,
    D3DMATRIX,
    D3DPROCESSVERTICES,
    D3DRECT,
    D3DSTATUS,
    DWORD,
    HANDLE,
    HRESULT,
    WORD,
    DeviceState,
    ExecuteBufferState,
    InterfaceHandle,
)
from cython.cimports.freedirect.d3d.byte_buffer import reserve_bytes
from cython.cimports.freedirect.d3d.draw.execute_buffers import Execution
from cython.cimports.freedirect.d3d.draw.occlusion import is_visible
from cython.cimports.freedirect.d3d.draw.picking import pick
from cython.cimports.freedirect.d3d.draw.prepare import DrawState, prepare_draw
from cython.cimports.freedirect.d3d.draw.scenes import finish_draw
from cython.cimports.freedirect.d3d.draw.texture_loading import texture_load
from cython.cimports.freedirect.d3d.state.device_state import (
    device_set_render_state,
    device_set_transform,
)
from cython.cimports.freedirect.d3d.state.handle_lookup import (
    matrix_from_handle,
    texture_from_handle,
)
from cython.cimports.freedirect.d3d.state.legacy_objects import device_set_current_viewport
from cython.cimports.freedirect.d3d.state.legacy_states import device_set_light_state
from cython.cimports.freedirect.d3d.vertex.fvf import describe_interleaved
from cython.cimports.freedirect.d3d.vertex.matrices import multiply
from cython.cimports.freedirect.d3d.vertex.processing import (
    VertexContext,
    extent_of,
    invalid_vertex,
    make_clip_status,
    prepare_vertex_context,
    process_vertex,
    update_clip_status,
)
from cython.cimports.freedirect.raster.primitives import emit_line, emit_point, emit_triangle
from cython.cimports.freedirect.raster.projection import ClipVertex

VERTEX_SIZE = declare(cython.const[DWORD], 32)  # of D3DVERTEX, D3DLVERTEX and D3DTLVERTEX

_context = declare(VertexContext)


def execute_buffer_lock(self: ptr[ExecuteBufferState], desc: ptr[D3DEXECUTEBUFFERDESC]) -> HRESULT:
    if not desc:
        return c.DDERR_INVALIDPARAMS
    if self.locked:
        return c.D3DERR_EXECUTE_LOCKED
    desc[0] = self.desc
    self.locked = True
    return 0


def execute_buffer_unlock(self: ptr[ExecuteBufferState]) -> HRESULT:
    locked, self.locked = self.locked, False
    return 0 if locked else c.D3DERR_EXECUTE_NOT_LOCKED


def execute_buffer_set_execute_data(
    self: ptr[ExecuteBufferState], execute_data: ptr[D3DEXECUTEDATA]
) -> HRESULT:
    if not execute_data or execute_data.dwSize != sizeof(D3DEXECUTEDATA):
        return c.DDERR_INVALIDPARAMS
    self.execute_data = execute_data[0]
    return 0


def execute_buffer_get_execute_data(
    self: ptr[ExecuteBufferState], execute_data: ptr[D3DEXECUTEDATA]
) -> HRESULT:
    if not execute_data:
        return c.DDERR_INVALIDPARAMS
    execute_data[0] = self.execute_data
    return 0


def device_set_matrix(self: ptr[DeviceState], handle: HANDLE, matrix: ptr[D3DMATRIX]) -> HRESULT:
    """Set a handle's matrix, and update each transform that was set from this handle."""
    stored = matrix_from_handle(handle)
    if not stored or not matrix:
        return c.DDERR_INVALIDPARAMS
    stored[0] = matrix[0]
    for transform in range(c.D3DTRANSFORMSTATE_WORLD, c.D3DTRANSFORMSTATE_PROJECTION + 1):
        if self.transform_handles[transform] == handle:
            device_set_transform(self, transform, stored)
    return 0


def device_get_matrix(self: ptr[DeviceState], handle: HANDLE, matrix: ptr[D3DMATRIX]) -> HRESULT:
    stored = matrix_from_handle(handle)
    if not stored or not matrix:
        return c.DDERR_INVALIDPARAMS
    matrix[0] = stored[0]
    return 0


def device_execute(
    self: ptr[DeviceState],
    buffer: ptr[ExecuteBufferState],
    viewport: ptr[InterfaceHandle],
    flags: DWORD,
) -> HRESULT:
    error: HRESULT = _run_buffer(Execution(self, buffer, NULL), viewport)
    finish_draw(self)
    return error


def device_pick(
    self: ptr[DeviceState],
    buffer: ptr[ExecuteBufferState],
    viewport: ptr[InterfaceHandle],
    flags: DWORD,
    pick_rect: ptr[D3DRECT],
) -> HRESULT:
    self.pick_records.size = 0
    return (
        _run_buffer(Execution(self, buffer, pick_rect), viewport)
        if pick_rect
        else c.DDERR_INVALIDPARAMS
    )


def _operand_size(opcode: DWORD) -> DWORD:
    """Return the least size of an opcode's operand, or an impossible size for an unknown opcode."""
    sizes = declare(BYTE[15], [0, 4, 4, 8, 8, 12, 8, 8, 8, 16, 8, 0, 16, 4, 24])
    return sizes[opcode] if c.D3DOP_POINT <= opcode <= c.D3DOP_SETSTATUS else 256


def _run_buffer(execution: Execution, viewport: ptr[InterfaceHandle]) -> HRESULT:
    """Run a buffer's instructions.

    Branches only go forward, so the loop always ends. Games leave dwInstructionLength unset, so it
    is ignored.
    """
    buffer = execution.buffer
    error: HRESULT = (
        device_set_current_viewport(execution.device, viewport) if buffer else c.DDERR_INVALIDPARAMS
    )
    if error or buffer.locked:
        return error or c.D3DERR_EXECUTE_LOCKED
    data, size = cast(ptr[BYTE], buffer.desc.lpData), buffer.desc.dwBufferSize
    offset: DWORD = buffer.execute_data.dwInstructionOffset
    while offset < size and size - offset >= sizeof(D3DINSTRUCTION):
        instruction: D3DINSTRUCTION = cast(ptr[D3DINSTRUCTION], data + offset)[0]
        if instruction.bOpcode == c.D3DOP_EXIT:
            return 0
        operands: DWORD = offset + sizeof(D3DINSTRUCTION)
        step: DWORD = instruction.bSize * instruction.wCount
        if step > size - operands or (
            instruction.wCount and instruction.bSize < _operand_size(instruction.bOpcode)
        ):
            return c.D3DERR_EXECUTE_FAILED
        step += sizeof(D3DINSTRUCTION)
        if instruction.bOpcode == c.D3DOP_BRANCHFORWARD:
            step = _branch_distance(buffer, instruction, data + operands, step)
        elif instruction.bOpcode in (c.D3DOP_POINT, c.D3DOP_LINE, c.D3DOP_TRIANGLE, c.D3DOP_SPAN):
            error = _draw_primitives(addr(execution), instruction, data + operands)
        else:
            for index in range(instruction.wCount):
                error = error or _execute_operand(
                    addr(execution),
                    instruction.bOpcode,
                    cast(ptr[DWORD], data + operands + index * instruction.bSize),
                )
        if error or not step or step > size:
            return error
        offset += step
    return 0


@inline
def _branch_distance(
    buffer: ptr[ExecuteBufferState],
    instruction: D3DINSTRUCTION,
    operands: ptr[BYTE],
    fall_through: DWORD,
) -> DWORD:
    """Return the distance in bytes to the next instruction, or 0 to stop."""
    for index in range(instruction.wCount):
        branch = cast(ptr[D3DBRANCH], operands + index * instruction.bSize)
        if (buffer.execute_data.dsStatus.dwStatus & branch.dwMask == branch.dwValue) != (
            branch.bNegate != 0
        ):
            return branch.dwOffset
    return fall_through


def _execute_operand(execution: ptr[Execution], opcode: DWORD, operand: ptr[DWORD]) -> HRESULT:
    """Execute one operand of an instruction. Like drivers, ignore unknown states and handles."""
    device = execution.device
    if opcode == c.D3DOP_STATERENDER:
        device_set_render_state(device, operand[0], operand[1], 1)
    elif opcode == c.D3DOP_STATELIGHT:
        device_set_light_state(device, operand[0], operand[1])
    elif opcode == c.D3DOP_STATETRANSFORM:
        if operand[0] <= c.D3DTRANSFORMSTATE_PROJECTION and not device_set_transform(
            device, operand[0], matrix_from_handle(operand[1])
        ):
            device.transform_handles[operand[0]] = operand[1]
    elif opcode == c.D3DOP_MATRIXLOAD:
        device_set_matrix(device, operand[0], matrix_from_handle(operand[1]))
    elif opcode == c.D3DOP_MATRIXMULTIPLY:
        if matrix_from_handle(operand[1]) and matrix_from_handle(operand[2]):
            product = declare(D3DMATRIX)
            multiply(addr(product), matrix_from_handle(operand[1]), matrix_from_handle(operand[2]))
            device_set_matrix(device, operand[0], addr(product))
    elif opcode == c.D3DOP_TEXTURELOAD:
        if texture_from_handle(operand[0]):
            return texture_load(texture_from_handle(operand[0]), texture_from_handle(operand[1]))
    elif opcode == c.D3DOP_SETSTATUS:
        new_status = cast(ptr[D3DSTATUS], operand)
        status = addr(execution.buffer.execute_data.dsStatus)
        if new_status.dwFlags & c.D3DSETSTATUS_STATUS:
            status.dwStatus = new_status.dwStatus
        if new_status.dwFlags & c.D3DSETSTATUS_EXTENTS:
            status.drExtent = new_status.drExtent
    elif opcode == c.D3DOP_PROCESSVERTICES:
        return _process_vertices(execution, cast(ptr[D3DPROCESSVERTICES], operand))
    return 0


def _process_vertices(execution: ptr[Execution], operand: ptr[D3DPROCESSVERTICES]) -> HRESULT:
    buffer = execution.buffer
    size, offset = buffer.desc.dwBufferSize, buffer.execute_data.dwVertexOffset
    if (
        offset > size
        or operand.dwCount > 1 << 16
        or operand.wStart + operand.dwCount > (size - offset) // VERTEX_SIZE
    ):
        return c.D3DERR_EXECUTE_FAILED
    if not reserve_bytes(
        addr(buffer.clip_vertices), (operand.wDest + operand.dwCount) * sizeof(ClipVertex)
    ):
        return c.DDERR_OUTOFMEMORY
    operation: DWORD = operand.dwFlags & c.D3DPROCESSVERTICES_OPMASK
    format: DWORD = (
        c.D3DFVF_VERTEX if operation == c.D3DPROCESSVERTICES_TRANSFORMLIGHT else c.D3DFVF_LVERTEX
    )
    format = c.D3DFVF_TLVERTEX if operation == c.D3DPROCESSVERTICES_COPY else format
    describe_interleaved(
        addr(_context.layout), format, cast(ptr[BYTE], buffer.desc.lpData) + offset
    )
    # Whether there will be a depth test is not known yet, so D3DTLVERTEXs are not clipped in z.
    prepare_vertex_context(addr(_context), execution.device, c.D3DDP_DONOTCLIP, 1)
    stored = addr(buffer.execute_data.dsStatus)
    status: D3DCLIPSTATUS = make_clip_status(stored.dwStatus, stored.drExtent)
    for index in range(operand.dwCount):
        clip_vertex = cast(ptr[ClipVertex], buffer.clip_vertices.data) + operand.wDest + index
        colours = declare(DWORD[2], [clip_vertex.vertex.diffuse, clip_vertex.vertex.specular])
        process_vertex(addr(_context), operand.wStart + index, clip_vertex)
        if operand.dwFlags & c.D3DPROCESSVERTICES_NOCOLOR and clip_vertex.stamp:
            clip_vertex.vertex.diffuse, clip_vertex.vertex.specular = colours[0], colours[1]
        clip_vertex.stamp = 1
        update_clip_status(addr(status), clip_vertex, addr(_context.transforms.viewport))
    stored.dwStatus = status.dwStatus
    stored.drExtent = extent_of(addr(status))
    execution.device.stats.dwVerticesProcessed += operand.dwCount
    return 0


def _draw_primitives(
    execution: ptr[Execution], instruction: D3DINSTRUCTION, operands: ptr[BYTE]
) -> HRESULT:
    """Draw or pick the primitives of an instruction. A span is a row of points."""
    buffer, stats = execution.buffer, addr(execution.device.stats)
    if (
        execution.device.current.values.render_states[c.D3DRENDERSTATE_ZVISIBLE]
        and not execution.pick_rect
    ):
        _test_visibility(execution, instruction, operands)
        return 0
    draw_state: ptr[DrawState] = NULL
    error: HRESULT = 0 if execution.pick_rect else prepare_draw(execution.device, addr(draw_state))
    if error or (
        instruction.bOpcode != c.D3DOP_TRIANGLE if execution.pick_rect else not draw_state.can_draw
    ):
        return error
    clip_vertices = declare(ptr[ClipVertex][3])
    for index in range(instruction.wCount):
        operand = cast(ptr[WORD], operands + index * instruction.bSize)
        if instruction.bOpcode == c.D3DOP_TRIANGLE:
            for vertex in range(3):
                clip_vertices[vertex] = _processed_vertex(buffer, operand[vertex])
            if execution.pick_rect:
                start = (
                    cast(ptr[BYTE], buffer.desc.lpData) + buffer.execute_data.dwInstructionOffset
                )
                pick(
                    execution.device,
                    execution.pick_rect,
                    clip_vertices,
                    cast(ptr[BYTE], operand) - start,
                )
                continue
            emit_triangle(
                addr(draw_state.primitive_state),
                clip_vertices[0],
                clip_vertices[1],
                clip_vertices[2],
                operand[3] // c.D3DTRIFLAG_EDGEENABLE1,  # shift the edge flags down to bit 0
            )
            stats.dwTrianglesDrawn += 1
        elif instruction.bOpcode == c.D3DOP_LINE:
            emit_line(
                addr(draw_state.primitive_state),
                _processed_vertex(buffer, operand[0]),
                _processed_vertex(buffer, operand[1]),
            )
            stats.dwLinesDrawn += 1
        else:  # a D3DPOINT or a D3DSPAN: a count, and then the first vertex
            capacity: int = buffer.clip_vertices.capacity // sizeof(ClipVertex)
            for vertex in range(operand[1], min(operand[1] + operand[0], capacity)):
                emit_point(addr(draw_state.primitive_state), _processed_vertex(buffer, vertex))
            stats.dwPointsDrawn += operand[0]
    return 0


def _test_visibility(
    execution: ptr[Execution], instruction: D3DINSTRUCTION, operands: ptr[BYTE]
) -> void:
    """Clear D3DSTATUS_ZNOTVISIBLE if a primitive would show. Points and lines count as visible."""
    status = addr(execution.buffer.execute_data.dsStatus)
    clip_vertices = declare(ptr[ClipVertex][3])
    for index in range(instruction.wCount):
        if not status.dwStatus & c.D3DSTATUS_ZNOTVISIBLE:
            return
        if instruction.bOpcode == c.D3DOP_TRIANGLE:
            operand = cast(ptr[WORD], operands + index * instruction.bSize)
            for vertex in range(3):
                clip_vertices[vertex] = _processed_vertex(execution.buffer, operand[vertex])
            if not is_visible(execution.device, clip_vertices):
                continue
        status.dwStatus &= ~c.D3DSTATUS_ZNOTVISIBLE


@inline
def _processed_vertex(buffer: ptr[ExecuteBufferState], index: DWORD) -> ptr[ClipVertex]:
    """Return a processed vertex. A vertex that was never processed drops the primitive."""
    clip_vertex = cast(ptr[ClipVertex], buffer.clip_vertices.data) + index
    if index < buffer.clip_vertices.capacity // sizeof(ClipVertex) and clip_vertex.stamp:
        return clip_vertex
    return invalid_vertex()
