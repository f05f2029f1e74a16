"""Execute buffers: the vertices and instructions through which the first Direct3D draws."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.d3d.brush import Brush, take_up
from cython.cimports.freedirect.d3d.heap import heap_reserve
from cython.cimports.freedirect.d3d.layout import interleave
from cython.cimports.freedirect.d3d.legacy import device_set_light_state
from cython.cimports.freedirect.d3d.loading import texture_load
from cython.cimports.freedirect.d3d.matrices import multiply
from cython.cimports.freedirect.d3d.occlusion import is_visible
from cython.cimports.freedirect.d3d.picking import pick
from cython.cimports.freedirect.d3d.scenes import put_down
from cython.cimports.freedirect.d3d.states import device_set_render_state, device_set_transform
from cython.cimports.freedirect.d3d.tokens import named_matrix, named_texture
from cython.cimports.freedirect.d3d.vertices import (
    Job,
    extent_of,
    nowhere,
    plan,
    process,
    status_of,
    tally,
)
from cython.cimports.freedirect.d3d.viewing import device_set_current_viewport
from cython.cimports.freedirect.raster.corners import Corner
from cython.cimports.freedirect.raster.primitives import line, point, triangle
from cython.cimports.table import (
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
    InterfaceHandle,
    ProgramState,
)

# `place` is null, unless the triangles are picked instead of drawn.
Run = cython.struct(
    device=cython.pointer[DeviceState],
    program=cython.pointer[ProgramState],
    place=cython.pointer[D3DRECT],
)

VERTEX_SIZE = cython.declare(cython.const[DWORD], 32)  # of all three kinds

_job = cython.declare(Job)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def program_lock(
    self: cython.pointer[ProgramState], desc: cython.pointer[D3DEXECUTEBUFFERDESC]
) -> HRESULT:
    if not desc:
        return c.DDERR_INVALIDPARAMS
    if self.locked:
        return c.D3DERR_EXECUTE_LOCKED
    desc[0] = self.desc
    self.locked = True
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def program_unlock(self: cython.pointer[ProgramState]) -> HRESULT:
    locked, self.locked = self.locked, False
    return 0 if locked else c.D3DERR_EXECUTE_NOT_LOCKED


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def program_set_execute_data(
    self: cython.pointer[ProgramState], layout: cython.pointer[D3DEXECUTEDATA]
) -> HRESULT:
    if not layout or layout.dwSize != cython.sizeof(D3DEXECUTEDATA):
        return c.DDERR_INVALIDPARAMS
    self.layout = layout[0]
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def program_get_execute_data(
    self: cython.pointer[ProgramState], layout: cython.pointer[D3DEXECUTEDATA]
) -> HRESULT:
    if not layout:
        return c.DDERR_INVALIDPARAMS
    layout[0] = self.layout
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def device_set_matrix(
    self: cython.pointer[DeviceState], handle: HANDLE, matrix: cython.pointer[D3DMATRIX]
) -> HRESULT:
    """A transform that was set by this handle follows it."""
    own = named_matrix(handle)
    if not own or not matrix:
        return c.DDERR_INVALIDPARAMS
    own[0] = matrix[0]
    for which in range(c.D3DTRANSFORMSTATE_WORLD, c.D3DTRANSFORMSTATE_PROJECTION + 1):
        if self.matrices[which] == handle:
            device_set_transform(self, which, own)
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def device_get_matrix(
    self: cython.pointer[DeviceState], handle: HANDLE, matrix: cython.pointer[D3DMATRIX]
) -> HRESULT:
    own = named_matrix(handle)
    if not own or not matrix:
        return c.DDERR_INVALIDPARAMS
    matrix[0] = own[0]
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def device_execute(
    self: cython.pointer[DeviceState],
    program: cython.pointer[ProgramState],
    viewport: cython.pointer[InterfaceHandle],
    flags: DWORD,
) -> HRESULT:
    refusal: HRESULT = _run(Run(self, program, cython.NULL), viewport)
    put_down(self)
    return refusal


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def device_pick(
    self: cython.pointer[DeviceState],
    program: cython.pointer[ProgramState],
    viewport: cython.pointer[InterfaceHandle],
    flags: DWORD,
    place: cython.pointer[D3DRECT],
) -> HRESULT:
    self.picks.size = 0
    return _run(Run(self, program, place), viewport) if place else c.DDERR_INVALIDPARAMS


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _operand_size(opcode: DWORD) -> DWORD:
    """The least that an instruction's operands take. More than any can have, if it is unknown."""
    sizes: BYTE[15] = [0, 4, 4, 8, 8, 12, 8, 8, 8, 16, 8, 0, 16, 4, 24]
    return sizes[opcode] if c.D3DOP_POINT <= opcode <= c.D3DOP_SETSTATUS else 256


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _run(run: Run, viewport: cython.pointer[InterfaceHandle]) -> HRESULT:
    """Branches only go forward, so this ends. Games leave the length unset, so it is not used."""
    program = run.program
    refusal: HRESULT = (
        device_set_current_viewport(run.device, viewport) if program else c.DDERR_INVALIDPARAMS
    )
    if refusal or program.locked:
        return refusal or c.D3DERR_EXECUTE_LOCKED
    data, size = cython.cast(cython.pointer[BYTE], program.desc.lpData), program.desc.dwBufferSize
    offset: DWORD = program.layout.dwInstructionOffset
    while offset < size and size - offset >= cython.sizeof(D3DINSTRUCTION):
        instruction: D3DINSTRUCTION = cython.cast(cython.pointer[D3DINSTRUCTION], data + offset)[0]
        if instruction.bOpcode == c.D3DOP_EXIT:
            return 0
        operands: DWORD = offset + cython.sizeof(D3DINSTRUCTION)
        step: DWORD = instruction.bSize * instruction.wCount
        if step > size - operands or (
            instruction.wCount and instruction.bSize < _operand_size(instruction.bOpcode)
        ):
            return c.D3DERR_EXECUTE_FAILED
        step += cython.sizeof(D3DINSTRUCTION)
        if instruction.bOpcode == c.D3DOP_BRANCHFORWARD:
            step = _branch(program, instruction, data + operands, step)
        elif instruction.bOpcode in (c.D3DOP_POINT, c.D3DOP_LINE, c.D3DOP_TRIANGLE, c.D3DOP_SPAN):
            refusal = _draw(cython.address(run), instruction, data + operands)
        else:
            for index in range(instruction.wCount):
                refusal = refusal or _obey(
                    cython.address(run),
                    instruction.bOpcode,
                    cython.cast(cython.pointer[DWORD], data + operands + index * instruction.bSize),
                )
        if refusal or not step or step > size:
            return refusal
        offset += step
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _branch(
    program: cython.pointer[ProgramState],
    instruction: D3DINSTRUCTION,
    operands: cython.pointer[BYTE],
    otherwise: DWORD,
) -> DWORD:
    """How far it is to the next instruction. Zero ends the run."""
    for index in range(instruction.wCount):
        branch = cython.cast(cython.pointer[D3DBRANCH], operands + index * instruction.bSize)
        if (program.layout.dsStatus.dwStatus & branch.dwMask == branch.dwValue) != (
            branch.bNegate != 0
        ):
            return branch.dwOffset
    return otherwise


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _obey(run: cython.pointer[Run], opcode: DWORD, words: cython.pointer[DWORD]) -> HRESULT:
    """Drivers pass over a state or a handle that they do not know."""
    device = run.device
    if opcode == c.D3DOP_STATERENDER:
        device_set_render_state(device, words[0], words[1], 1)
    elif opcode == c.D3DOP_STATELIGHT:
        device_set_light_state(device, words[0], words[1])
    elif opcode == c.D3DOP_STATETRANSFORM:
        if words[0] <= c.D3DTRANSFORMSTATE_PROJECTION and not device_set_transform(
            device, words[0], named_matrix(words[1])
        ):
            device.matrices[words[0]] = words[1]
    elif opcode == c.D3DOP_MATRIXLOAD:
        device_set_matrix(device, words[0], named_matrix(words[1]))
    elif opcode == c.D3DOP_MATRIXMULTIPLY:
        if named_matrix(words[1]) and named_matrix(words[2]):
            product: D3DMATRIX
            multiply(cython.address(product), named_matrix(words[1]), named_matrix(words[2]))
            device_set_matrix(device, words[0], cython.address(product))
    elif opcode == c.D3DOP_TEXTURELOAD:
        if named_texture(words[0]):
            return texture_load(named_texture(words[0]), named_texture(words[1]))
    elif opcode == c.D3DOP_SETSTATUS:
        given, status = (
            cython.cast(cython.pointer[D3DSTATUS], words),
            cython.address(run.program.layout.dsStatus),
        )
        if given.dwFlags & c.D3DSETSTATUS_STATUS:
            status.dwStatus = given.dwStatus
        if given.dwFlags & c.D3DSETSTATUS_EXTENTS:
            status.drExtent = given.drExtent
    elif opcode == c.D3DOP_PROCESSVERTICES:
        return _process(run, cython.cast(cython.pointer[D3DPROCESSVERTICES], words))
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _process(run: cython.pointer[Run], order: cython.pointer[D3DPROCESSVERTICES]) -> HRESULT:
    program = run.program
    size, offset = program.desc.dwBufferSize, program.layout.dwVertexOffset
    if (
        offset > size
        or order.dwCount > 1 << 16
        or order.wStart + order.dwCount > (size - offset) // VERTEX_SIZE
    ):
        return c.D3DERR_EXECUTE_FAILED
    if not heap_reserve(
        cython.address(program.corners), (order.wDest + order.dwCount) * cython.sizeof(Corner)
    ):
        return c.DDERR_OUTOFMEMORY
    kind: DWORD = order.dwFlags & c.D3DPROCESSVERTICES_OPMASK
    format: DWORD = (
        c.D3DFVF_VERTEX if kind == c.D3DPROCESSVERTICES_TRANSFORMLIGHT else c.D3DFVF_LVERTEX
    )
    format = c.D3DFVF_TLVERTEX if kind == c.D3DPROCESSVERTICES_COPY else format
    interleave(
        cython.address(_job.layout),
        format,
        cython.cast(cython.pointer[BYTE], program.desc.lpData) + offset,
    )
    # Whether there will be a depth test is not known yet, so projected vertices are not clipped.
    plan(cython.address(_job), run.device, c.D3DDP_DONOTCLIP, 1)
    own = cython.address(program.layout.dsStatus)
    status: D3DCLIPSTATUS = status_of(own.dwStatus, own.drExtent)
    for index in range(order.dwCount):
        corner = cython.cast(cython.pointer[Corner], program.corners.data) + order.wDest + index
        colours: DWORD[2] = [corner.vertex.diffuse, corner.vertex.specular]
        process(cython.address(_job), order.wStart + index, corner)
        if order.dwFlags & c.D3DPROCESSVERTICES_NOCOLOR and corner.stamp:
            corner.vertex.diffuse, corner.vertex.specular = colours[0], colours[1]
        corner.stamp = 1
        tally(cython.address(status), corner, cython.address(_job.space.view))
    own.dwStatus = status.dwStatus
    own.drExtent = extent_of(cython.address(status))
    run.device.stats.dwVerticesProcessed += order.dwCount
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _draw(
    run: cython.pointer[Run], instruction: D3DINSTRUCTION, operands: cython.pointer[BYTE]
) -> HRESULT:
    """A span is a row of points."""
    program, stats = run.program, cython.address(run.device.stats)
    if run.device.now.words.render[c.D3DRENDERSTATE_ZVISIBLE] and not run.place:
        _test_visibility(run, instruction, operands)
        return 0
    brush: cython.pointer[Brush] = cython.NULL
    refusal: HRESULT = 0 if run.place else take_up(run.device, cython.address(brush))
    if refusal or (instruction.bOpcode != c.D3DOP_TRIANGLE if run.place else not brush.shows):
        return refusal
    corners: cython.pointer[Corner][3]
    for index in range(instruction.wCount):
        words = cython.cast(cython.pointer[WORD], operands + index * instruction.bSize)
        if instruction.bOpcode == c.D3DOP_TRIANGLE:
            for number in range(3):
                corners[number] = _corner(program, words[number])
            if run.place:
                start = (
                    cython.cast(cython.pointer[BYTE], program.desc.lpData)
                    + program.layout.dwInstructionOffset
                )
                pick(
                    run.device, run.place, corners, cython.cast(cython.pointer[BYTE], words) - start
                )
                continue
            triangle(
                cython.address(brush.style),
                corners[0],
                corners[1],
                corners[2],
                words[3] // c.D3DTRIFLAG_EDGEENABLE1,
            )
            stats.dwTrianglesDrawn += 1
        elif instruction.bOpcode == c.D3DOP_LINE:
            line(
                cython.address(brush.style), _corner(program, words[0]), _corner(program, words[1])
            )
            stats.dwLinesDrawn += 1
        else:
            known: cython.int = program.corners.room // cython.sizeof(Corner)
            for number in range(words[1], min(words[1] + words[0], known)):
                point(cython.address(brush.style), _corner(program, number))
            stats.dwPointsDrawn += words[0]
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _test_visibility(
    run: cython.pointer[Run], instruction: D3DINSTRUCTION, operands: cython.pointer[BYTE]
) -> cython.void:
    """Clear D3DSTATUS_ZNOTVISIBLE if a primitive would show. Points and lines count as visible."""
    status = cython.address(run.program.layout.dsStatus)
    corners: cython.pointer[Corner][3]
    for index in range(instruction.wCount):
        if not status.dwStatus & c.D3DSTATUS_ZNOTVISIBLE:
            return
        if instruction.bOpcode == c.D3DOP_TRIANGLE:
            words = cython.cast(cython.pointer[WORD], operands + index * instruction.bSize)
            for number in range(3):
                corners[number] = _corner(run.program, words[number])
            if not is_visible(run.device, corners):
                continue
        status.dwStatus &= ~c.D3DSTATUS_ZNOTVISIBLE


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _corner(program: cython.pointer[ProgramState], index: DWORD) -> cython.pointer[Corner]:
    """A primitive with a vertex that was never processed is left out."""
    corner = cython.cast(cython.pointer[Corner], program.corners.data) + index
    if index < program.corners.room // cython.sizeof(Corner) and corner.stamp:
        return corner
    return nowhere()
