"""The Win32 functions that we call or intercept, by DLL.

A wrong number of parameters fails to link, since it is part of a `__stdcall` name.
"""

from freedirect.api import win32
from freedirect.api.com import BOOL, BYTE, DWORD, HANDLE, LONG, POINT, RECT
from freedirect.api.model import Function, Pointer, Type

MESSAGE = (HANDLE, DWORD, DWORD, LONG)
_ANY = Pointer()
_TEXT = Pointer("char")
_WIDE = Pointer("wchar_t")
_POINT = Pointer(POINT)
_RECT = Pointer(RECT)
_PAIR = ("int", "int")
_PLACE = (*_PAIR, *_PAIR)


def _each(result: Type, names: str, *parameters: Type) -> list[Function]:
    return [Function(result, name, *parameters) for name in names.split()]


class Drawing(Function):
    """A function that draws on, or looks at, the DC that is its argument number `target`.

    It may copy from a second DC, `source`. When the call is redirected, the compiled function
    `instead` takes its place, if there is one, and gets a Stroke for the DC.
    """

    def __init__(
        self,
        name: str,
        *parameters: Type,
        target: int = 0,
        source: int | None = None,
        instead: str = "",
    ) -> None:
        super().__init__("int", name, *parameters)
        self.target, self.source, self.instead = target, source, instead


def _words(count: int) -> list[Type]:
    return [HANDLE] * count


def _drawing(by_arguments: dict[int, str]) -> list[Drawing]:
    return [
        Drawing(name, *_words(count))
        for count, names in by_arguments.items()
        for name in names.split()
    ]


def _plain(by_arguments: dict[int, str]) -> list[Function]:
    """Functions whose arguments we only pass on, or read as numbers."""
    return [
        function
        for count, names in by_arguments.items()
        for function in _each(HANDLE, names, *_words(count))
    ]


