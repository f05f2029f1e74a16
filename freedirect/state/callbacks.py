"""This module declares the functions through which compiled code calls interpreted Python."""

from freedirect.api.com import BOOL, DWORD, HANDLE
from freedirect.api.model import Function, Pointer
from freedirect.state import hooks
from freedirect.state.pixels import Plane

# Compiled code raises these rare events, which interpreted Python handles.
EVENTS = [
    Function("void", "on_deferred_update"),
    Function("void", "on_game_window_moved"),
    Function("void", "on_virtual_rect_changed"),
    Function("void", "on_window_shown", HANDLE),
    Function("void", "on_game_moved_window", HANDLE),
    Function("void", "on_window_resized", HANDLE),
    Function(HANDLE, "scaled_font", HANDLE),
    Function("void", "install_hooks_for_current_thread"),
    Function("void", "install_hooks_for_window", HANDLE),
    Function("void", "hotkey_pressed", "int"),
    Function("void", "modifier_pressed", DWORD),
    Function("void", "patch_direct_input", BOOL),
    Function("void", "frame_converted", Pointer(Plane)),
    Function("void", "overlay_key_changed"),
    Function("void", "main_window_changed"),
    Function("void", "create_gdi_surface"),
    Function(BOOL, "lists_virtual_modes"),
    Function(BOOL, "get_listed_mode", DWORD, Pointer(DWORD)),
    Function("void", "run_exit_callbacks"),
    Function("void", "record_finished_frame"),
    Function("void", "prepare_blit_event", Pointer(HANDLE), BOOL),
    Function("void", "update_blit_shadow"),
    Function(BOOL, "replay_recording"),
    Function("void", "offer_surface_to_plugins", Pointer()),
]

# Each callback's name and signature. C identifies a callback by its index in this list.
CALLBACKS = [
    *((f"hook_{hook.function.name}", hook.function) for hook in hooks.HANDWRITTEN),
    *((function.name, function) for function in EVENTS),
]
