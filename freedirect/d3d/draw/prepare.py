"""This module prepares the renderer for a draw call, and recomputes only the state that changed."""

from cython import NULL, bint, declare, int, sizeof
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import HRESULT, DecodedTexture, DeviceState, PipelineState, SurfaceState
from cython.cimports.freedirect.d3d.draw.prepare import DrawInputs, DrawState
from cython.cimports.freedirect.d3d.draw.scenes import (
    bind_render_target,
    depth_buffer_of,
    scissor_of,
)
from cython.cimports.freedirect.d3d.draw.texture_decoding import bound_texture, cached_texture_of
from cython.cimports.freedirect.d3d.state.device_state import target_of, viewport_of
from cython.cimports.freedirect.d3d.state.pipeline_state import (
    build_pipeline_state,
    build_primitive_state,
)
from cython.cimports.freedirect.d3d.state.texture_stages import (
    adjust_alpha_test_for_colour_keys,
    build_stage,
    count_enabled_stages,
)
from cython.cimports.freedirect.d3d.vertex.processing import transforms_of
from cython.cimports.freedirect.pixels.rect import is_empty
from cython.cimports.freedirect.raster import batch
from cython.cimports.libc.string import memset

_draw_state = declare(DrawState)
_inputs = declare(DrawInputs)  # what `_draw_state` was last built from, besides the device's states


def prepare_draw(device: ptr[DeviceState], draw_state: ptr[ptr[DrawState]]) -> HRESULT:
    global _inputs
    target = target_of(device)
    error: HRESULT = bind_render_target(target)
    viewport = viewport_of(device)
    if error:
        return error
    _draw_state.primitive_state.viewport = transforms_of(device).viewport
    draw_state[0] = addr(_draw_state)

    count: int = min(count_enabled_stages(device), c.RASTER_STAGES)
    surfaces = declare(ptr[SurfaceState][2], [NULL, NULL])
    cached = declare(ptr[DecodedTexture][2], [NULL, NULL])
    depth_buffer = depth_buffer_of(target)
    plane = target.image.plane
    unchanged: bint = (
        depth_buffer == _inputs.depth_buffer
        and plane.width == _inputs.width
        and plane.height == _inputs.height
    )
    for stage in range(count):
        surfaces[stage] = bound_texture(device, stage)
        if surfaces[stage]:
            cached[stage] = cached_texture_of(
                surfaces[stage],
                device.current.values.render_states[c.D3DRENDERSTATE_COLORKEYENABLE],
            )
            if not cached[stage]:
                return c.DDERR_OUTOFMEMORY
        unchanged &= _inputs.content_ids[stage] == (
            cached[stage].content_id if cached[stage] else 0
        )
    if not unchanged or device.stale & c.STALE_PIPELINE:
        pipeline = declare(PipelineState)
        memset(addr(pipeline), 0, sizeof(pipeline))
        pipeline.scissor, pipeline.stage_count = scissor_of(device, viewport, target), count
        build_pipeline_state(addr(pipeline), device, depth_buffer)
        for stage in range(count):
            build_stage(addr(pipeline.stages[stage]), device, stage, surfaces[stage], cached[stage])
            _inputs.content_ids[stage] = cached[stage].content_id if cached[stage] else 0
        adjust_alpha_test_for_colour_keys(addr(pipeline))
        build_primitive_state(addr(_draw_state.primitive_state), device, count)
        batch.set_pipeline_state(addr(pipeline))
        _draw_state.stage_count, _draw_state.can_draw = count, not is_empty(pipeline.scissor)
        _inputs.depth_buffer = depth_buffer
        _inputs.width, _inputs.height = plane.width, plane.height
        device.stale &= ~c.STALE_PIPELINE
    # If the target is also a texture, decoding has just resolved it (brought the renderer's drawing
    # into its memory), so it must be bound again.
    return 0 if target.render_target.needs_resolve else bind_render_target(target)
