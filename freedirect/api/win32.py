"""The Win32 constants and structs that we use."""

from freedirect.api.com import BOOL, BYTE, DWORD, HANDLE, LONG, POINT, RECT
from freedirect.api.model import Array, Constants, OwnStruct, Pointer, Struct


class WM(Constants):
    NULL = 0x0
    MOVE = 0x3
    SIZE = 0x5
    ACTIVATE = 0x6
    KILLFOCUS = 0x8
    PAINT = 0xF
    ERASEBKGND = 0x14
    SHOWWINDOW = 0x18
    ACTIVATEAPP = 0x1C
    SETCURSOR = 0x20
    GETMINMAXINFO = 0x24
    DRAWITEM = 0x2B
    SETFONT = 0x30
    GETFONT = 0x31
    WINDOWPOSCHANGING = 0x46
    WINDOWPOSCHANGED = 0x47
    STYLECHANGING = 0x7C
    DISPLAYCHANGE = 0x7E
    NCDESTROY = 0x82
    NCCALCSIZE = 0x83
    NCHITTEST = 0x84
    NCPAINT = 0x85
    NCACTIVATE = 0x86
    GETDLGCODE = 0x87
    NCMOUSEMOVE = 0xA0
    NCMBUTTONDBLCLK = 0xA9
    KEYDOWN = 0x100
    KEYUP = 0x101
    SYSKEYDOWN = 0x104
    SYSKEYUP = 0x105
    SYSCOMMAND = 0x112
    MOUSEFIRST = 0x200
    LBUTTONDOWN = 0x201
    RBUTTONDOWN = 0x204
    MOUSEWHEEL = 0x20A
    MOUSEHWHEEL = 0x20E
    MOUSELAST = 0x20E
    ENTERMENULOOP = 0x211
    EXITMENULOOP = 0x212
    SIZING = 0x214
    MOVING = 0x216
    ENTERSIZEMOVE = 0x231
    EXITSIZEMOVE = 0x232


class WS(Constants):
    POPUP = 0x80000000
    CHILD = 0x40000000
    CLIPCHILDREN = 0x2000000
    MAXIMIZE = 0x1000000
    CAPTION = 0xC00000
    SYSMENU = 0x80000
    THICKFRAME = 0x40000
    MINIMIZEBOX = 0x20000
    OVERLAPPEDWINDOW = 0xCF0000


class GWL(Constants):
    WNDPROC = -4
    STYLE = -16
    EXSTYLE = -20


class SWP(Constants):
    NOSIZE = 0x1
    NOMOVE = 0x2
    NOZORDER = 0x4
    NOREDRAW = 0x8
    NOACTIVATE = 0x10
    FRAMECHANGED = 0x20
    SHOWWINDOW = 0x40
    HIDEWINDOW = 0x80
    NOCOPYBITS = 0x100


class HWND(Constants):
    TOPMOST = -1
    NOTOPMOST = -2


class SC(Constants):
    SIZE = 0xF000
    MOVE = 0xF010
    MINIMIZE = 0xF020
    MAXIMIZE = 0xF030
    CLOSE = 0xF060
    KEYMENU = 0xF100
    RESTORE = 0xF120


class SM(Constants):
    CXSCREEN = 0
    CYSCREEN = 1
    CYCAPTION = 4
    CXFULLSCREEN = 16
    CYFULLSCREEN = 17
    XVIRTUALSCREEN = 76
    YVIRTUALSCREEN = 77
    CXVIRTUALSCREEN = 78
    CYVIRTUALSCREEN = 79


class VK(Constants):
    SHIFT = 0x10
    CONTROL = 0x11
    MENU = 0x12
    SNAPSHOT = 0x2C


class MOD(Constants):
    ALT = 1
    CONTROL = 2
    SHIFT = 4


class OBJ(Constants):
    PEN = 1
    BRUSH = 2
    PAL = 5
    FONT = 6


class PC(Constants):
    RESERVED = 1
    EXPLICIT = 2
    NOCOLLAPSE = 4


class RDW(Constants):
    INVALIDATE = 0x1
    ERASE = 0x4
    VALIDATE = 0x8
    ALLCHILDREN = 0x80
    FRAME = 0x400


class DLGC(Constants):
    HASSETSEL = 0x8
    STATIC = 0x100
    BUTTON = 0x2000


