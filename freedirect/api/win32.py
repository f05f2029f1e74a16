"""The Win32 constants, structs and functions that we use."""

from freedirect.api.com import BOOL, DWORD, HANDLE, LONG, POINT, RECT
from freedirect.api.model import Constants, Function, OwnStruct, Pointer, Struct


class WM(Constants):
    SIZE = 0x5
    PAINT = 0xF
    ERASEBKGND = 0x14
    ACTIVATEAPP = 0x1C
    WINDOWPOSCHANGING = 0x46
    DISPLAYCHANGE = 0x7E
    NCDESTROY = 0x82
    NCCALCSIZE = 0x83
    MOUSEFIRST = 0x200
    MOUSELAST = 0x20E


class WS(Constants):
    POPUP = 0x80000000
    CHILD = 0x40000000
    CAPTION = 0xC00000
    THICKFRAME = 0x40000


class GWL(Constants):
    WNDPROC = -4
    STYLE = -16


class SWP(Constants):
    NOSIZE = 0x1
    NOMOVE = 0x2
    NOZORDER = 0x4
    NOACTIVATE = 0x10
    FRAMECHANGED = 0x20
    SHOWWINDOW = 0x40


class HWND(Constants):
    TOPMOST = -1
    NOTOPMOST = -2


class SM(Constants):
    CXSCREEN = 0
    CYSCREEN = 1
    XVIRTUALSCREEN = 76
    YVIRTUALSCREEN = 77
    CXVIRTUALSCREEN = 78
    CYVIRTUALSCREEN = 79


class WIN32(Constants, prefix=""):
    TECHNOLOGY = 2
    HORZRES = 8
    VERTRES = 10
    BITSPIXEL = 12
    NUMCOLORS = 24
    RASTERCAPS = 38
    SIZEPALETTE = 104
    NUMRESERVED = 106
    DT_RASDISPLAY = 1
    RC_PALETTE = 0x100
    DEFAULT_PALETTE = 15
    PC_EXPLICIT = 2
    BI_BITFIELDS = 3
    SYSRGN = 4
    RGN_AND = 1
    SIZE_MINIMIZED = 1
    WH_GETMESSAGE = 3
    PM_REMOVE = 1
    ENUM_CURRENT_SETTINGS = 0xFFFFFFFF
    STD_ERROR_HANDLE = 0xFFFFFFF4


MSG = Struct("MSG", hwnd=HANDLE, message=DWORD, wParam=DWORD, lParam=LONG, time=DWORD, pt=POINT)
WINDOWPOS = Struct(
    "WINDOWPOS", hwnd=HANDLE, hwndInsertAfter=HANDLE, x=LONG, y=LONG, cx=LONG, cy=LONG, flags=DWORD
)
WNDCLASSA = Struct(
    "WNDCLASSA",
    style=DWORD,
    lpfnWndProc=HANDLE,
    cbClsExtra=LONG,
    cbWndExtra=LONG,
    hInstance=HANDLE,
    hIcon=HANDLE,
    hCursor=HANDLE,
    hbrBackground=HANDLE,
    lpszMenuName=Pointer("char"),
    lpszClassName=Pointer("char"),
)

# These two are documented, but only the driver kit has their header.
D3DKMT_CREATEDCFROMMEMORY = OwnStruct(
    "D3DKMT_CREATEDCFROMMEMORY",
    pMemory=Pointer(),
    Format=DWORD,
    Width=DWORD,
    Height=DWORD,
    Pitch=DWORD,
    hDeviceDc=HANDLE,
    pColorTable=Pointer(),
    hDc=HANDLE,
    hBitmap=HANDLE,
)
D3DKMT_DESTROYDCFROMMEMORY = OwnStruct("D3DKMT_DESTROYDCFROMMEMORY", hDc=HANDLE, hBitmap=HANDLE)

MESSAGE = (HANDLE, DWORD, DWORD, LONG)
_ANY = Pointer()
_TEXT = Pointer("char")

