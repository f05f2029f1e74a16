"""The ways into our code that are not DirectX's, by the module that has each."""

from freedirect.api import system
from freedirect.api.com import BOOL, HANDLE
from freedirect.api.model import Function, Pointer
from freedirect.api.pixels import Plane

# The game's imports that go to `hook_<name>` instead, compiled or not.
_HOOKED = {
    "hooks.mode": """CreateBitmap EnumDisplaySettingsA EnumDisplaySettingsW GetDeviceCaps
        GetSystemMetrics GetSystemPaletteEntries""",
    "hooks.places": """ClientToScreen DeferWindowPos GetClientRect GetWindowRect MapWindowPoints
        MoveWindow ScreenToClient SetWindowPos TrackPopupMenu TrackPopupMenuEx WindowFromPoint""",
    "hooks.state": """GetActiveWindow GetForegroundWindow GetWindowLongA GetWindowLongW
        SetWindowLongA SetWindowLongW ShowWindow""",
    "hooks.pointer": "ClipCursor GetClipCursor GetCursorPos GetMessagePos SetCursorPos",
    "hooks.painting": """BeginPaint BitBlt DefWindowProcA DefWindowProcW EndPaint GetUpdateRect
        InvalidateRect InvalidateRgn RedrawWindow StretchBlt ValidateRect""",
    "hooks.palettes": "AnimatePalette GetSystemPaletteUse RealizePalette SetSystemPaletteUse",
    "hooks.loop": "GetMessageA GetMessageW PeekMessageA PeekMessageW",
    "hooks.clocks": """GetTickCount MsgWaitForMultipleObjects QueryPerformanceCounter Sleep
        timeGetTime""",
    "hooks.timers": "KillTimer SetTimer timeKillEvent timeSetEvent",
    "hooks.loading": "GetProcAddress LoadLibraryA LoadLibraryExA LoadLibraryExW LoadLibraryW",
}
HOOKS = [
    (f"desktop.{module}", system.FUNCTIONS[name])
    for module, names in _HOOKED.items()
    for name in names.split()
]

# Games call these before their first DirectX call, so they start the runtime themselves.
_EARLY = """GetDeviceCaps KillTimer RealizePalette SetSystemPaletteUse SetTimer timeKillEvent
    timeSetEvent"""
EARLY = [system.FUNCTIONS[name] for name in _EARLY.split()]

# Ordinary Python that compiled code calls when something rare happens.
EVENTS = [
    ("desktop.stage", Function("void", "stage_cued")),
    ("desktop.stage", Function("void", "stage_moved")),
    ("desktop.stage", Function("void", "stage_reshaped")),
    ("desktop.guests", Function("void", "window_appears", HANDLE)),
    ("desktop.guests", Function("void", "window_placed", HANDLE)),
    ("desktop.guests", Function(HANDLE, "scaled_font", HANDLE)),
    ("desktop.hotkeys", Function("void", "hotkey_pressed", "int")),
    ("desktop.modules", Function("void", "intercept_imports")),
    ("desktop.presenter", Function("void", "frame_converted", Pointer(Plane))),
    ("ddraw.display", Function("void", "overlay_key_changed")),
    ("tools.watch", Function("void", "process_ends")),
    ("recording.recorder", Function("void", "frame_finished")),
    ("recording.recorder", Function("void", "prepare_blit", Pointer(HANDLE), BOOL)),
    ("recording.recorder", Function("void", "follow_blit_slowly")),
    ("recording.player", Function(BOOL, "replay_recording")),
    ("plugins.host", Function("void", "surface_used", Pointer())),
]

# Module, name and signature. A call comes to Python with its place in this list.
ENTRIES = [
    *((module, f"hook_{function.name}", function) for module, function in HOOKS),
    *((module, function.name, function) for module, function in EVENTS),
]
