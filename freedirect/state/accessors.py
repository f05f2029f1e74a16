"""This module lists the simplest methods, whose C is generated or whose thunks can do less.

A method is named as a compiled one would be: its interface's prefix, and its name in snake case.
"""

from freedirect.api.com import S
from freedirect.api.ddraw.errors import DDERR
from freedirect.api.dplay.errors import DPERR
from freedirect.api.dsound.errors import DSERR, E_PROP
from freedirect.state.desktop import REFRESH

# Each parameter gets one member of the object's struct, or a number. If the parameter is a struct
# with a `dwSize`, the game must have set that to the struct's size.
GETTERS: dict[str, list[str | int]] = {
    "directdraw_get_monitor_frequency": [REFRESH.RATE],
    "surface_get_caps": ["desc.ddsCaps"],
    "surface_get_pixel_format": ["desc.ddpfPixelFormat"],
    "clipper_get_hwnd": ["window"],
    "device_get_stats": ["stats"],
    "device_get_caps7": ["caps7"],
    # The 3D getters return what the game set last, even if the change is not committed yet.
    "source_get_all_parameters": ["pending_source"],
    "source_get_cone_angles": [
        "pending_source.dwInsideConeAngle",
        "pending_source.dwOutsideConeAngle",
    ],
    "source_get_cone_orientation": ["pending_source.vConeOrientation"],
    "source_get_cone_outside_volume": ["pending_source.lConeOutsideVolume"],
    "source_get_max_distance": ["pending_source.flMaxDistance"],
    "source_get_min_distance": ["pending_source.flMinDistance"],
    "source_get_mode": ["pending_source.dwMode"],
    "source_get_position": ["pending_source.vPosition"],
    "source_get_velocity": ["pending_source.vVelocity"],
    "listener_get_all_parameters": ["device->pending_listener"],
    "listener_get_distance_factor": ["device->pending_listener.flDistanceFactor"],
    "listener_get_doppler_factor": ["device->pending_listener.flDopplerFactor"],
    "listener_get_orientation": [
        "device->pending_listener.vOrientFront",
        "device->pending_listener.vOrientTop",
    ],
    "listener_get_position": ["device->pending_listener.vPosition"],
    "listener_get_rolloff_factor": ["device->pending_listener.flRolloffFactor"],
    "listener_get_velocity": ["device->pending_listener.vVelocity"],
}

_INITIALIZED = "surface palette direct3d device texture light material viewport execute_buffer"
# DirectX documents these methods as not implemented.
_UNSUPPORTED = """surface_add_overlay_dirty_rect surface_update_overlay_display texture_unload
    material_reserve material_unreserve viewport_light_elements execute_buffer_validate
    execute_buffer_optimize"""

# These methods ignore their arguments, and return this HRESULT.
RESULTS: dict[str, int] = {
    **{f"{prefix}_initialize": DDERR.ALREADYINITIALIZED.code for prefix in _INITIALIZED.split()},
    **dict.fromkeys(["buffer_initialize", "capture_initialize"], DSERR.ALREADYINITIALIZED.code),
    "capture_get_object_in_path": DSERR.OBJECTNOTFOUND.code,  # a capture buffer has no effects
    "properties_set": E_PROP.ID_UNSUPPORTED.code,
    **dict.fromkeys(_UNSUPPORTED.split(), DDERR.UNSUPPORTED.code),
    "play_initialize": DPERR.ALREADYINITIALIZED.code,
    "device_get_info": S.FALSE,  # Windows has no information either, without the debug runtime
    "texture_palette_changed": 0,  # the texture cache detects palette changes itself
}

# These methods run without their DLL's lock, which would cost more than all else that they do. Each
# only reads its own object's struct, and reads nothing that another call could leave half written.
LOCK_FREE = """
    directsound_compact directsound_get_caps directsound_get_speaker_config
    directsound_verify_certification
    buffer_get_caps buffer_get_frequency buffer_get_pan buffer_get_status buffer_get_volume
    source_get_cone_outside_volume source_get_max_distance source_get_min_distance source_get_mode
    listener_get_distance_factor listener_get_doppler_factor listener_get_rolloff_factor
    properties_get properties_query_support capture_device_get_caps
    capture_get_caps capture_get_current_position capture_get_format capture_get_fx_status
    capture_get_status capture_lock capture_unlock
    directdraw_get_monitor_frequency
    surface_get_blt_status surface_get_caps surface_get_lod surface_get_priority
    surface_get_uniqueness_value surface_is_lost
    directdraw_compact
    palette_get_caps clipper_get_hwnd
    device_get_caps7 device_get_light_state device_get_render_state device_get_texture_stage_state
"""

# These methods do no floating-point work, and touch the game's memory only through their pointer
# arguments. Their thunks leave the floating-point mode alone, and have a fault guard only if there
# is such an argument.
SIMPLE = """
    surface_change_uniqueness_value surface_get_flip_status surface_page_lock surface_page_unlock
    surface_set_lod surface_set_priority
    device_add_viewport device_apply_state_block device_capture_state_block device_create_matrix
    device_delete_matrix device_delete_viewport device_get_caps device_get_clip_plane
    device_get_clip_status device_get_current_viewport device_get_direct3d device_get_light
    device_get_light_enable device_get_material device_get_matrix device_get_render_target
    device_get_texture device_get_transform device_get_viewport device_light_enable
    device_next_viewport device_set_clip_plane device_set_clip_status
    device_set_current_viewport device_set_material
    device_set_matrix device_set_render_state device_set_texture device_set_texture_stage_state
    device_set_transform device_swap_texture_handles
    device_begin_state_block device_create_execute_buffer device_create_state_block
    device_delete_state_block device_end_state_block device_set_viewport
    execute_buffer_get_execute_data execute_buffer_lock execute_buffer_set_execute_data
    execute_buffer_unlock
    light_get_light light_set_light material_get_handle material_get_material material_set_material
    texture_get_handle
    vertex_buffer_get_vertex_buffer_desc vertex_buffer_lock vertex_buffer_unlock
    viewport_add_light viewport_delete_light viewport_get_background viewport_get_background_depth
    viewport_get_background_depth2 viewport_get_viewport viewport_get_viewport2 viewport_next_light
    viewport_set_background viewport_set_background_depth
"""