class WIN32(Constants, prefix=""):
    TECHNOLOGY = 2
    HORZRES = 8
    VERTRES = 10
    BITSPIXEL = 12
    NUMCOLORS = 24
    RASTERCAPS = 38
    LOGPIXELSX = 88
    LOGPIXELSY = 90
    SIZEPALETTE = 104
    NUMRESERVED = 106
    USER_DEFAULT_SCREEN_DPI = 96
    DT_RASDISPLAY = 1
    RC_PALETTE = 0x100
    SYSPAL_STATIC = 1
    SYSPAL_NOSTATIC = 2
    SYSPAL_NOSTATIC256 = 3
    SYSTEM_FONT = 13
    DEFAULT_PALETTE = 15
    DC_PEN = 19
    BI_BITFIELDS = 3
    SYSRGN = 4
    RGN_AND = 1
    MM_TEXT = 1
    GM_ADVANCED = 2
    MWT_RIGHTMULTIPLY = 3
    DCB_RESET = 1
    DCB_ENABLE = 4
    DCB_SET = 3
    DCX_CACHE = 2
    TRANSPARENT = 1
    SIZE_RESTORED = 0
    SIZE_MINIMIZED = 1
    SW_MAXIMIZE = 3
    SW_SHOW = 5
    SW_SHOWNA = 8
    SW_RESTORE = 9
    WS_EX_TOPMOST = 8
    GA_PARENT = 1
    GA_ROOT = 2
    GCL_HBRBACKGROUND = -10
    GCL_HMODULE = -16
    DS_CENTER = 0x800
    LBS_OWNERDRAWFIXED = 0x10
    LB_SETITEMHEIGHT = 0x1A0
    LB_GETITEMHEIGHT = 0x1A1
    CB_GETDROPPEDCONTROLRECT = 0x152
    HTCLIENT = 1
    WH_GETMESSAGE = 3
    WH_CALLWNDPROC = 4
    PM_REMOVE = 1
    QS_ALLINPUT = 0x1CFF
    MONITOR_DEFAULTTONULL = 0
    MONITOR_DEFAULTTONEAREST = 2
    MONITORINFOF_PRIMARY = 1
    TIME_PERIODIC = 1
    INFINITE = 0xFFFFFFFF
    ENUM_CURRENT_SETTINGS = 0xFFFFFFFF
    STD_OUTPUT_HANDLE = 0xFFFFFFF5
    STD_ERROR_HANDLE = 0xFFFFFFF4
    CS_OWNDC = 0x20
    PFD_DOUBLEBUFFER = 0x1
    PFD_DRAW_TO_WINDOW = 0x4
    PFD_SUPPORT_OPENGL = 0x20
    LOAD_LIBRARY_SEARCH_SYSTEM32 = 0x800
    SYNCHRONIZE = 0x100000


MSG = Struct("MSG", hwnd=HANDLE, message=DWORD, wParam=DWORD, lParam=LONG, time=DWORD, pt=POINT)
CWPSTRUCT = Struct("CWPSTRUCT", lParam=LONG, wParam=DWORD, message=DWORD, hwnd=HANDLE)
STYLESTRUCT = Struct("STYLESTRUCT", styleOld=DWORD, styleNew=DWORD)
MONITORINFO = Struct("MONITORINFO", cbSize=DWORD, rcMonitor=RECT, rcWork=RECT, dwFlags=DWORD)
XFORM = Struct("XFORM", **dict.fromkeys(("eM11", "eM12", "eM21", "eM22", "eDx", "eDy"), "float"))
WINDOWPOS = Struct(
    "WINDOWPOS", hwnd=HANDLE, hwndInsertAfter=HANDLE, x=LONG, y=LONG, cx=LONG, cy=LONG, flags=DWORD
)
PAINTSTRUCT = Struct(
    "PAINTSTRUCT",
    hdc=HANDLE,
    fErase=BOOL,
    rcPaint=RECT,
    fRestore=BOOL,
    fIncUpdate=BOOL,
    rgbReserved=Array(BYTE, 32),
)
DRAWITEMSTRUCT = Struct(
    "DRAWITEMSTRUCT",
    **dict.fromkeys(("CtlType", "CtlID", "itemID", "itemAction", "itemState"), DWORD),
    hwndItem=HANDLE,
    hDC=HANDLE,
    rcItem=RECT,
    itemData=HANDLE,
)
LOGFONTW = Struct(
    "LOGFONTW",
    **dict.fromkeys(("lfHeight", "lfWidth", "lfEscapement", "lfOrientation", "lfWeight"), LONG),
    **dict.fromkeys(("lfItalic", "lfUnderline", "lfStrikeOut", "lfCharSet"), BYTE),
    **dict.fromkeys(("lfOutPrecision", "lfClipPrecision", "lfQuality", "lfPitchAndFamily"), BYTE),
    lfFaceName=Array("wchar_t", 32),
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
PIXELFORMATDESCRIPTOR = Struct(
    "PIXELFORMATDESCRIPTOR",
    nSize="WORD",
    nVersion="WORD",
    dwFlags=DWORD,
    iPixelType=BYTE,
    cColorBits=BYTE,
    **{
        f"c{c}{part}": BYTE for c in ("Red", "Green", "Blue", "Alpha") for part in ("Bits", "Shift")
    },
    **{f"cAccum{channel}Bits": BYTE for channel in ("", "Red", "Green", "Blue", "Alpha")},
    **dict.fromkeys(("cDepthBits", "cStencilBits", "cAuxBuffers", "iLayerType", "bReserved"), BYTE),
    **dict.fromkeys(("dwLayerMask", "dwVisibleMask", "dwDamageMask"), DWORD),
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
