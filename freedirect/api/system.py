"""This module declares the Win32 functions that we call or intercept, by DLL.

A wrong number of parameters fails to link, since the number is part of a `__stdcall` name.
"""

from freedirect.api import win32
from freedirect.api.com import BOOL, BYTE, DWORD, HANDLE, LONG, POINT, RECT
from freedirect.api.model import Function, Pointer, Type

MESSAGE = (HANDLE, DWORD, DWORD, LONG)
_VOID_POINTER = Pointer()
_ANSI_STRING = Pointer("char")
_WIDE_STRING = Pointer("wchar_t")
_POINT = Pointer(POINT)
_RECT = Pointer(RECT)
_X_Y = ("int", "int")
_X_Y_WIDTH_HEIGHT = (*_X_Y, *_X_Y)


def _with_signature(result: Type, names: str, *parameters: Type) -> list[Function]:
    return [Function(result, name, *parameters) for name in names.split()]


class DrawingFunction(Function):
    """This class declares a function that draws on, or reads, the DC in argument number `target`.

    The function may copy from a second DC, in argument number `source`. If `replacement` names a
    compiled function, a redirected call goes there, with a `GdiCall` in place of the DC.
    """

    def __init__(
        self,
        name: str,
        *parameters: Type,
        target: int = 0,
        source: int | None = None,
        replacement: str = "",
    ) -> None:
        super().__init__("int", name, *parameters)
        self.target, self.source, self.replacement = target, source, replacement


def _untyped_parameters(count: int) -> list[Type]:
    return [HANDLE] * count


def _untyped_drawing(names_by_count: dict[int, str]) -> list[DrawingFunction]:
    return [
        DrawingFunction(name, *_untyped_parameters(count))
        for count, names in names_by_count.items()
        for name in names.split()
    ]


def _untyped(names_by_count: dict[int, str]) -> list[Function]:
    """Declare functions whose arguments we only pass on, or read as numbers."""
    return [
        function
        for count, names in names_by_count.items()
        for function in _with_signature(HANDLE, names, *_untyped_parameters(count))
    ]


_GDI_DRAWING = [
    DrawingFunction("GetClipBox", HANDLE, _RECT),
    DrawingFunction("PolyDraw", HANDLE, _POINT, Pointer(BYTE), "int"),
    DrawingFunction("Polyline", HANDLE, _POINT, "int"),
    DrawingFunction("TextOutW", HANDLE, *_X_Y, _WIDE_STRING, "int"),
    DrawingFunction("SetDIBitsToDevice", HANDLE, *["int"] * 11, replacement="draw_dib"),
    DrawingFunction("StretchDIBits", HANDLE, *["int"] * 12),
    DrawingFunction("FillPath", HANDLE, replacement="draw_path_filled"),
    DrawingFunction("StrokePath", HANDLE, replacement="draw_path_outline"),
    DrawingFunction("StrokeAndFillPath", HANDLE, replacement="draw_path_filled_and_outlined"),
    DrawingFunction("BitBlt", *_untyped_parameters(9), source=5),
    DrawingFunction("MaskBlt", *_untyped_parameters(12), source=5),
    DrawingFunction("PlgBlt", *_untyped_parameters(10), source=2),
    *(
        DrawingFunction(name, *_untyped_parameters(11), source=5)
        for name in ("GdiAlphaBlend", "GdiTransparentBlt", "StretchBlt")
    ),
    *_untyped_drawing(
        {
            2: "GetNearestColor InvertRgn PaintRgn PlayMetaFile RectVisible",
            3: """FillRgn GetPixel LineTo PlayEnhMetaFile PolyBezier PolyBezierTo Polygon
                PolylineTo PolyTextOutA PolyTextOutW PtVisible""",
            4: "FloodFill PolyPolygon PolyPolyline SetPixel SetPixelV",
            5: "Ellipse ExtFloodFill FrameRgn Rectangle TextOutA",
            6: "AngleArc GdiGradientFill PatBlt",
            7: "RoundRect",
            8: "ExtTextOutA ExtTextOutW",
            9: "Arc ArcTo Chord Pie",
        }
    ),
]
_USER_DRAWING = [
    DrawingFunction("FillRect", HANDLE, _RECT, HANDLE),
    DrawingFunction("DrawCaption", *_untyped_parameters(4), target=1),
    *_untyped_drawing(
        {
            2: "DrawFocusRect InvertRect",
            3: "FrameRect",
            4: "DrawEdge DrawFrameControl DrawIcon",
            5: "DrawTextA DrawTextW",
            6: "DrawTextExA DrawTextExW",
            7: "ScrollDC",
            8: "TabbedTextOutA TabbedTextOutW",
            9: "DrawIconEx GrayStringA GrayStringW",
            10: "DrawStateA DrawStateW",
        }
    ),
]
_IMAGE_LISTS = [
    DrawingFunction("ImageList_Draw", *_untyped_parameters(6), target=2),
    DrawingFunction("ImageList_DrawEx", *_untyped_parameters(10), target=2),
]
DRAWING = [*_GDI_DRAWING, *_USER_DRAWING, *_IMAGE_LISTS]

