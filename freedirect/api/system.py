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


def _drawing(by_arguments: dict[int, str]) -> list[Function]:
    """Functions that draw on, or look at, the DC that is their first argument."""
    return [
        function
        for count, names in by_arguments.items()
        for function in _each("int", names, HANDLE, *["int"] * (count - 1))
    ]


_GDI_DRAWING = [
    Function("int", "GetClipBox", HANDLE, _RECT),
    Function(BOOL, "Polyline", HANDLE, _POINT, "int"),
    Function(BOOL, "TextOutW", HANDLE, *_PAIR, _WIDE, "int"),
    *_drawing(
        {
            2: "InvertRgn PaintRgn RectVisible",
            3: "FillRgn GetPixel LineTo PolyBezier PolyBezierTo Polygon PolylineTo PtVisible",
            4: "FloodFill PolyPolygon PolyPolyline SetPixel SetPixelV",
            5: "Ellipse ExtFloodFill FrameRgn Rectangle TextOutA",
            6: "PatBlt",
            7: "RoundRect",
            8: "ExtTextOutA ExtTextOutW",
            9: "Arc ArcTo Chord Pie",
            10: "PlgBlt",
            12: "MaskBlt SetDIBitsToDevice",
            13: "StretchDIBits",
        }
    ),
]
_USER_DRAWING = [
    Function("int", "FillRect", HANDLE, _RECT, HANDLE),
    *_drawing(
        {
            2: "DrawFocusRect InvertRect",
            3: "FrameRect",
            4: "DrawEdge DrawFrameControl DrawIcon",
            5: "DrawTextA DrawTextW",
            6: "DrawTextExA DrawTextExW",
            8: "TabbedTextOutA TabbedTextOutW",
            9: "DrawIconEx",
        }
    ),
]
DRAWING = [*_GDI_DRAWING, *_USER_DRAWING]

_KERNEL = [
    Function("void", "Sleep", DWORD),
    *_each(DWORD, "GetCurrentProcessId GetCurrentThreadId GetTickCount"),
    *_each(BOOL, "QueryPerformanceCounter QueryPerformanceFrequency", Pointer("int64_t")),
    *_each(HANDLE, "GetModuleHandleA LoadLibraryA", _TEXT),
    *_each(HANDLE, "GetModuleHandleW LoadLibraryW", _WIDE),
    Function(HANDLE, "LoadLibraryExA", _TEXT, HANDLE, DWORD),
    Function(HANDLE, "LoadLibraryExW", _WIDE, HANDLE, DWORD),
    Function(HANDLE, "GetCurrentProcess"),
    Function(BOOL, "SetEvent", HANDLE),
    Function(HANDLE, "CreateEventW", _ANY, BOOL, BOOL, _WIDE),
    Function(HANDLE, "OpenThread", DWORD, BOOL, DWORD),
    Function(DWORD, "WaitForSingleObjectEx", HANDLE, DWORD, BOOL),
    Function(DWORD, "WaitForMultipleObjects", DWORD, Pointer(HANDLE), BOOL, DWORD),
    Function(DWORD, "GetModuleFileNameW", HANDLE, _WIDE, DWORD),
    Function(DWORD, "GetPrivateProfileStringW", *[_WIDE] * 4, DWORD, _WIDE),
    Function(BOOL, "WritePrivateProfileStringW", *[_WIDE] * 4),
    Function(BOOL, "K32EnumProcessModules", HANDLE, _ANY, DWORD, Pointer(DWORD)),
    Function(HANDLE, "GetStdHandle", DWORD),
    Function(BOOL, "WriteFile", HANDLE, _TEXT, DWORD, Pointer(DWORD), _ANY),
    Function(HANDLE, "GetProcAddress", HANDLE, _TEXT),
]

