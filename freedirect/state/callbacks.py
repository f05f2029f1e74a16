"""This module declares the functions through which compiled code calls interpreted Python."""

from freedirect.api.com import BOOL, DWORD, HANDLE, RECT, UINT_PTR
from freedirect.api.model import Function, Pointer
from freedirect.state import hooks
from freedirect.state.com import ObjectHeader
from freedirect.state.pixels import Plane

# Compiled code raises these rare events, which interpreted Python handles.
EVENTS = [
    Function("void", "on_final_release", Pointer(ObjectHeader)),
    Function("HRESULT", "query_new_inner_object", Pointer(ObjectHeader), Pointer(), Pointer()),
    Function("void", "on_object_created", Pointer(ObjectHeader)),
    Function("void", "before_object_destroyed", Pointer(ObjectHeader)),
    Function("void", "after_object_destroyed", Pointer(ObjectHeader)),
    Function("void", "get_primary_bounds", Pointer(RECT)),
    Function("void", "on_primaries_changed", BOOL),  # true if a primary surface was shown
    Function("void", "on_clipper_window_changed"),  # of a visible primary surface
    Function("void", "on_palette_refused"),
    Function("void", "flush_presenter"),
    Function("void", "describe_hardware", Pointer()),  # fills in a DirectDraw object's capabilities
    Function(BOOL, "get_listed_size", DWORD, Pointer(DWORD)),  # of a display mode
    Function("void", "update_game_window"),
    Function("void", "on_game_window_moved"),  # the real window that shows the game's image
    Function("void", "on_virtual_rect_changed"),  # that window's rectangle, as the game sees it
    Function("void", "on_window_shown", HANDLE),
    Function("void", "on_game_moved_window", HANDLE),
    Function("void", "on_window_resized", HANDLE),
    Function(HANDLE, "scaled_font", HANDLE),
    Function("void", "install_hooks_for_current_thread"),
    Function("void", "install_hooks_for_window", HANDLE),
    Function("void", "hotkey_pressed", "int"),
    Function("void", "modifier_pressed", DWORD),
    Function("void", "patch_direct_input", BOOL),  # true for DirectInput 8
    Function("void", "run_frame_editors", Pointer(Plane)),
    Function("void", "on_overlay_keyed"),  # an overlay shows where the screen has a colour key
    Function("void", "main_window_changed"),  # a top-level window was shown or hidden
    Function("void", "create_gdi_surface"),  # stands in for a primary surface, for GDI
    Function(BOOL, "lists_virtual_modes"),  # EnumDisplaySettings lists our modes, not Windows'
    Function(BOOL, "get_listed_mode", DWORD, Pointer(DWORD)),
    Function("HRESULT", "replace_sound_effects", Pointer(), DWORD, HANDLE, HANDLE),  # as SetFX
    Function(BOOL, "open_microphone", Pointer()),  # for a capture buffer
    Function(BOOL, "is_device_property", Pointer(), DWORD),  # of a sound device
    Function("HRESULT", "get_device_property", DWORD, HANDLE, DWORD, Pointer()),
    Function(BOOL, "describe_sound_device", DWORD, DWORD, Pointer()),
    Function("void", "run_exit_callbacks"),
    Function("void", "record_finished_frame"),
    Function("void", "prepare_blit_event", Pointer(UINT_PTR), BOOL),
    Function("void", "update_blit_shadow"),  # the recorder's copy of the surface that was blitted
    Function(BOOL, "replay_recording"),
    Function("void", "on_memory_freed", Pointer()),  # a surface's memory that the recorder watches
    Function("void", "offer_surface_to_plugins", Pointer()),
    # DirectPlay's events take the address of a `Connection` first.
    Function("HRESULT", "build_reply", UINT_PTR, UINT_PTR, "int"),
    Function("HRESULT", "set_shared_data", UINT_PTR, UINT_PTR, UINT_PTR, DWORD),
    Function("HRESULT", "fetch_roster", UINT_PTR, UINT_PTR, BOOL, Pointer()),
    Function("HRESULT", "release_roster", UINT_PTR, UINT_PTR),
    Function("HRESULT", "count_unsent", UINT_PTR, DWORD, DWORD, Pointer(DWORD)),
    Function("HRESULT", "cancel_sends", UINT_PTR, DWORD, DWORD, DWORD),
]

# Each callback's name and signature. C identifies a callback by its index in this list.
CALLBACKS = [
    *((f"hook_{hook.function.name}", hook.function) for hook in hooks.HANDWRITTEN),
    *((function.name, function) for function in EVENTS),
]