WINDOW_CREATION = [
    Function(
        HANDLE,
        "CreateWindowExA",
        DWORD,
        _ANSI_STRING,
        _ANSI_STRING,
        DWORD,
        *_X_Y_WIDTH_HEIGHT,
        *[HANDLE] * 4,
    ),
    *_untyped(
        {
            1: "MessageBoxIndirectA MessageBoxIndirectW",
            4: "MessageBoxA MessageBoxW",
            5: """CreateDialogIndirectParamA CreateDialogIndirectParamW CreateDialogParamA
                CreateDialogParamW DialogBoxIndirectParamA DialogBoxIndirectParamW DialogBoxParamA
                DialogBoxParamW MessageBoxExA MessageBoxExW""",
            12: "CreateWindowExW",
        }
    ),
]

_KERNEL = [
    Function("void", "Sleep", DWORD),
    *_with_signature(DWORD, "GetCurrentProcessId GetCurrentThreadId GetTickCount"),
    *_with_signature(BOOL, "QueryPerformanceCounter QueryPerformanceFrequency", Pointer("int64_t")),
    *_with_signature(HANDLE, "GetModuleHandleA LoadLibraryA", _ANSI_STRING),
    Function(HANDLE, "LoadLibraryExA", _ANSI_STRING, HANDLE, DWORD),
    Function(HANDLE, "GetCurrentProcess"),
    Function("void", "ExitProcess", DWORD),
    Function(DWORD, "GetCurrentProcessorNumber"),
    Function(BOOL, "GetProcessAffinityMask", HANDLE, Pointer(HANDLE), Pointer(HANDLE)),
    Function(HANDLE, "SetThreadAffinityMask", HANDLE, HANDLE),
    Function(HANDLE, "CreateToolhelp32Snapshot", DWORD, DWORD),
    *_with_signature(BOOL, "Thread32First Thread32Next", HANDLE, Pointer(win32.THREADENTRY32)),
    *_with_signature(DWORD, "GetThreadId GetProcessIdOfThread ResumeThread SuspendThread", HANDLE),
    *_with_signature(BOOL, "GetExitCodeThread GetThreadContext", HANDLE, Pointer(DWORD)),
    Function(BOOL, "GetThreadTimes", HANDLE, *[Pointer("int64_t")] * 4),
    Function(BOOL, "TerminateThread", HANDLE, DWORD),
    Function(BOOL, "DuplicateHandle", *_untyped_parameters(3), Pointer(HANDLE), DWORD, BOOL, DWORD),
    *_with_signature(BOOL, "CloseHandle SetEvent", HANDLE),
    Function(HANDLE, "CreateEventW", _VOID_POINTER, BOOL, BOOL, _WIDE_STRING),
    Function(HANDLE, "OpenThread", DWORD, BOOL, DWORD),
    Function(DWORD, "WaitForSingleObjectEx", HANDLE, DWORD, BOOL),
    Function(DWORD, "WaitForMultipleObjects", DWORD, Pointer(HANDLE), BOOL, DWORD),
    Function(DWORD, "GetModuleFileNameW", HANDLE, _WIDE_STRING, DWORD),
    Function(DWORD, "GetPrivateProfileStringW", *[_WIDE_STRING] * 4, DWORD, _WIDE_STRING),
    Function(BOOL, "WritePrivateProfileStringW", *[_WIDE_STRING] * 4),
    Function(HANDLE, "GetStdHandle", DWORD),
    Function(BOOL, "WriteFile", HANDLE, _ANSI_STRING, DWORD, Pointer(DWORD), _VOID_POINTER),
    Function(HANDLE, "GetProcAddress", HANDLE, _ANSI_STRING),
]