_USER = [
    *_USER_DRAWING,
    *_each(HANDLE, "GetActiveWindow GetDesktopWindow GetForegroundWindow"),
    *_each(HANDLE, "GetDC GetMenu WindowFromDC", HANDLE),
    *_each(HANDLE, "GetAncestor MonitorFromWindow", HANDLE, DWORD),
    *_each(BOOL, "IsIconic IsWindow IsWindowUnicode IsWindowVisible IsZoomed", HANDLE),
    *_each(BOOL, "DestroyWindow SetForegroundWindow UnhookWindowsHookEx", HANDLE),
    *_each(BOOL, "IsChild KillTimer ReleaseDC", HANDLE, HANDLE),
    *_each(BOOL, "ClientToScreen ScreenToClient", HANDLE, _POINT),
    *_each(BOOL, "GetClientRect GetWindowRect ValidateRect", HANDLE, _RECT),
    *_each(BOOL, "GetUpdateRect InvalidateRect", HANDLE, _RECT, BOOL),
    *_each(BOOL, "ClipCursor GetClipCursor", _RECT),
    *_each(BOOL, "EnumDisplaySettingsA EnumDisplaySettingsW", _ANY, DWORD, Pointer(DWORD)),
    *_each(BOOL, "GetMessageA GetMessageW", Pointer(win32.MSG), HANDLE, DWORD, DWORD),
    *_each(BOOL, "PeekMessageA PeekMessageW", Pointer(win32.MSG), HANDLE, DWORD, DWORD, DWORD),
    *_each(DWORD, "GetClassLongW GetWindowLongA GetWindowLongW", HANDLE, "int"),
    *_each(DWORD, "SetWindowLongA SetWindowLongW", HANDLE, "int", DWORD),
    *_each(LONG, "CallWindowProcA CallWindowProcW", HANDLE, *MESSAGE),
    *_each(LONG, "DefWindowProcA DefWindowProcW SendMessageW", *MESSAGE),
    *_each("int", "GetSystemMetrics ShowCursor", "int"),
    Function(BOOL, "AdjustWindowRectEx", _RECT, DWORD, BOOL, DWORD),
    Function(HANDLE, "BeginPaint", HANDLE, Pointer(win32.PAINTSTRUCT)),
    Function(BOOL, "EndPaint", HANDLE, Pointer(win32.PAINTSTRUCT)),
    Function(LONG, "CallNextHookEx", HANDLE, "int", DWORD, _ANY),
    Function(HANDLE, "CreateWindowExA", DWORD, _TEXT, _TEXT, DWORD, *_PLACE, *[HANDLE] * 4),
    Function(HANDLE, "DeferWindowPos", HANDLE, HANDLE, LONG, *_PLACE, DWORD),
    Function("void", "DisableProcessWindowsGhosting"),
    Function(LONG, "DispatchMessageA", Pointer(win32.MSG)),
    Function(BOOL, "EnumDisplayMonitors", HANDLE, _RECT, HANDLE, _ANY),
    Function(HANDLE, "FindWindowExW", HANDLE, HANDLE, HANDLE, HANDLE),
    Function("int", "GetClassNameW", HANDLE, _WIDE, "int"),
    Function(BOOL, "GetCursorPos", _POINT),
    Function(HANDLE, "GetDCEx", HANDLE, HANDLE, DWORD),
    Function("int16_t", "GetKeyState", "int"),
    Function(DWORD, "GetMessagePos"),
    Function(BOOL, "GetMonitorInfoW", HANDLE, Pointer(win32.MONITORINFO)),
    Function(HANDLE, "GetPropA", HANDLE, _TEXT),
    Function(DWORD, "GetWindowThreadProcessId", HANDLE, Pointer(DWORD)),
    Function(BOOL, "InvalidateRgn", HANDLE, HANDLE, BOOL),
    Function("int", "MapWindowPoints", HANDLE, HANDLE, _POINT, DWORD),
    Function(HANDLE, "MonitorFromRect", _RECT, DWORD),
    Function(BOOL, "MoveWindow", HANDLE, *_PLACE, BOOL),
    Function(DWORD, "MsgWaitForMultipleObjects", DWORD, _ANY, BOOL, DWORD, DWORD),
    Function(BOOL, "RedrawWindow", HANDLE, _RECT, HANDLE, DWORD),
    Function("WORD", "RegisterClassA", Pointer(win32.WNDCLASSA)),
    Function(BOOL, "SetCursorPos", *_PAIR),
    Function(BOOL, "SetPropA", HANDLE, _TEXT, HANDLE),
    Function(HANDLE, "SetTimer", HANDLE, HANDLE, DWORD, HANDLE),
    Function(BOOL, "SetWindowPos", HANDLE, LONG, *_PLACE, DWORD),
    Function(HANDLE, "SetWindowsHookExA", "int", HANDLE, HANDLE, DWORD),
    Function(BOOL, "ShowWindow", HANDLE, "int"),
    Function(BOOL, "TrackPopupMenu", HANDLE, DWORD, *_PAIR, "int", HANDLE, _RECT),
    Function(BOOL, "TrackPopupMenuEx", HANDLE, DWORD, *_PAIR, HANDLE, _ANY),
    Function(HANDLE, "WindowFromPoint", POINT),
]

