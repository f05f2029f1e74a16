"""This module draws a workload with the software renderer, through the bridge of the tests."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from typing import Any

import numpy as np
from numpy.typing import NDArray

from benchmarks.rasterizer import workloads
from benchmarks.rasterizer.workloads import HEIGHT, WIDTH, Material, Mesh, scene
from freedirect.state.raster import FOG
from shim import project_file


@cache
def _bridge() -> Any:
    host = import_module("tests.host")
    source = project_file("tests") / "raster" / "raster_bridge.py"
    bridge = host.build(import_module("freedirect.raster"), source)
    host.compile_modules(["freedirect.raster.software"], [])
    bridge.use_renderer(import_module("freedirect.raster.software").start(needs_hardware=False))
    return bridge


@contextmanager
def prepared(
    material: Material, meshes: list[Mesh], bits: int
) -> Iterator[tuple[Callable[[], None], Callable[[], NDArray[Any]]]]:
    """Yield a function that draws and finishes a frame, and one that returns its pixels."""
    bridge, whole = _bridge(), (0, 0, WIDTH, HEIGHT)
    colour = scene.RenderTarget(scene.COLOURS["565" if bits == 16 else "x888"], WIDTH, HEIGHT)
    depth = scene.RenderTarget(scene.DEPTHS["16" if bits == 16 else "x24"], WIDTH, HEIGHT)
    primitive_state = scene.PrimitiveState(flat=material.flat, homogeneous=True)
    states = [_pipeline_state(material, mesh) for mesh in meshes]
    with scene.Session(bridge, colour, depth) as session:

        def draw_frame() -> None:
            bridge.bind_targets(session.colour, session.depth)
            session.colour.fill(whole, workloads.BACKGROUND, 0xFFFFFFFF)
            if material.depth_test:
                session.depth.fill(whole, depth.format.depth_mask, depth.format.depth_mask)
            for state, mesh in zip(states, meshes, strict=True):
                session.draw(state, mesh.vertices, primitive_state, indices=mesh.indices)
            session.colour.resolve()

        yield draw_frame, lambda: np.ascontiguousarray(colour.rows).view(f"u{bits // 8}")


def _pipeline_state(material: Material, mesh: Mesh) -> Any:
    modulate = (scene.Op.MODULATE, scene.Argument.TEXTURE, scene.Argument.CURRENT)
    state = scene.PipelineState()
    for levels in mesh.textures[: material.textures]:
        stage = scene.Stage(levels, modulate, modulate)
        stage.mag_linear = stage.min_linear = material.bilinear
        stage.mip_filter = scene.MipFilter["NONE" if state.stages else material.mip_filter]
        state.stages.append(stage)
    if material.depth_test:
        state.depth_test, state.depth_write = scene.Compare.LESSEQUAL, not material.blend
    if material.blend:
        state.source_blend, state.dest_blend = (scene.Blend[name] for name in material.blend)
    if material.alpha_test:
        state.alpha_test, state.alpha_reference = scene.Compare.GREATER, workloads.ALPHA_REFERENCE
    state.fog.source, state.fog.colour = getattr(FOG, material.fog), workloads.FOG_COLOUR
    state.fog.end, state.fog.scale = workloads.FAR, 1 / workloads.FAR
    return state