_USER = [
    *_USER_DRAWING,
    *WINDOW_CREATION,
    *_untyped(
        {
            2: "ChangeDisplaySettingsA ChangeDisplaySettingsW GetWindow LoadCursorW SetParent",
            5: "ChangeDisplaySettingsExA ChangeDisplaySettingsExW",
        }
    ),
    *_with_signature(HANDLE, "GetActiveWindow GetDesktopWindow GetForegroundWindow"),
    *_with_signature(HANDLE, "GetDC GetMenu SetCursor WindowFromDC", HANDLE),
    *_with_signature(HANDLE, "GetAncestor MonitorFromWindow", HANDLE, DWORD),
    *_with_signature(BOOL, "IsIconic IsWindow IsWindowUnicode IsWindowVisible IsZoomed", HANDLE),
    *_with_signature(BOOL, "DestroyWindow SetForegroundWindow UnhookWindowsHookEx", HANDLE),
    *_with_signature(BOOL, "IsChild KillTimer ReleaseDC ValidateRgn", HANDLE, HANDLE),
    *_with_signature(BOOL, "ClientToScreen ScreenToClient", HANDLE, _POINT),
    *_with_signature(BOOL, "GetClientRect GetWindowRect ValidateRect", HANDLE, _RECT),
    *_with_signature(BOOL, "GetUpdateRect InvalidateRect", HANDLE, _RECT, BOOL),
    *_with_signature(BOOL, "ClipCursor GetClipCursor", _RECT),
    *_with_signature(
        BOOL, "EnumDisplaySettingsA EnumDisplaySettingsW", _VOID_POINTER, DWORD, Pointer(DWORD)
    ),
    *_with_signature(
        BOOL,
        "EnumDisplaySettingsExA EnumDisplaySettingsExW",
        _VOID_POINTER,
        DWORD,
        Pointer(DWORD),
        DWORD,
    ),
    *_with_signature(
        BOOL, "SystemParametersInfoA SystemParametersInfoW", DWORD, DWORD, _VOID_POINTER, DWORD
    ),
    *_with_signature(
        BOOL, "GetWindowPlacement SetWindowPlacement", HANDLE, Pointer(win32.WINDOWPLACEMENT)
    ),
    *_with_signature(HANDLE, "ChildWindowFromPoint RealChildWindowFromPoint", HANDLE, POINT),
    *_with_signature(BOOL, "GetMessageA GetMessageW", Pointer(win32.MSG), HANDLE, DWORD, DWORD),
    *_with_signature(
        BOOL, "PeekMessageA PeekMessageW", Pointer(win32.MSG), HANDLE, DWORD, DWORD, DWORD
    ),
    *_with_signature(
        DWORD, "GetClassLongA GetClassLongW GetWindowLongA GetWindowLongW", HANDLE, "int"
    ),
    *_with_signature(DWORD, "SetWindowLongA SetWindowLongW", HANDLE, "int", DWORD),
    *_with_signature(LONG, "CallWindowProcA CallWindowProcW", HANDLE, *MESSAGE),
    *_with_signature(LONG, "DefWindowProcA DefWindowProcW SendMessageW", *MESSAGE),
    *_with_signature("int", "GetSystemMetrics ShowCursor", "int"),
    Function(BOOL, "AdjustWindowRectEx", _RECT, DWORD, BOOL, DWORD),
    Function(HANDLE, "BeginPaint", HANDLE, Pointer(win32.PAINTSTRUCT)),
    Function(BOOL, "EndPaint", HANDLE, Pointer(win32.PAINTSTRUCT)),
    Function(LONG, "CallNextHookEx", HANDLE, "int", DWORD, _VOID_POINTER),
    Function(HANDLE, "ChildWindowFromPointEx", HANDLE, POINT, DWORD),
    Function(BOOL, "CreateCaret", HANDLE, HANDLE, *_X_Y),
    Function(BOOL, "DragDetect", HANDLE, POINT),
    Function(BOOL, "GetCursorInfo", Pointer(win32.CURSORINFO)),
    Function(BOOL, "GetComboBoxInfo", HANDLE, Pointer(win32.COMBOBOXINFO)),
    Function(BOOL, "GetGUIThreadInfo", DWORD, Pointer(win32.GUITHREADINFO)),
    Function(BOOL, "GetMenuBarInfo", HANDLE, LONG, LONG, Pointer(DWORD)),
    Function(BOOL, "GetScrollBarInfo", HANDLE, LONG, Pointer(DWORD)),
    Function(BOOL, "GetTitleBarInfo", HANDLE, Pointer(DWORD)),
    Function(
        "int", "GetMouseMovePointsEx", DWORD, *[Pointer(win32.MOUSEMOVEPOINT)] * 2, "int", DWORD
    ),
    Function("int", "ExcludeUpdateRgn", HANDLE, HANDLE),
    *_with_signature(HANDLE, "SetWindowsHookA SetWindowsHookW", "int", HANDLE),
    Function(BOOL, "GetKeyboardState", Pointer(BYTE)),
    Function(BOOL, "GetMenuItemRect", HANDLE, HANDLE, DWORD, _RECT),
    Function(LONG, "GetMessageTime"),
    Function(DWORD, "GetRawInputData", HANDLE, DWORD, _VOID_POINTER, Pointer(DWORD), DWORD),
    Function("int", "GetUpdateRgn", HANDLE, HANDLE, BOOL),
    Function(BOOL, "GetWindowInfo", HANDLE, Pointer(win32.WINDOWINFO)),
    Function("int", "GetWindowRgn", HANDLE, HANDLE),
    Function("int", "GetWindowRgnBox", HANDLE, _RECT),
    Function(DWORD, "MapVirtualKeyW", DWORD, DWORD),
    Function("int", "MenuItemFromPoint", HANDLE, HANDLE, POINT),
    Function(HANDLE, "MonitorFromPoint", POINT, DWORD),
    Function("void", "mouse_event", DWORD, LONG, LONG, DWORD, HANDLE),
    Function(BOOL, "ScrollWindow", HANDLE, *_X_Y, _RECT, _RECT),
    Function("int", "ScrollWindowEx", HANDLE, *_X_Y, _RECT, _RECT, HANDLE, _RECT, DWORD),
    Function(DWORD, "SendInput", DWORD, Pointer(DWORD), "int"),
    Function(LONG, "SendMessageTimeoutW", *MESSAGE, DWORD, DWORD, Pointer(LONG)),
    Function("int", "SetWindowRgn", HANDLE, HANDLE, BOOL),
    Function(
        BOOL,
        "UpdateLayeredWindow",
        *_untyped_parameters(2),
        _POINT,
        _POINT,
        HANDLE,
        _POINT,
        DWORD,
        _VOID_POINTER,
        DWORD,
    ),
    *_untyped({2: "LoadBitmapA LoadBitmapW", 6: "LoadImageA LoadImageW"}),
    *_with_signature(
        BOOL, "EnumDisplayDevicesA EnumDisplayDevicesW", HANDLE, DWORD, Pointer(DWORD), DWORD
    ),
    Function(HANDLE, "DeferWindowPos", HANDLE, HANDLE, LONG, *_X_Y_WIDTH_HEIGHT, DWORD),
    Function("void", "DisableProcessWindowsGhosting"),
    Function(LONG, "DispatchMessageA", Pointer(win32.MSG)),
    Function(BOOL, "EnumDisplayMonitors", HANDLE, _RECT, HANDLE, _VOID_POINTER),
    Function(HANDLE, "FindWindowExW", HANDLE, HANDLE, HANDLE, HANDLE),
    Function("int", "GetClassNameW", HANDLE, _WIDE_STRING, "int"),
    *_with_signature(BOOL, "GetCaretPos GetCursorPos", _POINT),
    Function(HANDLE, "GetDCEx", HANDLE, HANDLE, DWORD),
    *_with_signature("int16_t", "GetAsyncKeyState GetKeyState", "int"),
    Function(DWORD, "GetMessagePos"),
    *_with_signature(BOOL, "GetMonitorInfoA GetMonitorInfoW", HANDLE, Pointer(win32.MONITORINFO)),
    Function(HANDLE, "GetPropA", HANDLE, _ANSI_STRING),
    Function(DWORD, "GetWindowThreadProcessId", HANDLE, Pointer(DWORD)),
    Function(BOOL, "InvalidateRgn", HANDLE, HANDLE, BOOL),
    Function("int", "MapWindowPoints", HANDLE, HANDLE, _POINT, DWORD),
    Function(HANDLE, "MonitorFromRect", _RECT, DWORD),
    Function(BOOL, "MoveWindow", HANDLE, *_X_Y_WIDTH_HEIGHT, BOOL),
    Function(DWORD, "MsgWaitForMultipleObjects", DWORD, _VOID_POINTER, BOOL, DWORD, DWORD),
    Function(BOOL, "RedrawWindow", HANDLE, _RECT, HANDLE, DWORD),
    Function("WORD", "RegisterClassA", Pointer(win32.WNDCLASSA)),
    *_with_signature(BOOL, "SetCaretPos SetCursorPos", *_X_Y),
    Function(BOOL, "SetPropA", HANDLE, _ANSI_STRING, HANDLE),
    Function(HANDLE, "SetTimer", HANDLE, HANDLE, DWORD, HANDLE),
    Function(BOOL, "SetWindowPos", HANDLE, LONG, *_X_Y_WIDTH_HEIGHT, DWORD),
    *_with_signature(HANDLE, "SetWindowsHookExA SetWindowsHookExW", "int", HANDLE, HANDLE, DWORD),
    *_with_signature(BOOL, "ShowWindow ShowWindowAsync", HANDLE, "int"),
    Function(BOOL, "TrackPopupMenu", HANDLE, DWORD, *_X_Y, "int", HANDLE, _RECT),
    Function(BOOL, "TrackPopupMenuEx", HANDLE, DWORD, *_X_Y, HANDLE, _VOID_POINTER),
    Function(HANDLE, "WindowFromPoint", POINT),
]