_GDI_DRAWING = [
    Drawing("GetClipBox", HANDLE, _RECT),
    Drawing("PolyDraw", HANDLE, _POINT, Pointer(BYTE), "int"),
    Drawing("Polyline", HANDLE, _POINT, "int"),
    Drawing("TextOutW", HANDLE, *_PAIR, _WIDE, "int"),
    Drawing("SetDIBitsToDevice", HANDLE, *["int"] * 11, instead="draw_dib"),
    Drawing("StretchDIBits", HANDLE, *["int"] * 12),
    Drawing("FillPath", HANDLE, instead="draw_path_filled"),
    Drawing("StrokePath", HANDLE, instead="draw_path_outline"),
    Drawing("StrokeAndFillPath", HANDLE, instead="draw_path_filled_and_outlined"),
    Drawing("BitBlt", *_words(9), source=5),
    Drawing("MaskBlt", *_words(12), source=5),
    Drawing("PlgBlt", *_words(10), source=2),
    *(
        Drawing(name, *_words(11), source=5)
        for name in ("GdiAlphaBlend", "GdiTransparentBlt", "StretchBlt")
    ),
    *_drawing(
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
    Drawing("FillRect", HANDLE, _RECT, HANDLE),
    Drawing("DrawCaption", *_words(4), target=1),
    *_drawing(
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
    Drawing("ImageList_Draw", *_words(6), target=2),
    Drawing("ImageList_DrawEx", *_words(10), target=2),
]
DRAWING = [*_GDI_DRAWING, *_USER_DRAWING, *_IMAGE_LISTS]

MAKING_WINDOWS = [
    Function(HANDLE, "CreateWindowExA", DWORD, _TEXT, _TEXT, DWORD, *_PLACE, *[HANDLE] * 4),
    *_plain(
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
    *_each(DWORD, "GetCurrentProcessId GetCurrentThreadId GetTickCount"),
    *_each(BOOL, "QueryPerformanceCounter QueryPerformanceFrequency", Pointer("int64_t")),
    *_each(HANDLE, "GetModuleHandleA LoadLibraryA", _TEXT),
    Function(HANDLE, "LoadLibraryExA", _TEXT, HANDLE, DWORD),
    Function(HANDLE, "GetCurrentProcess"),
    Function("void", "ExitProcess", DWORD),
    Function(DWORD, "GetCurrentProcessorNumber"),
    Function(BOOL, "GetProcessAffinityMask", HANDLE, Pointer(HANDLE), Pointer(HANDLE)),
    Function(HANDLE, "SetThreadAffinityMask", HANDLE, HANDLE),
    Function(HANDLE, "CreateToolhelp32Snapshot", DWORD, DWORD),
    *_each(BOOL, "Thread32First Thread32Next", HANDLE, Pointer(win32.THREADENTRY32)),
    *_each(DWORD, "GetThreadId GetProcessIdOfThread ResumeThread SuspendThread", HANDLE),
    *_each(BOOL, "GetExitCodeThread GetThreadContext", HANDLE, Pointer(DWORD)),
    Function(BOOL, "GetThreadTimes", HANDLE, *[Pointer("int64_t")] * 4),
    Function(BOOL, "TerminateThread", HANDLE, DWORD),
    Function(BOOL, "DuplicateHandle", *_words(3), Pointer(HANDLE), DWORD, BOOL, DWORD),
    *_each(BOOL, "CloseHandle SetEvent", HANDLE),
    Function(HANDLE, "CreateEventW", _ANY, BOOL, BOOL, _WIDE),
    Function(HANDLE, "OpenThread", DWORD, BOOL, DWORD),
    Function(DWORD, "WaitForSingleObjectEx", HANDLE, DWORD, BOOL),
    Function(DWORD, "WaitForMultipleObjects", DWORD, Pointer(HANDLE), BOOL, DWORD),
    Function(DWORD, "GetModuleFileNameW", HANDLE, _WIDE, DWORD),
    Function(DWORD, "GetPrivateProfileStringW", *[_WIDE] * 4, DWORD, _WIDE),
    Function(BOOL, "WritePrivateProfileStringW", *[_WIDE] * 4),
    Function(HANDLE, "GetStdHandle", DWORD),
    Function(BOOL, "WriteFile", HANDLE, _TEXT, DWORD, Pointer(DWORD), _ANY),
    Function(HANDLE, "GetProcAddress", HANDLE, _TEXT),
]

_USER = [
    *_USER_DRAWING,
    *MAKING_WINDOWS,
    *_plain(
        {
            2: "ChangeDisplaySettingsA ChangeDisplaySettingsW GetWindow LoadCursorW SetParent",
            5: "ChangeDisplaySettingsExA ChangeDisplaySettingsExW",
        }
    ),
    *_each(HANDLE, "GetActiveWindow GetDesktopWindow GetForegroundWindow"),
    *_each(HANDLE, "GetDC GetMenu SetCursor WindowFromDC", HANDLE),
    *_each(HANDLE, "GetAncestor MonitorFromWindow", HANDLE, DWORD),
    *_each(BOOL, "IsIconic IsWindow IsWindowUnicode IsWindowVisible IsZoomed", HANDLE),
    *_each(BOOL, "DestroyWindow SetForegroundWindow UnhookWindowsHookEx", HANDLE),
    *_each(BOOL, "IsChild KillTimer ReleaseDC ValidateRgn", HANDLE, HANDLE),
    *_each(BOOL, "ClientToScreen ScreenToClient", HANDLE, _POINT),
    *_each(BOOL, "GetClientRect GetWindowRect ValidateRect", HANDLE, _RECT),
    *_each(BOOL, "GetUpdateRect InvalidateRect", HANDLE, _RECT, BOOL),
    *_each(BOOL, "ClipCursor GetClipCursor", _RECT),
    *_each(BOOL, "EnumDisplaySettingsA EnumDisplaySettingsW", _ANY, DWORD, Pointer(DWORD)),
    *_each(
        BOOL, "EnumDisplaySettingsExA EnumDisplaySettingsExW", _ANY, DWORD, Pointer(DWORD), DWORD
    ),
    *_each(BOOL, "SystemParametersInfoA SystemParametersInfoW", DWORD, DWORD, _ANY, DWORD),
    *_each(BOOL, "GetWindowPlacement SetWindowPlacement", HANDLE, Pointer(win32.WINDOWPLACEMENT)),
    *_each(HANDLE, "ChildWindowFromPoint RealChildWindowFromPoint", HANDLE, POINT),
    *_each(BOOL, "GetMessageA GetMessageW", Pointer(win32.MSG), HANDLE, DWORD, DWORD),
    *_each(BOOL, "PeekMessageA PeekMessageW", Pointer(win32.MSG), HANDLE, DWORD, DWORD, DWORD),
    *_each(DWORD, "GetClassLongA GetClassLongW GetWindowLongA GetWindowLongW", HANDLE, "int"),
    *_each(DWORD, "SetWindowLongA SetWindowLongW", HANDLE, "int", DWORD),
    *_each(LONG, "CallWindowProcA CallWindowProcW", HANDLE, *MESSAGE),
    *_each(LONG, "DefWindowProcA DefWindowProcW SendMessageW", *MESSAGE),
    *_each("int", "GetSystemMetrics ShowCursor", "int"),
    Function(BOOL, "AdjustWindowRectEx", _RECT, DWORD, BOOL, DWORD),
    Function(HANDLE, "BeginPaint", HANDLE, Pointer(win32.PAINTSTRUCT)),
    Function(BOOL, "EndPaint", HANDLE, Pointer(win32.PAINTSTRUCT)),
    Function(LONG, "CallNextHookEx", HANDLE, "int", DWORD, _ANY),
    Function(HANDLE, "ChildWindowFromPointEx", HANDLE, POINT, DWORD),
    Function(BOOL, "CreateCaret", HANDLE, HANDLE, *_PAIR),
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
    *_each(HANDLE, "SetWindowsHookA SetWindowsHookW", "int", HANDLE),
    Function(BOOL, "GetKeyboardState", Pointer(BYTE)),
    Function(BOOL, "GetMenuItemRect", HANDLE, HANDLE, DWORD, _RECT),
    Function(LONG, "GetMessageTime"),
    Function(DWORD, "GetRawInputData", HANDLE, DWORD, _ANY, Pointer(DWORD), DWORD),
    Function("int", "GetUpdateRgn", HANDLE, HANDLE, BOOL),
    Function(BOOL, "GetWindowInfo", HANDLE, Pointer(win32.WINDOWINFO)),
    Function("int", "GetWindowRgn", HANDLE, HANDLE),
    Function("int", "GetWindowRgnBox", HANDLE, _RECT),
    Function(DWORD, "MapVirtualKeyW", DWORD, DWORD),
    Function("int", "MenuItemFromPoint", HANDLE, HANDLE, POINT),
    Function(HANDLE, "MonitorFromPoint", POINT, DWORD),
    Function("void", "mouse_event", DWORD, LONG, LONG, DWORD, HANDLE),
    Function(BOOL, "ScrollWindow", HANDLE, *_PAIR, _RECT, _RECT),
    Function("int", "ScrollWindowEx", HANDLE, *_PAIR, _RECT, _RECT, HANDLE, _RECT, DWORD),
    Function(DWORD, "SendInput", DWORD, Pointer(DWORD), "int"),
    Function(LONG, "SendMessageTimeoutW", *MESSAGE, DWORD, DWORD, Pointer(LONG)),
    Function("int", "SetWindowRgn", HANDLE, HANDLE, BOOL),
    Function(
        BOOL, "UpdateLayeredWindow", *_words(2), _POINT, _POINT, HANDLE, _POINT, DWORD, _ANY, DWORD
    ),
    *_plain({2: "LoadBitmapA LoadBitmapW", 6: "LoadImageA LoadImageW"}),
    *_each(BOOL, "EnumDisplayDevicesA EnumDisplayDevicesW", HANDLE, DWORD, Pointer(DWORD), DWORD),
    Function(HANDLE, "DeferWindowPos", HANDLE, HANDLE, LONG, *_PLACE, DWORD),
    Function("void", "DisableProcessWindowsGhosting"),
    Function(LONG, "DispatchMessageA", Pointer(win32.MSG)),
    Function(BOOL, "EnumDisplayMonitors", HANDLE, _RECT, HANDLE, _ANY),
    Function(HANDLE, "FindWindowExW", HANDLE, HANDLE, HANDLE, HANDLE),
    Function("int", "GetClassNameW", HANDLE, _WIDE, "int"),
    *_each(BOOL, "GetCaretPos GetCursorPos", _POINT),
    Function(HANDLE, "GetDCEx", HANDLE, HANDLE, DWORD),
    *_each("int16_t", "GetAsyncKeyState GetKeyState", "int"),
    Function(DWORD, "GetMessagePos"),
    *_each(BOOL, "GetMonitorInfoA GetMonitorInfoW", HANDLE, Pointer(win32.MONITORINFO)),
    Function(HANDLE, "GetPropA", HANDLE, _TEXT),
    Function(DWORD, "GetWindowThreadProcessId", HANDLE, Pointer(DWORD)),
    Function(BOOL, "InvalidateRgn", HANDLE, HANDLE, BOOL),
    Function("int", "MapWindowPoints", HANDLE, HANDLE, _POINT, DWORD),
    Function(HANDLE, "MonitorFromRect", _RECT, DWORD),
    Function(BOOL, "MoveWindow", HANDLE, *_PLACE, BOOL),
    Function(DWORD, "MsgWaitForMultipleObjects", DWORD, _ANY, BOOL, DWORD, DWORD),
    Function(BOOL, "RedrawWindow", HANDLE, _RECT, HANDLE, DWORD),
    Function("WORD", "RegisterClassA", Pointer(win32.WNDCLASSA)),
    *_each(BOOL, "SetCaretPos SetCursorPos", *_PAIR),
    Function(BOOL, "SetPropA", HANDLE, _TEXT, HANDLE),
    Function(HANDLE, "SetTimer", HANDLE, HANDLE, DWORD, HANDLE),
    Function(BOOL, "SetWindowPos", HANDLE, LONG, *_PLACE, DWORD),
    *_each(HANDLE, "SetWindowsHookExA SetWindowsHookExW", "int", HANDLE, HANDLE, DWORD),
    *_each(BOOL, "ShowWindow ShowWindowAsync", HANDLE, "int"),
    Function(BOOL, "TrackPopupMenu", HANDLE, DWORD, *_PAIR, "int", HANDLE, _RECT),
    Function(BOOL, "TrackPopupMenuEx", HANDLE, DWORD, *_PAIR, HANDLE, _ANY),
    Function(HANDLE, "WindowFromPoint", POINT),
]

_GDI = [
    *_GDI_DRAWING,
    *_each(BOOL, "AbortPath BeginPath DeleteDC DeleteObject EndPath", HANDLE),
    *_each("int", "GetBkColor GetBkMode GetMapMode GetPolyFillMode GetROP2", HANDLE),
    *_each("int", "GetStretchBltMode GetTextAlign GetTextCharacterExtra GetTextColor", HANDLE),
    *_each("int", "GetSystemPaletteUse RealizePalette SaveDC", HANDLE),
    *_each("int", "SetBkColor SetBkMode SetMapMode SetPolyFillMode SetROP2", HANDLE, "int"),
    *_each("int", "SetStretchBltMode SetTextAlign SetTextCharacterExtra", HANDLE, "int"),
    *_each("int", "GetDeviceCaps RestoreDC SetGraphicsMode", HANDLE, "int"),
    *_each("int", "SetDCPenColor SetTextColor", HANDLE, "int"),
    *_each("int", "GetClipRgn SelectClipRgn", HANDLE, HANDLE),
    *_each("int", "ExcludeClipRect IntersectClipRect", HANDLE, *_PLACE),
    *_each(BOOL, "GetBrushOrgEx GetCurrentPositionEx GetDCOrgEx GetViewportExtEx", HANDLE, _POINT),
    *_each(BOOL, "GetViewportOrgEx GetWindowExtEx GetWindowOrgEx", HANDLE, _POINT),
    *_each(BOOL, "MoveToEx SetBrushOrgEx SetViewportExtEx", HANDLE, *_PAIR, _POINT),
    *_each(BOOL, "SetViewportOrgEx SetWindowExtEx SetWindowOrgEx", HANDLE, *_PAIR, _POINT),
    *_each(DWORD, "GetBoundsRect SetBoundsRect", HANDLE, _RECT, DWORD),
    Function(BOOL, "AnimatePalette", HANDLE, DWORD, DWORD, HANDLE),
    *_each(BOOL, "GetDeviceGammaRamp SetDeviceGammaRamp", HANDLE, _ANY),
    *_each(HANDLE, "CreateCompatibleBitmap CreateDiscardableBitmap", HANDLE, *_PAIR),
    Function(HANDLE, "CreateBitmapIndirect", Pointer(win32.BITMAP)),
    Function("int", "GetPath", HANDLE, _POINT, Pointer(BYTE), "int"),
    Function(DWORD, "GetObjectType", HANDLE),
    Function("int", "ExtSelectClipRgn", HANDLE, HANDLE, "int"),
    Function("int", "OffsetRgn", HANDLE, *_PAIR),
    Function(BOOL, "SetRectRgn", HANDLE, *_PLACE),
    Function("int", "ChoosePixelFormat", HANDLE, Pointer(win32.PIXELFORMATDESCRIPTOR)),
    Function(BOOL, "SetPixelFormat", HANDLE, "int", Pointer(win32.PIXELFORMATDESCRIPTOR)),
    Function("int", "CombineRgn", HANDLE, HANDLE, HANDLE, "int"),
    Function(HANDLE, "CreateBitmap", *_PAIR, DWORD, DWORD, _ANY),
    Function(HANDLE, "CreateCompatibleDC", HANDLE),
    Function(HANDLE, "CreateDIBSection", HANDLE, _ANY, DWORD, _ANY, HANDLE, DWORD),
    *_plain({6: "CreateDIBitmap"}),
    Function(HANDLE, "CreateFontIndirectW", Pointer(win32.LOGFONTW)),
    Function(HANDLE, "CreateRectRgn", *_PLACE),
    Function(LONG, "D3DKMTCreateDCFromMemory", Pointer(win32.D3DKMT_CREATEDCFROMMEMORY)),
    Function(LONG, "D3DKMTDestroyDCFromMemory", Pointer(win32.D3DKMT_DESTROYDCFROMMEMORY)),
    Function(HANDLE, "ExtCreateRegion", _ANY, DWORD, _TEXT),
    Function(BOOL, "GdiFlush"),
    Function(HANDLE, "GetCurrentObject", HANDLE, DWORD),
    Function("int", "GetObjectW", HANDLE, "int", _ANY),
    Function(DWORD, "GetPaletteEntries", HANDLE, DWORD, DWORD, _ANY),
    Function("int", "GetRandomRgn", HANDLE, HANDLE, "int"),
    Function(DWORD, "GetRegionData", HANDLE, DWORD, _ANY),
    Function("int", "GetRgnBox", HANDLE, _RECT),
    Function(HANDLE, "GetStockObject", "int"),
    Function(DWORD, "GetSystemPaletteEntries", HANDLE, DWORD, DWORD, Pointer(DWORD)),
    Function(BOOL, "GetTextExtentPoint32W", HANDLE, _WIDE, "int", _POINT),
    Function(BOOL, "ModifyWorldTransform", HANDLE, Pointer(win32.XFORM), DWORD),
    Function("int", "OffsetClipRgn", HANDLE, *_PAIR),
    Function(HANDLE, "SelectObject", HANDLE, HANDLE),
    Function(HANDLE, "SelectPalette", HANDLE, HANDLE, BOOL),
    Function(LONG, "SetBitmapBits", HANDLE, DWORD, _ANY),
    Function(DWORD, "SetSystemPaletteUse", HANDLE, DWORD),
]

_MULTIMEDIA = [
    *_each(DWORD, "timeBeginPeriod timeKillEvent", DWORD),
    Function(DWORD, "timeGetTime"),
    Function(DWORD, "timeSetEvent", DWORD, DWORD, HANDLE, HANDLE, DWORD),
]

_COM = [
    Function("HRESULT", "CoCreateInstance", _TEXT, HANDLE, DWORD, _TEXT, Pointer(HANDLE)),
    *_plain({5: "CoGetClassObject", 6: "CoCreateInstanceEx"}),
    Function("HRESULT", "CoInitializeEx", _ANY, DWORD),
    Function("void", "CoUninitialize"),
]

DLLS = {
    "kernel32": _KERNEL,
    "user32": _USER,
    "gdi32": _GDI,
    "winmm": _MULTIMEDIA,
    "combase": _COM,  # ole32's exports and the API sets all lead there
    "comctl32": [*_IMAGE_LISTS, Function(BOOL, "ImageList_DrawIndirect", Pointer(HANDLE))],
    "d3d8": _plain({1: "Direct3DCreate8"}),
    "d3d9": _plain({1: "Direct3DCreate9"}),
    "dinput": _plain({4: "DirectInputCreateA DirectInputCreateW", 5: "DirectInputCreateEx"}),
    "dinput8": _plain({5: "DirectInput8Create"}),
    "ntdll": [Function(BYTE, "RtlDllShutdownInProgress")],
}
# We call the functions of these only for a game that has loaded them.
NOT_IMPORTED = ("comctl32", "d3d8", "d3d9", "dinput", "dinput8")
FUNCTIONS = {function.name: function for functions in DLLS.values() for function in functions}
