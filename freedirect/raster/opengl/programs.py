"""This module compiles and caches shader programs, keyed by the state that is built into them."""

from cython import (
    NULL,
    bint,
    cast,
    char,
    declare,
    inline,
    int,
    p_char,
    p_const_char,
    p_int,
    size_t,
    sizeof,
    void,
)
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import DWORD, PipelineState
from cython.cimports.cpython.bytes import PyBytes_AsString
from cython.cimports.freedirect.raster.opengl.functions import (
    GL_FRAGMENT_SHADER,
    GL_LINK_STATUS,
    GL_VERTEX_SHADER,
    gl,
    unpack_colour,
)
from cython.cimports.freedirect.raster.opengl.programs import (
    Program,
    ProgramKey,
    StageKey,
    StageUniforms,
    Uniforms,
)
from cython.cimports.libc.string import memcmp, memset

from freedirect.raster.opengl import shaders

_header = declare(p_const_char, PyBytes_AsString(shaders.HEADER))
_key_template = declare(p_const_char, PyBytes_AsString(shaders.KEY_TEMPLATE))
_vertex_source = declare(p_const_char, PyBytes_AsString(shaders.VERTEX))
_fragment_source = declare(p_const_char, PyBytes_AsString(shaders.FRAGMENT))

# When the cache is full, a new program replaces the oldest.
_programs = declare(Program[512])
_created_count = declare(size_t, 0)
_current = declare(ptr[Program], NULL)


def use(state: ptr[PipelineState], render_scale: int) -> bint:
    """Bind the state's program and set its uniforms. Return False if the driver rejects it."""
    global _current
    key = declare(ProgramKey)
    _make_key(addr(key), state, render_scale)
    if not _current or memcmp(addr(key), addr(_current.key), sizeof(ProgramKey)):
        _current = _find_or_link(addr(key))
        gl.UseProgram(_current.name)
    if not _current.name:
        return False
    uniforms = declare(Uniforms)
    _make_uniforms(addr(uniforms), state, render_scale)
    if memcmp(addr(uniforms), addr(_current.uniforms), sizeof(Uniforms)):
        _current.uniforms = uniforms
        vec4_count: int = sizeof(Uniforms) // 16
        gl.Uniform4fv(_current.uniforms_location, vec4_count, addr(uniforms.render_scale))
    return True


@inline
def _make_key(key: ptr[ProgramKey], state: ptr[PipelineState], render_scale: int) -> void:
    memset(key, 0, sizeof(ProgramKey))
    key.high_res, key.specular = render_scale > 1, state.specular != 0
    key.fog_source = state.fog.source
    if state.fog.source in (c.FOG_BY_Z, c.FOG_BY_W):
        key.fog_mode = state.fog.mode
    key.alpha_test, key.stage_count = state.alpha_test, state.stage_count
    for index in range(state.stage_count):
        stage = addr(state.stages[index])
        textured: bint = stage.texture != NULL
        key.stages[index] = StageKey(
            textured,
            stage.projected != 0,
            textured and stage.min_alpha > 0,
            stage.colour,
            stage.alpha,
        )


@inline
def _make_uniforms(uniforms: ptr[Uniforms], state: ptr[PipelineState], render_scale: int) -> void:
    memset(uniforms, 0, sizeof(Uniforms))
    uniforms.render_scale, uniforms.alpha_reference = render_scale, state.alpha_reference
    unpack_colour(uniforms.texture_factor, state.texture_factor)
    unpack_colour(uniforms.fog_colour, state.fog.colour)
    uniforms.fog_end, uniforms.fog_scale = state.fog.end, state.fog.scale
    uniforms.fog_density = state.fog.density
    for index in range(state.stage_count):
        stage = addr(state.stages[index])
        uniforms.stages[index] = StageUniforms(stage.lod_bias, stage.base_level, stage.min_alpha, 0)


def _find_or_link(key: ptr[ProgramKey]) -> ptr[Program]:
    global _created_count
    capacity: size_t = sizeof(_programs) // sizeof(Program)
    for index in range(min(_created_count, capacity)):
        if not memcmp(key, addr(_programs[index].key), sizeof(ProgramKey)):
            return addr(_programs[index])
    program = addr(_programs[_created_count % capacity])
    _created_count += 1
    gl.DeleteProgram(program.name)
    memset(program, 0, sizeof(Program))
    program.key = key[0]
    program.name = _link(key)
    if program.name:
        program.uniforms_location = gl.GetUniformLocation(program.name, "uniforms")
        gl.UseProgram(program.name)
        gl.Uniform1i(gl.GetUniformLocation(program.name, "texture1"), 1)
    return program


def _link(key: ptr[ProgramKey]) -> DWORD:
    constants = declare(char[1024])
    _write_constants(constants, cast(p_int, key))
    name: DWORD = gl.CreateProgram()
    _attach(name, GL_VERTEX_SHADER, constants, _vertex_source)
    _attach(name, GL_FRAGMENT_SHADER, constants, _fragment_source)
    # The attribute locations follow the order of the members of `Vertex`.
    gl.BindAttribLocation(name, 0, "position")
    gl.BindAttribLocation(name, 1, "diffuse_bytes")
    gl.BindAttribLocation(name, 2, "specular_bytes")
    gl.BindAttribLocation(name, 3, "coordinates0")
    gl.BindAttribLocation(name, 4, "coordinates1")
    gl.LinkProgram(name)
    linked: int = 0
    gl.GetProgramiv(name, GL_LINK_STATUS, addr(linked))
    if not linked:
        gl.DeleteProgram(name)
    return name if linked else 0


def _write_constants(dest: p_char, values: p_int) -> void:
    """Expand the key template. Each `%d` becomes two digits, or a space and one digit.

    A leading zero would make GLSL read the number as octal.
    """
    offset: int = 0
    while _key_template[offset]:
        dest[offset] = _key_template[offset]
        if offset and _key_template[offset - 1] == ord("%"):
            dest[offset - 1] = ord("0") + values[0] // 10 if values[0] >= 10 else ord(" ")
            dest[offset] = ord("0") + values[0] % 10
            values += 1
        offset += 1
    dest[offset] = 0


def _attach(
    program: DWORD, shader_type: DWORD, constants: p_const_char, body: p_const_char
) -> void:
    sources = declare(p_const_char[3], [_header, constants, body])
    shader: DWORD = gl.CreateShader(shader_type)
    gl.ShaderSource(shader, 3, sources, NULL)
    gl.CompileShader(shader)
    gl.AttachShader(program, shader)
    gl.DeleteShader(shader)