_GDI = [
    *_GDI_DRAWING,
    *_with_signature(BOOL, "AbortPath BeginPath DeleteDC DeleteObject EndPath", HANDLE),
    *_with_signature("int", "GetBkColor GetBkMode GetMapMode GetPolyFillMode GetROP2", HANDLE),
    *_with_signature(
        "int", "GetStretchBltMode GetTextAlign GetTextCharacterExtra GetTextColor", HANDLE
    ),
    *_with_signature("int", "GetSystemPaletteUse RealizePalette SaveDC", HANDLE),
    *_with_signature(
        "int", "SetBkColor SetBkMode SetMapMode SetPolyFillMode SetROP2", HANDLE, "int"
    ),
    *_with_signature("int", "SetStretchBltMode SetTextAlign SetTextCharacterExtra", HANDLE, "int"),
    *_with_signature("int", "GetDeviceCaps RestoreDC SetGraphicsMode", HANDLE, "int"),
    *_with_signature("int", "SetDCPenColor SetTextColor", HANDLE, "int"),
    *_with_signature("int", "GetClipRgn SelectClipRgn", HANDLE, HANDLE),
    *_with_signature("int", "ExcludeClipRect IntersectClipRect", HANDLE, *_X_Y_WIDTH_HEIGHT),
    *_with_signature(
        BOOL, "GetBrushOrgEx GetCurrentPositionEx GetDCOrgEx GetViewportExtEx", HANDLE, _POINT
    ),
    *_with_signature(BOOL, "GetViewportOrgEx GetWindowExtEx GetWindowOrgEx", HANDLE, _POINT),
    *_with_signature(BOOL, "MoveToEx SetBrushOrgEx SetViewportExtEx", HANDLE, *_X_Y, _POINT),
    *_with_signature(BOOL, "SetViewportOrgEx SetWindowExtEx SetWindowOrgEx", HANDLE, *_X_Y, _POINT),
    *_with_signature(DWORD, "GetBoundsRect SetBoundsRect", HANDLE, _RECT, DWORD),
    Function(BOOL, "AnimatePalette", HANDLE, DWORD, DWORD, HANDLE),
    *_with_signature(BOOL, "GetDeviceGammaRamp SetDeviceGammaRamp", HANDLE, _VOID_POINTER),
    *_with_signature(HANDLE, "CreateCompatibleBitmap CreateDiscardableBitmap", HANDLE, *_X_Y),
    Function(HANDLE, "CreateBitmapIndirect", Pointer(win32.BITMAP)),
    Function("int", "GetPath", HANDLE, _POINT, Pointer(BYTE), "int"),
    Function(DWORD, "GetObjectType", HANDLE),
    Function("int", "ExtSelectClipRgn", HANDLE, HANDLE, "int"),
    Function("int", "OffsetRgn", HANDLE, *_X_Y),
    Function(BOOL, "SetRectRgn", HANDLE, *_X_Y_WIDTH_HEIGHT),
    Function("int", "ChoosePixelFormat", HANDLE, Pointer(win32.PIXELFORMATDESCRIPTOR)),
    Function(BOOL, "SetPixelFormat", HANDLE, "int", Pointer(win32.PIXELFORMATDESCRIPTOR)),
    Function("int", "CombineRgn", HANDLE, HANDLE, HANDLE, "int"),
    Function(HANDLE, "CreateBitmap", *_X_Y, DWORD, DWORD, _VOID_POINTER),
    Function(HANDLE, "CreateCompatibleDC", HANDLE),
    Function(
        HANDLE, "CreateDIBSection", HANDLE, _VOID_POINTER, DWORD, _VOID_POINTER, HANDLE, DWORD
    ),
    *_untyped({6: "CreateDIBitmap"}),
    Function(HANDLE, "CreateFontIndirectW", Pointer(win32.LOGFONTW)),
    Function(HANDLE, "CreateRectRgn", *_X_Y_WIDTH_HEIGHT),
    Function(LONG, "D3DKMTCreateDCFromMemory", Pointer(win32.D3DKMT_CREATEDCFROMMEMORY)),
    Function(LONG, "D3DKMTDestroyDCFromMemory", Pointer(win32.D3DKMT_DESTROYDCFROMMEMORY)),
    Function(HANDLE, "ExtCreateRegion", _VOID_POINTER, DWORD, _VOID_POINTER),
    Function(BOOL, "GdiFlush"),
    Function(HANDLE, "GetCurrentObject", HANDLE, DWORD),
    Function("int", "GetObjectW", HANDLE, "int", _VOID_POINTER),
    Function(DWORD, "GetPaletteEntries", HANDLE, DWORD, DWORD, _VOID_POINTER),
    Function("int", "GetRandomRgn", HANDLE, HANDLE, "int"),
    Function(DWORD, "GetRegionData", HANDLE, DWORD, _VOID_POINTER),
    Function("int", "GetRgnBox", HANDLE, _RECT),
    Function(HANDLE, "GetStockObject", "int"),
    Function(DWORD, "GetSystemPaletteEntries", HANDLE, DWORD, DWORD, Pointer(DWORD)),
    Function(BOOL, "GetTextExtentPoint32W", HANDLE, _WIDE_STRING, "int", _POINT),
    Function(BOOL, "ModifyWorldTransform", HANDLE, Pointer(win32.XFORM), DWORD),
    Function("int", "OffsetClipRgn", HANDLE, *_X_Y),
    Function(HANDLE, "SelectObject", HANDLE, HANDLE),
    Function(HANDLE, "SelectPalette", HANDLE, HANDLE, BOOL),
    Function(LONG, "SetBitmapBits", HANDLE, DWORD, _VOID_POINTER),
    Function(DWORD, "SetSystemPaletteUse", HANDLE, DWORD),
]

