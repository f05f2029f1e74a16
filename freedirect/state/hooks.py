"""This module lists the Win32 functions that we hook, and the modules whose calls are hooked."""

from freedirect.api import system
from freedirect.api.model import Function
from freedirect.state.desktop import MODULE

# This table gives the MODULE kind of known system DLLs. Any other DLL outside the game's folder is
# a MODULE.LIBRARY. Each name is a prefix. In the game's folder, only those that end in .dll count.
SYSTEM_MODULES = {
    MODULE.DESKTOP: """combase comdlg32 coremessaging coreui d3d8.dll d3d9.dll d3d1 dinput.dll
        dinput8.dll dwmapi dxgi explorerframe gameoverlay gdi32 imm32 kernel msctf ntdll ole32
        opengl32.dll shcore shell32 textinput user32 uxtheme vulkan win32u wine""",
    MODULE.CONTROLS: "comctl32.dll msftedit.dll riched20.dll riched32.dll",
    MODULE.THREAD_STARTER: "crtdll msvcr ucrtbase winmm",
    MODULE.MOVIES: "amstream mciavi mciqtz msvfw quartz",
    MODULE.GAME: "mfc msvbvm",
}

_GAME_AND_LIBRARIES = MODULE.GAME | MODULE.LIBRARY | MODULE.MOVIES | MODULE.THREAD_STARTER


class Hook:
    """Calls of `function` from the `callers` kinds of module go to `hook_<name>` instead."""

    def __init__(self, function: Function, callers: int = _GAME_AND_LIBRARIES) -> None:
        self.function, self.callers = function, callers


def _hooks(names: str, callers: int = _GAME_AND_LIBRARIES) -> list[Hook]:
    return [Hook(system.FUNCTIONS[name], callers) for name in names.split()]


# These hooks are written by hand. `freedirect.bindings` lists those that are not compiled.
HANDWRITTEN = [
    *_hooks(
        """EnumDisplaySettingsA EnumDisplaySettingsExA EnumDisplaySettingsExW EnumDisplaySettingsW
        GetDeviceCaps GetSystemMetrics GetSystemPaletteEntries"""
    ),
    *_hooks(
        """ChangeDisplaySettingsA ChangeDisplaySettingsExA ChangeDisplaySettingsExW
        ChangeDisplaySettingsW GetDeviceGammaRamp SetDeviceGammaRamp SetPixelFormat"""
    ),
    *_hooks("Direct3DCreate8 Direct3DCreate9", MODULE.GAME),
    *_hooks("CreateBitmap CreateBitmapIndirect CreateCompatibleBitmap CreateDiscardableBitmap"),
    *_hooks("CreateDIBitmap LoadBitmapA LoadBitmapW LoadImageA LoadImageW", MODULE.GAME),
    *_hooks(
        """EnumDisplayDevicesA EnumDisplayDevicesW EnumDisplayMonitors GetMonitorInfoA
        GetMonitorInfoW MonitorFromPoint MonitorFromRect MonitorFromWindow SystemParametersInfoA
        SystemParametersInfoW"""
    ),
    *_hooks(
        """ChildWindowFromPoint ChildWindowFromPointEx ClientToScreen DeferWindowPos GetClientRect
        GetWindowInfo GetWindowPlacement GetWindowRect MapWindowPoints MoveWindow
        RealChildWindowFromPoint ScreenToClient SetWindowPlacement SetWindowPos ShowWindow
        ShowWindowAsync WindowFromPoint"""
    ),
    *_hooks(
        """CreateCaret GetCaretPos GetComboBoxInfo GetGUIThreadInfo GetMenuBarInfo GetMenuItemRect
        GetScrollBarInfo GetTitleBarInfo MenuItemFromPoint SetCaretPos TrackPopupMenu
        TrackPopupMenuEx"""
    ),
    *_hooks(
        """GetActiveWindow GetForegroundWindow GetWindowLongA GetWindowLongW IsZoomed
        SetWindowLongA SetWindowLongW"""
    ),
    *_hooks("SetParent"),
    *_hooks(
        """ClipCursor DragDetect GetClipCursor GetCursorInfo GetCursorPos GetMessagePos
        GetMouseMovePointsEx SendInput SetCursorPos mouse_event"""
    ),
    *_hooks("GetAsyncKeyState GetKeyboardState GetKeyState GetRawInputData"),
    *_hooks(
        "SetWindowsHookA SetWindowsHookExA SetWindowsHookExW SetWindowsHookW UnhookWindowsHookEx"
    ),
    *_hooks("DirectInput8Create DirectInputCreateA DirectInputCreateEx DirectInputCreateW"),
    *_hooks(
        """BeginPaint DefWindowProcA DefWindowProcW EndPaint GetUpdateRect ImageList_DrawIndirect
        InvalidateRect InvalidateRgn RedrawWindow ScrollWindow ScrollWindowEx ValidateRect
        ValidateRgn"""
    ),
    *_hooks(
        """ExcludeUpdateRgn GetDCOrgEx GetRandomRgn GetUpdateRgn GetWindowRgn GetWindowRgnBox
        SetWindowRgn"""
    ),
    *_hooks("AbortPath BeginPath EndPath"),
    *_hooks("AnimatePalette GetSystemPaletteUse RealizePalette SetSystemPaletteUse"),
    *_hooks("CoCreateInstance"),
    *_hooks("ExitProcess SuspendThread TerminateThread"),
    # Only the game runs at the player's chosen speed. Sound and movie libraries need real time.
    *_hooks("GetMessageA GetMessageW PeekMessageA PeekMessageW", MODULE.GAME),
    *_hooks(
        "GetTickCount MsgWaitForMultipleObjects QueryPerformanceCounter Sleep timeGetTime",
        MODULE.GAME,
    ),
    *_hooks("KillTimer SetTimer timeKillEvent timeSetEvent", MODULE.GAME),
]
# These hooks are generated. Those of DRAWING redirect or scale a GDI call, those of WINDOW_CREATION
# first call `before_new_window`, and those of PASS_THROUGH only forward the call.
DRAWING = [Hook(function) for function in system.DRAWING]
WINDOW_CREATION = [Hook(function) for function in system.WINDOW_CREATION]
PASS_THROUGH = _hooks("CoCreateInstanceEx CoGetClassObject")
HOOKS = [*HANDWRITTEN, *DRAWING, *WINDOW_CREATION, *PASS_THROUGH]

# These go to `intercept_<name>` in shim/c/com.c first, which creates our own COM classes.
COM_INTERCEPTED = ["CoCreateInstance", "CoCreateInstanceEx", "CoGetClassObject"]

# Games call these before their first DirectX call, so their hooks start our Python runtime.
STARTS_RUNTIME = [
    *(f"{name}DisplaySettings{end}" for name in ("Change", "Enum") for end in ("A", "W")),
    *(f"{name}DisplaySettingsEx{end}" for name in ("Change", "Enum") for end in ("A", "W")),
    *("DirectInput8Create", "DirectInputCreateA", "DirectInputCreateEx", "DirectInputCreateW"),
    *("CoCreateInstance", "GetDeviceCaps", "RealizePalette", "SetPixelFormat"),
    *("SetSystemPaletteUse", "SetTimer", "timeSetEvent"),
    *("Direct3DCreate8", "Direct3DCreate9"),
    *(f"SetWindowsHook{end}" for end in ("A", "W", "ExA", "ExW")),
]
