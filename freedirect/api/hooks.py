"""The ways into our code that are not DirectX's: the Win32 calls that we hook, and rare events."""

from freedirect.api import system
from freedirect.api.com import BOOL, DWORD, HANDLE
from freedirect.api.desktop import MODULE
from freedirect.api.model import Function, Pointer
from freedirect.api.pixels import Plane

# These see the real desktop, or else need a kind of their own. Any other DLL outside the game's
# folder is a MODULE.LIBRARY. A name without an extension is a prefix, and only for such a DLL.
SYSTEM_MODULES = {
    MODULE.DESKTOP: """combase comdlg32 coremessaging coreui d3d8.dll d3d9.dll d3d1 dinput.dll
        dinput8.dll dwmapi dxgi explorerframe gameoverlay gdi32 imm32 kernel msctf ntdll ole32
        opengl32.dll shcore shell32 textinput user32 uxtheme vulkan win32u wine""",
    MODULE.CONTROLS: "comctl32.dll msftedit.dll riched20.dll riched32.dll",
    MODULE.RUNTIME: "crtdll msvcr ucrtbase winmm",
    MODULE.MOVIES: "amstream mciavi mciqtz msvfw quartz",
    MODULE.GAME: "mfc msvbvm",
}

_FOR_GAME = MODULE.GAME | MODULE.LIBRARY | MODULE.MOVIES | MODULE.RUNTIME


class Hook:
    """Calls from these kinds of module go to `hook_<name>` in `home`, compiled or not."""

    def __init__(self, function: Function, home: str = "", callers: int = _FOR_GAME) -> None:
        self.function, self.home, self.callers = function, home, callers


def _hooks(home: str, names: str, callers: int = _FOR_GAME) -> list[Hook]:
    return [Hook(system.FUNCTIONS[name], home, callers) for name in names.split()]


WRITTEN = [
    *_hooks(
        "desktop.hooks.display_mode",
        """EnumDisplaySettingsA EnumDisplaySettingsExA EnumDisplaySettingsExW EnumDisplaySettingsW
        GetDeviceCaps GetSystemMetrics GetSystemPaletteEntries""",
    ),
    *_hooks(
        "ddraw.display_settings",
        """ChangeDisplaySettingsA ChangeDisplaySettingsExA ChangeDisplaySettingsExW
        ChangeDisplaySettingsW GetDeviceGammaRamp SetDeviceGammaRamp SetPixelFormat""",
    ),
    *_hooks("ddraw.display_settings", "Direct3DCreate8 Direct3DCreate9", MODULE.GAME),
    *_hooks(
        "desktop.hooks.bitmaps",
        "CreateBitmap CreateBitmapIndirect CreateCompatibleBitmap CreateDiscardableBitmap",
    ),
    *_hooks(
        "desktop.hooks.bitmaps",
        "CreateDIBitmap LoadBitmapA LoadBitmapW LoadImageA LoadImageW",
        MODULE.GAME,
    ),
    *_hooks(
        "desktop.hooks.monitors",
        """EnumDisplayDevicesA EnumDisplayDevicesW EnumDisplayMonitors GetMonitorInfoA
        GetMonitorInfoW MonitorFromPoint MonitorFromRect MonitorFromWindow SystemParametersInfoA
        SystemParametersInfoW""",
    ),
    *_hooks(
        "desktop.hooks.window_positions",
        """ChildWindowFromPoint ChildWindowFromPointEx ClientToScreen DeferWindowPos GetClientRect
        GetWindowInfo GetWindowPlacement GetWindowRect MapWindowPoints MoveWindow
        RealChildWindowFromPoint ScreenToClient SetWindowPlacement SetWindowPos ShowWindow
        ShowWindowAsync WindowFromPoint""",
    ),
    *_hooks(
        "desktop.hooks.menus",
        """CreateCaret GetCaretPos GetComboBoxInfo GetGUIThreadInfo GetMenuBarInfo GetMenuItemRect
        GetScrollBarInfo GetTitleBarInfo MenuItemFromPoint SetCaretPos TrackPopupMenu
        TrackPopupMenuEx""",
    ),
    *_hooks(
        "desktop.hooks.window_state",
        """GetActiveWindow GetForegroundWindow GetWindowLongA GetWindowLongW IsZoomed
        SetWindowLongA SetWindowLongW""",
    ),
    *_hooks("desktop.window.child_windows", "SetParent"),
    *_hooks(
        "desktop.input.cursor",
        """ClipCursor DragDetect GetClipCursor GetCursorInfo GetCursorPos GetMessagePos
        GetMouseMovePointsEx SendInput SetCursorPos mouse_event""",
    ),
    *_hooks(
        "desktop.input.keyboard", "GetAsyncKeyState GetKeyboardState GetKeyState GetRawInputData"
    ),
    *_hooks(
        "desktop.window.thread_hooks",
        "SetWindowsHookA SetWindowsHookExA SetWindowsHookExW SetWindowsHookW UnhookWindowsHookEx",
    ),
    *_hooks(
        "desktop.input.direct_input",
        "DirectInput8Create DirectInputCreateA DirectInputCreateEx DirectInputCreateW",
    ),
    *_hooks(
        "desktop.hooks.painting",
        """BeginPaint DefWindowProcA DefWindowProcW EndPaint GetUpdateRect ImageList_DrawIndirect
        InvalidateRect InvalidateRgn RedrawWindow ScrollWindow ScrollWindowEx ValidateRect
        ValidateRgn""",
    ),
    *_hooks(
        "desktop.hooks.regions",
        """ExcludeUpdateRgn GetDCOrgEx GetRandomRgn GetUpdateRgn GetWindowRgn GetWindowRgnBox
        SetWindowRgn""",
    ),
    *_hooks("desktop.gdi.paths", "AbortPath BeginPath EndPath"),
    *_hooks(
        "desktop.hooks.palettes",
        "AnimatePalette GetSystemPaletteUse RealizePalette SetSystemPaletteUse",
    ),
    *_hooks("desktop.hooks.com_classes", "CoCreateInstance"),
    *_hooks("desktop.hooks.process", "ExitProcess SuspendThread TerminateThread"),
    # The system's libraries keep real time, since they play sound and movies.
    *_hooks(
        "desktop.hooks.message_loop",
        "GetMessageA GetMessageW PeekMessageA PeekMessageW",
        MODULE.GAME,
    ),
    *_hooks(
        "desktop.hooks.clocks",
        "GetTickCount MsgWaitForMultipleObjects QueryPerformanceCounter Sleep timeGetTime",
        MODULE.GAME,
    ),
    *_hooks("desktop.hooks.timers", "KillTimer SetTimer timeKillEvent timeSetEvent", MODULE.GAME),
]
# These hooks are generated. Those of WINDOW_CREATION first call `before_new_window`, and those of
# PASSING only forward the call.
DRAWING = [Hook(function) for function in system.DRAWING]
WINDOW_CREATION = [Hook(function) for function in system.WINDOW_CREATION]
PASSING = _hooks("", "CoCreateInstanceEx CoGetClassObject")
HOOKS = [*WRITTEN, *DRAWING, *WINDOW_CREATION, *PASSING]

