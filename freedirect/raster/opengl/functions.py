"""Finds OpenGL's functions, whoever made the context."""

import cython
from cython.cimports.table import HANDLE

_NAMES = b"""
    ActiveTexture AttachShader BindAttribLocation BindBuffer BindFramebuffer BindTexture
    BindVertexArray BlendFunc BufferData CheckFramebufferStatus Clear ClearColor ClearDepth
    ClearStencil ColorMask CompileShader CreateProgram CreateShader DeleteFramebuffers DeleteProgram
    DeleteShader DeleteTextures DepthFunc DepthMask Disable DrawArrays DrawBuffer Enable
    EnableVertexAttribArray FramebufferTexture2D GenBuffers GenFramebuffers GenTextures
    GenVertexArrays GetError GetIntegerv GetProgramiv GetString GetUniformLocation LinkProgram
    PixelStorei ReadBuffer ReadPixels Scissor ShaderSource StencilFunc StencilMask StencilOp
    TexImage2D TexParameterfv TexParameteri TexSubImage2D Uniform1i Uniform4fv UseProgram
    VertexAttribPointer Viewport
"""


def load(find: object) -> list[bytes]:
    """Returns the names of those that are missing."""
    names = [b"gl" + name for name in _NAMES.split()]
    assert len(names) * cython.sizeof(HANDLE) == cython.sizeof(Functions)
    addresses = cython.cast(cython.pointer[HANDLE], cython.address(gl))
    missing = []
    for index, name in enumerate(names):
        addresses[index] = find(name)
        if not addresses[index]:
            missing.append(name)
    return missing


def identity() -> tuple[str, str]:
    """The renderer's name, and its version of OpenGL."""
    return _text(GL_RENDERER), _text(GL_VERSION)


def largest_side() -> int:
    """Of a texture or a target. The viewport is twice as large."""
    sides: cython.int[3] = [0, 0, 0]
    gl.GetIntegerv(GL_MAX_VIEWPORT_DIMS, sides)
    gl.GetIntegerv(GL_MAX_TEXTURE_SIZE, cython.address(sides[2]))
    return min(sides[0] // 2, sides[1] // 2, sides[2])


def _text(what: cython.int) -> str:
    text = gl.GetString(what) if gl.GetString else cython.NULL
    return text.decode("utf-8", "replace") if text else "unknown"