_GDI = [
    *_GDI_DRAWING,
    *_each(BOOL, "DeleteDC DeleteObject", HANDLE),
    *_each("int", "GetBkColor GetBkMode GetMapMode GetPolyFillMode GetROP2", HANDLE),
    *_each("int", "GetStretchBltMode GetTextAlign GetTextCharacterExtra GetTextColor", HANDLE),
    *_each("int", "GetSystemPaletteUse RealizePalette SaveDC", HANDLE),
    *_each("int", "SetBkColor SetBkMode SetMapMode SetPolyFillMode SetROP2", HANDLE, "int"),
    *_each("int", "SetStretchBltMode SetTextAlign SetTextCharacterExtra", HANDLE, "int"),
    *_each("int", "GetDeviceCaps RestoreDC SetGraphicsMode", HANDLE, "int"),
    *_each("int", "SetDCPenColor SetTextColor", HANDLE, "int"),
    *_each("int", "GetClipRgn SelectClipRgn", HANDLE, HANDLE),
    *_each("int", "ExcludeClipRect IntersectClipRect", HANDLE, *_PLACE),
    *_each(BOOL, "GetBrushOrgEx GetCurrentPositionEx GetViewportExtEx", HANDLE, _POINT),
    *_each(BOOL, "GetViewportOrgEx GetWindowExtEx GetWindowOrgEx", HANDLE, _POINT),
    *_each(BOOL, "MoveToEx SetBrushOrgEx SetViewportExtEx", HANDLE, *_PAIR, _POINT),
    *_each(BOOL, "SetViewportOrgEx SetWindowExtEx SetWindowOrgEx", HANDLE, *_PAIR, _POINT),
    *_each(DWORD, "GetBoundsRect SetBoundsRect", HANDLE, _RECT, DWORD),
    Function(BOOL, "AnimatePalette", HANDLE, DWORD, DWORD, HANDLE),
    Function(BOOL, "BitBlt", HANDLE, *_PLACE, HANDLE, *_PAIR, DWORD),
    Function(BOOL, "StretchBlt", HANDLE, *_PLACE, HANDLE, *_PLACE, DWORD),
    Function("int", "ChoosePixelFormat", HANDLE, Pointer(win32.PIXELFORMATDESCRIPTOR)),
    Function(BOOL, "SetPixelFormat", HANDLE, "int", Pointer(win32.PIXELFORMATDESCRIPTOR)),
    Function("int", "CombineRgn", HANDLE, HANDLE, HANDLE, "int"),
    Function(HANDLE, "CreateBitmap", *_PAIR, DWORD, DWORD, _ANY),
    Function(HANDLE, "CreateCompatibleDC", HANDLE),
    Function(HANDLE, "CreateDIBSection", HANDLE, _ANY, DWORD, _ANY, HANDLE, DWORD),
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
    Function("HRESULT", "CoInitializeEx", _ANY, DWORD),
    Function("void", "CoUninitialize"),
]

DLLS = {
    "kernel32": _KERNEL,
    "user32": _USER,
    "gdi32": _GDI,
    "winmm": _MULTIMEDIA,
    "ole32": _COM,
    "ntdll": [Function(BYTE, "RtlDllShutdownInProgress")],
}
FUNCTIONS = {function.name: function for functions in DLLS.values() for function in functions}
