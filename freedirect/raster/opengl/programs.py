"""This module compiles and caches a shader program for each kind of pipeline state."""

import cython
from cython.cimports import table as c
from cython.cimports.cpython.bytes import PyBytes_AsString
from cython.cimports.freedirect.raster.opengl.functions import (
    GL_FRAGMENT_SHADER,
    GL_LINK_STATUS,
    GL_VERTEX_SHADER,
    gl,
    unpack_colour,
)
from cython.cimports.libc.string import memcmp, memset
from cython.cimports.table import DWORD, PipelineState

from freedirect.raster.opengl import shaders

_header = cython.declare(cython.p_const_char, PyBytes_AsString(shaders.HEADER))
_key_template = cython.declare(cython.p_const_char, PyBytes_AsString(shaders.KEY_TEMPLATE))
_vertex = cython.declare(cython.p_const_char, PyBytes_AsString(shaders.VERTEX))
_fragment = cython.declare(cython.p_const_char, PyBytes_AsString(shaders.FRAGMENT))

# When the cache is full, a new program replaces the oldest.
_programs = cython.declare(Program[512])
_created_count = cython.declare(cython.size_t, 0)
_current = cython.declare(cython.pointer[Program], cython.NULL)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def use(state: cython.pointer[PipelineState], render_scale: cython.int) -> cython.bint:
    """Bind the state's program and set its uniforms. Return False if the driver rejects it."""
    global _current
    key: ProgramKey
    _make_key(cython.address(key), state, render_scale)
    if not _current or memcmp(
        cython.address(key), cython.address(_current.key), cython.sizeof(ProgramKey)
    ):
        _current = _find_or_link(cython.address(key))
        gl.UseProgram(_current.name)
    if not _current.name:
        return False
    uniforms: Uniforms
    _make_uniforms(cython.address(uniforms), state, render_scale)
    if memcmp(cython.address(uniforms), cython.address(_current.uniforms), cython.sizeof(Uniforms)):
        _current.uniforms = uniforms
        vec4_count: cython.int = cython.sizeof(Uniforms) // 16
        gl.Uniform4fv(_current.uniforms_location, vec4_count, cython.address(uniforms.render_scale))
    return True


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _make_key(
    key: cython.pointer[ProgramKey], state: cython.pointer[PipelineState], render_scale: cython.int
) -> cython.void:
    memset(key, 0, cython.sizeof(ProgramKey))
    key.high_res, key.specular = render_scale > 1, state.specular != 0
    key.fog_source = state.fog.source
    if state.fog.source in (c.FOG_BY_Z, c.FOG_BY_W):
        key.fog_mode = state.fog.mode
    key.alpha_test, key.stage_count = state.alpha_test, state.stage_count
    for index in range(state.stage_count):
        stage = cython.address(state.stages[index])
        textured: cython.bint = stage.texture != cython.NULL
        key.stages[index] = StageKey(
            textured,
            stage.projected != 0,
            textured and stage.min_alpha > 0,
            stage.colour,
            stage.alpha,
        )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _make_uniforms(
    uniforms: cython.pointer[Uniforms],
    state: cython.pointer[PipelineState],
    render_scale: cython.int,
) -> cython.void:
    memset(uniforms, 0, cython.sizeof(Uniforms))
    uniforms.render_scale, uniforms.alpha_reference = render_scale, state.alpha_reference
    unpack_colour(uniforms.texture_factor, state.texture_factor)
    unpack_colour(uniforms.fog_colour, state.fog.colour)
    uniforms.fog_end, uniforms.fog_scale = state.fog.end, state.fog.scale
    uniforms.fog_density = state.fog.density
    for index in range(state.stage_count):
        stage = cython.address(state.stages[index])
        uniforms.stages[index] = StageUniforms(stage.lod_bias, stage.base_level, stage.min_alpha, 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _find_or_link(key: cython.pointer[ProgramKey]) -> cython.pointer[Program]:
    global _created_count
    capacity: cython.size_t = cython.sizeof(_programs) // cython.sizeof(Program)
    for index in range(min(_created_count, capacity)):
        if not memcmp(key, cython.address(_programs[index].key), cython.sizeof(ProgramKey)):
            return cython.address(_programs[index])
    program = cython.address(_programs[_created_count % capacity])
    _created_count += 1
    gl.DeleteProgram(program.name)
    memset(program, 0, cython.sizeof(Program))
    program.key = key[0]
    program.name = _link(key)
    if program.name:
        program.uniforms_location = gl.GetUniformLocation(program.name, "uniforms")
        gl.UseProgram(program.name)
        gl.Uniform1i(gl.GetUniformLocation(program.name, "texture1"), 1)
    return program


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _link(key: cython.pointer[ProgramKey]) -> DWORD:
    constants: cython.char[1024]
    _write_constants(constants, cython.cast(cython.p_int, key))
    name: DWORD = gl.CreateProgram()
    _attach(name, GL_VERTEX_SHADER, constants, _vertex)
    _attach(name, GL_FRAGMENT_SHADER, constants, _fragment)
    # The attribute locations follow the order of the members of `Vertex`.
    gl.BindAttribLocation(name, 0, "position")
    gl.BindAttribLocation(name, 1, "diffuse_bytes")
    gl.BindAttribLocation(name, 2, "specular_bytes")
    gl.BindAttribLocation(name, 3, "coordinates0")
    gl.BindAttribLocation(name, 4, "coordinates1")
    gl.LinkProgram(name)
    linked: cython.int = 0
    gl.GetProgramiv(name, GL_LINK_STATUS, cython.address(linked))
    if not linked:
        gl.DeleteProgram(name)
    return name if linked else 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _write_constants(dest: cython.p_char, values: cython.p_int) -> cython.void:
    """Expand the key template. Each `%d` becomes two digits, or a space and one digit.

    A leading zero would make GLSL read the number as octal.
    """
    offset: cython.int = 0
    while _key_template[offset]:
        dest[offset] = _key_template[offset]
        if offset and _key_template[offset - 1] == ord("%"):
            dest[offset - 1] = ord("0") + values[0] // 10 if values[0] >= 10 else ord(" ")
            dest[offset] = ord("0") + values[0] % 10
            values += 1
        offset += 1
    dest[offset] = 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _attach(
    program: DWORD, shader_type: DWORD, constants: cython.p_const_char, body: cython.p_const_char
) -> cython.void:
    sources: cython.p_const_char[3] = [_header, constants, body]
    shader: DWORD = gl.CreateShader(shader_type)
    gl.ShaderSource(shader, 3, sources, cython.NULL)
    gl.CompileShader(shader)
    gl.AttachShader(program, shader)
    gl.DeleteShader(shader)
