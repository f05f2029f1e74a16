"""This module loads OpenGL's functions, whether WGL or EGL created the context."""

from __future__ import annotations

import cython
from cython import NULL, cast, declare, sizeof
from cython import address as addr
from cython import pointer as ptr
from cython.cimports.c_api import UINT_PTR
from cython.cimports.freedirect.raster.opengl.functions import (
    GL_MAX_TEXTURE_SIZE,
    GL_MAX_VIEWPORT_DIMS,
    GL_RENDERER,
    GL_VERSION,
    Functions,
    gl,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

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


@cython.ccall
def load(get_proc_address: Callable[[bytes], int]) -> list[bytes]:
    """Fill in the function table `gl`, and return the names of the functions that are missing."""
    names = [b"gl" + name for name in _NAMES.split()]
    assert len(names) * sizeof(UINT_PTR) == sizeof(Functions)
    addresses = cast(ptr[UINT_PTR], addr(gl))
    missing = []
    for index, name in enumerate(names):
        addresses[index] = get_proc_address(name)
        if not addresses[index]:
            missing.append(name)
    return missing


@cython.ccall
def name_and_version() -> tuple[str, str]:
    """Return the driver's GL_RENDERER and GL_VERSION strings."""
    return _get_string(GL_RENDERER), _get_string(GL_VERSION)


@cython.ccall
def max_target_size() -> int:
    """Return the largest width or height of a target, whose viewport must be twice as large."""
    sizes = declare(cython.int[3], [0, 0, 0])
    gl.GetIntegerv(GL_MAX_VIEWPORT_DIMS, sizes)
    gl.GetIntegerv(GL_MAX_TEXTURE_SIZE, addr(sizes[2]))
    return min(sizes[0] // 2, sizes[1] // 2, sizes[2])


@cython.ccall
def _get_string(parameter: cython.int) -> str:
    text = gl.GetString(parameter) if gl.GetString else NULL
    return text.decode("utf-8", "replace") if text else "unknown"