_MULTIMEDIA = [
    *_with_signature(DWORD, "timeBeginPeriod timeKillEvent", DWORD),
    Function(DWORD, "timeGetTime"),
    Function(DWORD, "timeSetEvent", DWORD, DWORD, HANDLE, HANDLE, DWORD),
]

_COM = [
    Function(
        "HRESULT", "CoCreateInstance", _ANSI_STRING, HANDLE, DWORD, _ANSI_STRING, Pointer(HANDLE)
    ),
    *_untyped({5: "CoGetClassObject", 6: "CoCreateInstanceEx"}),
    Function("HRESULT", "CoInitializeEx", _VOID_POINTER, DWORD),
    Function("void", "CoUninitialize"),
]

DLLS = {
    "kernel32": _KERNEL,
    "user32": _USER,
    "gdi32": _GDI,
    "winmm": _MULTIMEDIA,
    "combase": _COM,  # ole32's exports and the API sets all forward to combase
    "comctl32": [*_IMAGE_LISTS, Function(BOOL, "ImageList_DrawIndirect", Pointer(HANDLE))],
    "d3d8": _untyped({1: "Direct3DCreate8"}),
    "d3d9": _untyped({1: "Direct3DCreate9"}),
    "dinput": _untyped({4: "DirectInputCreateA DirectInputCreateW", 5: "DirectInputCreateEx"}),
    "dinput8": _untyped({5: "DirectInput8Create"}),
    "ntdll": [Function(BYTE, "RtlDllShutdownInProgress")],
}
# We call the functions of these DLLs only for a game that has loaded them.
NOT_IMPORTED = ("comctl32", "d3d8", "d3d9", "dinput", "dinput8")
FUNCTIONS = {function.name: function for functions in DLLS.values() for function in functions}
