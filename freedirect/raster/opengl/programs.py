"""Makes a program for each kind of recipe, and keeps it."""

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
from cython.cimports.table import DWORD, Recipe

from freedirect.raster.opengl import shaders

_head = cython.declare(cython.p_const_char, PyBytes_AsString(shaders.HEAD))
_choices = cython.declare(cython.p_const_char, PyBytes_AsString(shaders.CHOICES))
_vertex = cython.declare(cython.p_const_char, PyBytes_AsString(shaders.VERTEX))
_fragment = cython.declare(cython.p_const_char, PyBytes_AsString(shaders.FRAGMENT))

# When they are all in use, the oldest makes room.
_programs = cython.declare(Program[512])
_made = cython.declare(cython.size_t, 0)
_current = cython.declare(cython.pointer[Program], cython.NULL)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def use(recipe: cython.pointer[Recipe], fineness: cython.int) -> cython.bint:
    """False if the driver does not accept the program."""
    global _current
    choices: Choices
    _choose(cython.address(choices), recipe, fineness)
    if not _current or memcmp(
        cython.address(choices), cython.address(_current.choices), cython.sizeof(Choices)
    ):
        _current = _find(cython.address(choices))
        gl.UseProgram(_current.name)
    if not _current.name:
        return False
    numbers: Numbers
    _measure(cython.address(numbers), recipe, fineness)
    if memcmp(cython.address(numbers), cython.address(_current.numbers), cython.sizeof(Numbers)):
        _current.numbers = numbers
        fours: cython.int = cython.sizeof(Numbers) // 16
        gl.Uniform4fv(_current.numbers_place, fours, cython.address(numbers.fineness))
    return True


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _choose(
    choices: cython.pointer[Choices], recipe: cython.pointer[Recipe], fineness: cython.int
) -> cython.void:
    memset(choices, 0, cython.sizeof(Choices))
    choices.fine, choices.specular = fineness > 1, recipe.specular != 0
    choices.fog_source = recipe.fog.source
    if recipe.fog.source in (c.FOG_BY_Z, c.FOG_BY_W):
        choices.fog_curve = recipe.fog.curve
    choices.alpha_test, choices.stage_count = recipe.alpha_test, recipe.stage_count
    for index in range(recipe.stage_count):
        stage = cython.address(recipe.stages[index])
        textured: cython.bint = stage.texture != cython.NULL
        choices.stages[index] = StageChoices(
            textured,
            stage.projected != 0,
            textured and stage.least_alpha > 0,
            stage.colour,
            stage.alpha,
        )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _measure(
    numbers: cython.pointer[Numbers],
    recipe: cython.pointer[Recipe],
    fineness: cython.int,
) -> cython.void:
    memset(numbers, 0, cython.sizeof(Numbers))
    numbers.fineness, numbers.alpha_reference = fineness, recipe.alpha_reference
    unpack_colour(numbers.factor, recipe.factor)
    unpack_colour(numbers.fog_colour, recipe.fog.colour)
    numbers.fog_end, numbers.fog_scale = recipe.fog.end, recipe.fog.scale
    numbers.fog_density = recipe.fog.density
    for index in range(recipe.stage_count):
        stage = cython.address(recipe.stages[index])
        numbers.stages[index] = StageNumbers(
            stage.level_bias, stage.first_level, stage.least_alpha, 0
        )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _find(choices: cython.pointer[Choices]) -> cython.pointer[Program]:
    global _made
    room: cython.size_t = cython.sizeof(_programs) // cython.sizeof(Program)
    for index in range(min(_made, room)):
        if not memcmp(choices, cython.address(_programs[index].choices), cython.sizeof(Choices)):
            return cython.address(_programs[index])
    program = cython.address(_programs[_made % room])
    _made += 1
    gl.DeleteProgram(program.name)
    memset(program, 0, cython.sizeof(Program))
    program.choices = choices[0]
    program.name = _link(choices)
    if program.name:
        program.numbers_place = gl.GetUniformLocation(program.name, "numbers")
        gl.UseProgram(program.name)
        gl.Uniform1i(gl.GetUniformLocation(program.name, "texture1"), 1)
    return program


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _link(choices: cython.pointer[Choices]) -> DWORD:
    constants: cython.char[1024]
    _write_constants(constants, cython.cast(cython.p_int, choices))
    name: DWORD = gl.CreateProgram()
    _attach(name, GL_VERTEX_SHADER, constants, _vertex)
    _attach(name, GL_FRAGMENT_SHADER, constants, _fragment)
    # In the order of a vertex's members.
    gl.BindAttribLocation(name, 0, "place")
    gl.BindAttribLocation(name, 1, "diffuse_bytes")
    gl.BindAttribLocation(name, 2, "specular_bytes")
    gl.BindAttribLocation(name, 3, "first_coordinates")
    gl.BindAttribLocation(name, 4, "second_coordinates")
    gl.LinkProgram(name)
    linked: cython.int = 0
    gl.GetProgramiv(name, GL_LINK_STATUS, cython.address(linked))
    if not linked:
        gl.DeleteProgram(name)
    return name if linked else 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _write_constants(to: cython.p_char, values: cython.p_int) -> cython.void:
    """Each `%d` of the pattern becomes two digits, or a space and one: 010 would be octal."""
    at: cython.int = 0
    while _choices[at]:
        to[at] = _choices[at]
        if at and _choices[at - 1] == ord("%"):
            to[at - 1] = ord("0") + values[0] // 10 if values[0] >= 10 else ord(" ")
            to[at] = ord("0") + values[0] % 10
            values += 1
        at += 1
    to[at] = 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _attach(
    program: DWORD, kind: DWORD, constants: cython.p_const_char, body: cython.p_const_char
) -> cython.void:
    texts: cython.p_const_char[3] = [_head, constants, body]
    shader: DWORD = gl.CreateShader(kind)
    gl.ShaderSource(shader, 3, texts, cython.NULL)
    gl.CompileShader(shader)
    gl.AttachShader(program, shader)
    gl.DeleteShader(shader)
