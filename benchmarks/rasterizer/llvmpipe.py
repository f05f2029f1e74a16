"""This module draws a workload with llvmpipe: fixed-function OpenGL, from static buffers."""

import ctypes
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from ctypes import c_float, c_void_p
from functools import cache
from importlib import import_module
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from benchmarks.rasterizer import workloads
from benchmarks.rasterizer.workloads import HEIGHT, WIDTH, Material, Mesh
from shim import UserError

_CONSTANTS = """
    ONE=1 TRIANGLES=4 DEPTH_BUFFER_BIT=100 LEQUAL=203 GREATER=204 SRCALPHA=302 INVSRCALPHA=303
    FOG=B60 FOG_END=B64 FOG_MODE=B65 FOG_COLOR=B66 DEPTH_TEST=B71 ALPHA_TEST=BC0 DITHER=BD0
    BLEND=BE2 TEXTURE_2D=DE1 UNSIGNED_BYTE=1401 UNSIGNED_SHORT=1403 FLOAT=1406 RGB=1907 FLAT=1D00
    SMOOTH=1D01 RENDERER=1F01 VERSION=1F02 NEAREST=2600 LINEAR=2601 LINEAR_MIPMAP_NEAREST=2701
    LINEAR_MIPMAP_LINEAR=2703 TEXTURE_MAG_FILTER=2800 TEXTURE_MIN_FILTER=2801
    COLOR_BUFFER_BIT=4000 RGB8=8051 RGBA8=8058 VERTEX_ARRAY=8074 COLOR_ARRAY=8076
    TEXTURE_COORD_ARRAY=8078 BGRA=80E1 DEPTH_COMPONENT16=81A5 DEPTH_COMPONENT24=81A6
    UNSIGNED_SHORT_5_6_5=8363 FOG_COORD_SRC=8450 FOG_COORD=8451 FOG_COORD_ARRAY=8457
    TEXTURE0=84C0 ARRAY_BUFFER=8892 ELEMENT_ARRAY_BUFFER=8893 STATIC_DRAW=88E4
    COLOR_ATTACHMENT0=8CE0 DEPTH_ATTACHMENT=8D00 FRAMEBUFFER=8D40 RENDERBUFFER=8D41 RGB565=8D62
    FIRST_VERTEX_CONVENTION=8E4D
"""
GL = SimpleNamespace(
    **{pair.split("=")[0]: int(pair.split("=")[1], 16) for pair in _CONSTANTS.split()}
)
_VERTEX = np.dtype([("position", "f4", 4), ("colour", "u4"), ("fog", "f4"), ("uv", "f4", (2, 2))])


@cache
def _get_proc_address() -> Any:
    os.environ |= {"LIBGL_ALWAYS_SOFTWARE": "1", "GALLIUM_DRIVER": "llvmpipe"}
    return import_module("tests.raster.hosts.opengl").make_context()


@cache
def _function(name: str) -> Any:
    return ctypes.CFUNCTYPE(c_void_p)(_get_proc_address()(f"gl{name}".encode()))


def _gl(name: str, *arguments: Any) -> Any:
    return _function(name)(*arguments)


def _new(kind: str) -> int:
    name = ctypes.c_uint()
    _gl(f"Gen{kind}s", 1, ctypes.byref(name))
    return name.value


def description() -> str:
    renderer, version = (ctypes.string_at(_gl("GetString", n)) for n in (GL.RENDERER, GL.VERSION))
    if b"llvmpipe" not in renderer:
        raise UserError(f"OpenGL's renderer is {renderer.decode()}, and not llvmpipe.")
    return f"{renderer.decode()}, OpenGL {version.decode()}"


@contextmanager
def prepared(
    material: Material, meshes: list[Mesh], bits: int
) -> Iterator[tuple[Callable[[], None], Callable[[], NDArray[Any]]]]:
    """Yield a function that draws and finishes a frame, and one that returns its pixels."""
    _gl("BindFramebuffer", GL.FRAMEBUFFER, _framebuffer(bits, material.depth_test))
    _set_state(material)
    uploads = [(mesh, _vertex_array(mesh, material), _textures(mesh, material)) for mesh in meshes]

    def draw_frame() -> None:
        _gl("DepthMask", True)
        _gl("Clear", GL.COLOR_BUFFER_BIT | GL.DEPTH_BUFFER_BIT)
        _gl("DepthMask", not material.blend)
        for mesh, vertex_array, textures in uploads:
            _gl("BindVertexArray", vertex_array)
            for stage, texture in enumerate(textures):
                _gl("BindTextureUnit", stage, texture)
            _gl("DrawElements", GL.TRIANGLES, len(mesh.indices), GL.UNSIGNED_SHORT, None)
        _gl("Finish")

    def read() -> NDArray[Any]:
        pixels = np.zeros((HEIGHT, WIDTH), f"u{bits // 8}")
        layout = (GL.RGB, GL.UNSIGNED_SHORT_5_6_5) if bits == 16 else (GL.BGRA, GL.UNSIGNED_BYTE)
        _gl("ReadPixels", 0, 0, WIDTH, HEIGHT, *layout, pixels.ctypes)
        return pixels[::-1]

    yield draw_frame, read
    for _, _, textures in uploads:
        _gl("DeleteTextures", len(textures), np.array(textures, np.uint32).ctypes)