# These go to `intercept_<name>` in shim/c/com.c first, which answers for our own classes.
ANSWERED_BY_LOADER = ["CoCreateInstance", "CoCreateInstanceEx", "CoGetClassObject"]

# Games call these before their first DirectX call, so they start the runtime themselves.
STARTING = [
    *(f"{name}DisplaySettings{end}" for name in ("Change", "Enum") for end in ("A", "W")),
    *(f"{name}DisplaySettingsEx{end}" for name in ("Change", "Enum") for end in ("A", "W")),
    *("DirectInput8Create", "DirectInputCreateA", "DirectInputCreateEx", "DirectInputCreateW"),
    *("CoCreateInstance", "GetDeviceCaps", "RealizePalette", "SetPixelFormat"),
    *("SetSystemPaletteUse", "SetTimer", "timeSetEvent"),
    *("Direct3DCreate8", "Direct3DCreate9"),
    *(f"SetWindowsHook{end}" for end in ("A", "W", "ExA", "ExW")),
]

# Ordinary Python that compiled code calls when something rare happens.
EVENTS = [
    ("desktop.window.game_window", Function("void", "on_deferred_update")),
    ("desktop.window.game_window", Function("void", "on_game_window_moved")),
    ("desktop.window.game_window", Function("void", "on_virtual_rect_changed")),
    ("desktop.window.child_windows", Function("void", "on_window_shown", HANDLE)),
    ("desktop.window.child_windows", Function("void", "on_game_moved_window", HANDLE)),
    ("desktop.window.child_windows", Function("void", "on_window_resized", HANDLE)),
    ("desktop.window.child_windows", Function(HANDLE, "scaled_font", HANDLE)),
    ("desktop.window.thread_hooks", Function("void", "install_hooks_for_current_thread")),
    ("desktop.window.thread_hooks", Function("void", "install_hooks_for_window", HANDLE)),
    ("desktop.input.hotkeys", Function("void", "hotkey_pressed", "int")),
    ("desktop.input.hotkeys", Function("void", "modifier_pressed", DWORD)),
    ("desktop.input.direct_input", Function("void", "patch_direct_input", BOOL)),
    ("desktop.present.presenter", Function("void", "frame_converted", Pointer(Plane))),
    ("ddraw.display", Function("void", "overlay_key_changed")),
    ("ddraw.display", Function("void", "main_window_changed")),
    ("ddraw.display", Function("void", "create_gdi_surface")),
    ("ddraw.display_settings", Function(BOOL, "lists_virtual_modes")),
    ("ddraw.display_settings", Function(BOOL, "get_listed_mode", DWORD, Pointer(DWORD))),
    ("desktop.process.exit_callbacks", Function("void", "run_exit_callbacks")),
    ("recording.recorder", Function("void", "record_finished_frame")),
    ("recording.recorder", Function("void", "prepare_blit_event", Pointer(HANDLE), BOOL)),
    ("recording.recorder", Function("void", "update_blit_shadow")),
    ("recording.player", Function(BOOL, "replay_recording")),
    ("plugins.host", Function("void", "offer_surface_to_plugins", Pointer())),
]

# Module, name and signature. A call comes to Python with its place in this list.
ENTRIES = [
    *((hook.home, f"hook_{hook.function.name}", hook.function) for hook in WRITTEN),
    *((module, function.name, function) for module, function in EVENTS),
]
