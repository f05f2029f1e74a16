"""This module says which module implements each callback, which C or a lower layer calls by name.

It is the only place that names those modules, so no lower layer depends on an upper one. A module
is imported when it is first needed, so that a game does not wait for code that it never uses.
"""

from __future__ import annotations

from freedirect.api import model

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import ModuleType
    from typing import Any

_MODULES = {
    "com.dispatch": """after_object_destroyed before_object_destroyed on_final_release
        on_object_created query_new_inner_object""",
    "d3d.aggregation": "query_directdraw_for_direct3d query_surface_for_direct3d",
    "ddraw.device.display": """create_gdi_surface flush_presenter get_primary_bounds
        main_window_changed on_clipper_window_changed on_overlay_keyed on_palette_refused
        on_primaries_changed""",
    "ddraw.device.enumeration": "get_listed_size",
    "ddraw.device.hardware": "describe_hardware",
    "ddraw.device.display_settings": """get_listed_mode lists_virtual_modes
        hook_ChangeDisplaySettingsA hook_ChangeDisplaySettingsExA hook_ChangeDisplaySettingsExW
        hook_ChangeDisplaySettingsW hook_Direct3DCreate8 hook_Direct3DCreate9
        hook_GetDeviceGammaRamp hook_SetDeviceGammaRamp hook_SetPixelFormat""",
    "desktop.hooks.palettes": """hook_AnimatePalette hook_GetSystemPaletteUse hook_RealizePalette
        hook_SetSystemPaletteUse""",
    "desktop.hooks.timers": "hook_KillTimer hook_SetTimer hook_timeKillEvent hook_timeSetEvent",
    "desktop.input.direct_input": """patch_direct_input hook_DirectInput8Create
        hook_DirectInputCreateA hook_DirectInputCreateEx hook_DirectInputCreateW""",
    "desktop.input.hotkeys": "hotkey_pressed modifier_pressed",
    "desktop.present.presenter": "run_frame_editors",
    "desktop.process.exit_callbacks": "run_exit_callbacks",
    "desktop.window.child_windows": """on_game_moved_window on_window_resized on_window_shown
        scaled_font hook_SetParent""",
    "desktop.window.game_window": "update_game_window on_game_window_moved on_virtual_rect_changed",
    "desktop.window.thread_hooks": """install_hooks_for_current_thread install_hooks_for_window
        hook_SetWindowsHookA hook_SetWindowsHookExA hook_SetWindowsHookExW hook_SetWindowsHookW
        hook_UnhookWindowsHookEx""",
    "dsound.objects.buffers": "replace_sound_effects",
    "dsound.objects.capture": "open_microphone",
    "dsound.objects.properties": "describe_sound_device get_device_property is_device_property",
    "dplay.events": """build_reply cancel_sends count_unsent fetch_roster release_roster
        set_shared_data""",
    "plugins.host": "offer_surface_to_plugins",
    "recording.player": "replay_recording",
    "recording.recorder": """on_memory_freed prepare_blit_event record_finished_frame
        update_blit_shadow""",
}
MODULE_OF = {name: module for module, names in _MODULES.items() for name in names.split()}


def load_module(name: str) -> ModuleType:
    return __import__(f"freedirect.{name}", fromlist=["__name__"])


def load_callback(name: str) -> Callable[..., Any]:
    function = model.find_function(load_module(MODULE_OF[name]), name)
    assert function
    return function


def load_exports(library: model.Library) -> ModuleType:
    return load_module(f"{library.package}.exports")