@cache
def _framebuffer(bits: int, has_depth: bool) -> int:
    _gl("BindFramebuffer", GL.FRAMEBUFFER, framebuffer := _new("Framebuffer"))
    formats = {GL.COLOR_ATTACHMENT0: GL.RGB565 if bits == 16 else GL.RGB8}
    if has_depth:
        formats[GL.DEPTH_ATTACHMENT] = GL.DEPTH_COMPONENT16 if bits == 16 else GL.DEPTH_COMPONENT24
    for attachment, pixel_format in formats.items():
        _gl("BindRenderbuffer", GL.RENDERBUFFER, buffer := _new("Renderbuffer"))
        _gl("RenderbufferStorage", GL.RENDERBUFFER, pixel_format, WIDTH, HEIGHT)
        _gl("FramebufferRenderbuffer", GL.FRAMEBUFFER, attachment, GL.RENDERBUFFER, buffer)
    return framebuffer


def _set_state(material: Material) -> None:
    def switch(capability: int, on: object) -> None:
        _gl("Enable" if on else "Disable", capability)

    _gl("Viewport", 0, 0, WIDTH, HEIGHT)
    _gl("ProvokingVertex", GL.FIRST_VERTEX_CONVENTION)
    _gl("ShadeModel", GL.FLAT if material.flat else GL.SMOOTH)
    switch(GL.DITHER, False)
    switch(GL.DEPTH_TEST, material.depth_test)
    _gl("DepthFunc", GL.LEQUAL)
    switch(GL.BLEND, material.blend)
    if material.blend:
        _gl("BlendFunc", *(getattr(GL, name) for name in material.blend))
    switch(GL.ALPHA_TEST, material.alpha_test)
    _gl("AlphaFunc", GL.GREATER, c_float(workloads.ALPHA_REFERENCE / 255))
    switch(GL.FOG, material.fog != "OFF")
    _gl("Fogi", GL.FOG_MODE, GL.LINEAR)
    _gl("Fogi", GL.FOG_COORD_SRC, GL.FOG_COORD)
    _gl("Fogi", GL.FOG_END, workloads.FAR)
    fog_colour = [(workloads.FOG_COLOUR >> shift & 255) / 255 for shift in (16, 8, 0, 24)]
    _gl("Fogfv", GL.FOG_COLOR, (c_float * 4)(*fog_colour))
    for stage in range(2):
        _gl("ActiveTexture", GL.TEXTURE0 + stage)
        switch(GL.TEXTURE_2D, stage < material.textures)


def _vertex_array(mesh: Mesh, material: Material) -> int:
    """Upload a mesh. OpenGL's y points up, and its pixel centres are at half coordinates."""
    x, y, z, w = (mesh.vertices[name].astype(float) for name in ("x", "y", "z", "rhw"))
    vertices = np.zeros(len(w), _VERTEX)
    position = [(2 * x + w) / WIDTH - w, w - (2 * y + w) / HEIGHT, 2 * z - w, w]
    vertices["position"], vertices["fog"] = np.transpose(position), w
    vertices["colour"] = mesh.vertices["diffuse"]
    vertices["uv"] = mesh.vertices["coordinates"][:, :, :2]
    _gl("BindVertexArray", vertex_array := _new("VertexArray"))
    for target, data in ((GL.ARRAY_BUFFER, vertices), (GL.ELEMENT_ARRAY_BUFFER, mesh.indices)):
        _gl("BindBuffer", target, _new("Buffer"))
        _gl("BufferData", target, c_void_p(data.nbytes), data.ctypes, GL.STATIC_DRAW)

    def enable(array: int, function: str, offset: int, *layout: int) -> None:
        _gl("EnableClientState", array)
        _gl(function, *layout, _VERTEX.itemsize, c_void_p(offset))

    enable(GL.VERTEX_ARRAY, "VertexPointer", 0, 4, GL.FLOAT)
    enable(GL.COLOR_ARRAY, "ColorPointer", 16, GL.BGRA, GL.UNSIGNED_BYTE)
    if material.fog != "OFF":
        enable(GL.FOG_COORD_ARRAY, "FogCoordPointer", 20, GL.FLOAT)
    for stage in range(material.textures):
        _gl("ClientActiveTexture", GL.TEXTURE0 + stage)
        enable(GL.TEXTURE_COORD_ARRAY, "TexCoordPointer", 24 + 8 * stage, 2, GL.FLOAT)
    return vertex_array


def _textures(mesh: Mesh, material: Material) -> list[int]:
    plain = GL.LINEAR if material.bilinear else GL.NEAREST
    mipmapped = {"POINT": GL.LINEAR_MIPMAP_NEAREST, "LINEAR": GL.LINEAR_MIPMAP_LINEAR}
    textures: list[int] = []
    for levels in mesh.textures[: material.textures]:
        minify = plain if textures else mipmapped.get(material.mip_filter, plain)
        textures.append(_new("Texture"))
        _gl("BindTexture", GL.TEXTURE_2D, textures[-1])
        _gl("TexParameteri", GL.TEXTURE_2D, GL.TEXTURE_MAG_FILTER, plain)
        _gl("TexParameteri", GL.TEXTURE_2D, GL.TEXTURE_MIN_FILTER, minify)
        for index, level in enumerate(levels[: 1 if minify == plain else None]):
            pixels = GL.BGRA, GL.UNSIGNED_BYTE, level.ctypes
            _gl("TexImage2D", GL.TEXTURE_2D, index, GL.RGBA8, *level.shape, 0, *pixels)
    return textures
