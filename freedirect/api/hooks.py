"""The ways into the desktop's code, by the module in `freedirect.desktop` that has each."""

from freedirect.api import system
from freedirect.api.com import HANDLE
from freedirect.api.model import Function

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
    (module, system.FUNCTIONS[name]) for module, names in _HOOKED.items() for name in names.split()
]

# Games call these before their first DirectX call, so they start the runtime themselves.
_EARLY = """GetDeviceCaps KillTimer RealizePalette SetSystemPaletteUse SetTimer timeKillEvent
    timeSetEvent"""
EARLY = [system.FUNCTIONS[name] for name in _EARLY.split()]

# Ordinary Python that compiled code calls when something rare happens, without the lock.
EVENTS = [
    ("stage", Function("void", "stage_cued")),
    ("stage", Function("void", "stage_moved")),
    ("stage", Function("void", "stage_reshaped")),
    ("guests", Function("void", "window_appears", HANDLE)),
    ("guests", Function("void", "window_placed", HANDLE)),
    ("guests", Function(HANDLE, "scaled_font", HANDLE)),
    ("hotkeys", Function("void", "hotkey_pressed", "int")),
    ("modules", Function("void", "intercept_imports")),
]

# Module, name and signature. A call comes to Python with its place in this list.
ENTRIES = [
    *((module, f"hook_{function.name}", function) for module, function in HOOKS),
    *((module, function.name, function) for module, function in EVENTS),
]