FUNCTIONS = [
    # kernel32
    Function("void", "EnterCriticalSection", _ANY),
    Function("void", "LeaveCriticalSection", _ANY),
    Function(BOOL, "SleepConditionVariableCS", _ANY, _ANY, DWORD),
    Function("void", "WakeConditionVariable", _ANY),
    Function(DWORD, "GetCurrentProcessId"),
    Function(HANDLE, "GetCurrentProcess"),
    Function(HANDLE, "GetModuleHandleA", _TEXT),
    Function(DWORD, "GetModuleFileNameW", HANDLE, Pointer("wchar_t"), DWORD),
    Function(BOOL, "K32EnumProcessModules", HANDLE, _ANY, DWORD, Pointer(DWORD)),
    Function(HANDLE, "GetStdHandle", DWORD),
    Function(BOOL, "WriteFile", HANDLE, _TEXT, DWORD, Pointer(DWORD), _ANY),
    Function(HANDLE, "GetProcAddress", HANDLE, _TEXT),
    # user32
    Function(HANDLE, "CreateWindowExA", DWORD, _TEXT, _TEXT, DWORD, *["int"] * 4, *[HANDLE] * 4),
    Function(BOOL, "DestroyWindow", HANDLE),
    Function(BOOL, "EnumDisplaySettingsA", _ANY, DWORD, Pointer(DWORD)),
    Function(BOOL, "EnumDisplaySettingsW", _ANY, DWORD, Pointer(DWORD)),
    Function(BOOL, "GetClipCursor", Pointer(RECT)),
    Function(BOOL, "MoveWindow", HANDLE, "int", "int", "int", "int", BOOL),
    Function("WORD", "RegisterClassA", Pointer(WNDCLASSA)),
    Function(LONG, "CallNextHookEx", HANDLE, "int", DWORD, _ANY),
    Function(LONG, "CallWindowProcA", HANDLE, *MESSAGE),
    Function(LONG, "CallWindowProcW", HANDLE, *MESSAGE),
    Function(BOOL, "ClientToScreen", HANDLE, Pointer(POINT)),
    Function(BOOL, "ClipCursor", Pointer(RECT)),
    Function(HANDLE, "FindWindowExW", HANDLE, HANDLE, HANDLE, HANDLE),
    Function(BOOL, "GetClientRect", HANDLE, Pointer(RECT)),
    Function(BOOL, "GetCursorPos", Pointer(POINT)),
    Function(HANDLE, "GetDC", HANDLE),
    Function(HANDLE, "GetDesktopWindow"),
    Function(HANDLE, "GetPropA", HANDLE, _TEXT),
    Function("int", "GetSystemMetrics", "int"),
    Function(DWORD, "GetWindowLongA", HANDLE, "int"),
    Function(DWORD, "GetWindowLongW", HANDLE, "int"),
    Function(BOOL, "GetWindowRect", HANDLE, Pointer(RECT)),
    Function(DWORD, "GetWindowThreadProcessId", HANDLE, Pointer(DWORD)),
    Function(BOOL, "IsIconic", HANDLE),
    Function(BOOL, "IsWindow", HANDLE),
    Function(BOOL, "IsWindowUnicode", HANDLE),
    Function(BOOL, "IsWindowVisible", HANDLE),
    Function(BOOL, "PeekMessageW", Pointer(MSG), HANDLE, DWORD, DWORD, DWORD),
    Function("int", "ReleaseDC", HANDLE, HANDLE),
    Function(HANDLE, "RemovePropA", HANDLE, _TEXT),
    Function(LONG, "SendMessageW", *MESSAGE),
    Function(BOOL, "SetCursorPos", "int", "int"),
    Function(BOOL, "SetForegroundWindow", HANDLE),
    Function(BOOL, "SetPropA", HANDLE, _TEXT, HANDLE),
    Function(DWORD, "SetWindowLongA", HANDLE, "int", DWORD),
    Function(DWORD, "SetWindowLongW", HANDLE, "int", DWORD),
    Function(BOOL, "SetWindowPos", HANDLE, LONG, "int", "int", "int", "int", DWORD),
    Function(HANDLE, "SetWindowsHookExA", "int", HANDLE, HANDLE, DWORD),
    Function(BOOL, "UnhookWindowsHookEx", HANDLE),
    # gdi32
    Function("int", "CombineRgn", HANDLE, HANDLE, HANDLE, "int"),
    Function(HANDLE, "CreateBitmap", "int", "int", DWORD, DWORD, _ANY),
    Function(HANDLE, "CreateDIBSection", HANDLE, _ANY, DWORD, _ANY, HANDLE, DWORD),
    Function(LONG, "SetBitmapBits", HANDLE, DWORD, _ANY),
    Function(HANDLE, "CreateCompatibleDC", HANDLE),
    Function(HANDLE, "CreateRectRgn", "int", "int", "int", "int"),
    Function(LONG, "D3DKMTCreateDCFromMemory", Pointer(D3DKMT_CREATEDCFROMMEMORY)),
    Function(LONG, "D3DKMTDestroyDCFromMemory", Pointer(D3DKMT_DESTROYDCFROMMEMORY)),
    Function(BOOL, "DeleteDC", HANDLE),
    Function(BOOL, "DeleteObject", HANDLE),
    Function(HANDLE, "ExtCreateRegion", _ANY, DWORD, _TEXT),
    Function(BOOL, "GdiFlush"),
    Function("int", "GetDeviceCaps", HANDLE, "int"),
    Function(DWORD, "GetPaletteEntries", HANDLE, DWORD, DWORD, _ANY),
    Function("int", "GetRandomRgn", HANDLE, HANDLE, "int"),
    Function(DWORD, "GetRegionData", HANDLE, DWORD, _ANY),
    Function(HANDLE, "GetStockObject", "int"),
    Function(DWORD, "GetSystemPaletteEntries", HANDLE, DWORD, DWORD, Pointer(DWORD)),
]
