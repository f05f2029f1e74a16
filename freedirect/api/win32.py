"""This module declares the Win32 constants and structs that we use."""

from freedirect.api.com import BOOL, BYTE, DWORD, HANDLE, LONG, POINT, RECT
from freedirect.api.model import (
    Array,
    Constants,
    Guid,
    Pointer,
    Struct,
    UncheckedConstants,
    UncheckedStruct,
)


class WM(Constants):
    NULL = 0x0
    MOVE = 0x3
    SIZE = 0x5
    ACTIVATE = 0x6
    KILLFOCUS = 0x8
    ENABLE = 0xA
    SETTEXT = 0xC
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
    CONTEXTMENU = 0x7B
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
    CTLCOLORSTATIC = 0x138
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
    MOUSEHOVER = 0x2A1
    PRINTCLIENT = 0x318


class WH(Constants):
    KEYBOARD = 2
    GETMESSAGE = 3
    CALLWNDPROC = 4
    CBT = 5
    MOUSE = 7
    CALLWNDPROCRET = 12
    KEYBOARD_LL = 13
    MOUSE_LL = 14


class WS(Constants):
    POPUP = 0x80000000
    CHILD = 0x40000000
    VISIBLE = 0x10000000
    CLIPSIBLINGS = 0x4000000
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
    ASYNCWINDOWPOS = 0x4000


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
    CXMAXTRACK = 59
    CYMAXTRACK = 60
    CXMAXIMIZED = 61
    CYMAXIMIZED = 62
    XVIRTUALSCREEN = 76
    YVIRTUALSCREEN = 77
    CXVIRTUALSCREEN = 78
    CYVIRTUALSCREEN = 79
    CMONITORS = 80


class DM(Constants):
    BITSPERPEL = 0x40000
    PELSWIDTH = 0x80000
    PELSHEIGHT = 0x100000
    DISPLAYFLAGS = 0x200000
    DISPLAYFREQUENCY = 0x400000


class VK(Constants):
    SHIFT = 0x10
    CONTROL = 0x11
    MENU = 0x12
    PAUSE = 0x13
    SNAPSHOT = 0x2C


class MOD(Constants):
    ALT = 1
    CONTROL = 2
    SHIFT = 4


class OBJ(Constants):
    PEN = 1
    BRUSH = 2
    DC = 3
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
    COLORRES = 108
    VREFRESH = 116
    DESKTOPVERTRES = 117
    DESKTOPHORZRES = 118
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
    THREAD_GET_CONTEXT = 0x8
    THREAD_SET_INFORMATION = 0x20
    THREAD_QUERY_INFORMATION = 0x40
    THREAD_SUSPEND_RESUME = 0x2
    TH32CS_SNAPTHREAD = 0x4
    CONTEXT_CONTROL = 0x10001
    CDS_TEST = 0x2
    CDS_FULLSCREEN = 0x4
    CDS_NORESET = 0x10000000
    DISP_CHANGE_BADMODE = -2
    DISP_CHANGE_BADPARAM = -5
    ENUM_REGISTRY_SETTINGS = 0xFFFFFFFE
    MONITOR_DEFAULTTOPRIMARY = 1
    SPI_GETWORKAREA = 0x30
    CW_USEDEFAULT = 0x80000000
    SW_SHOWNORMAL = 1
    SW_SCROLLCHILDREN = 1
    GW_HWNDNEXT = 2
    GW_HWNDPREV = 3
    GW_CHILD = 5
    GCL_WNDPROC = -24
    GCW_ATOM = -32
    DWL_DLGPROC = 4
    HCBT_CREATEWND = 3
    HCBT_ACTIVATE = 5
    DISPLAY_DEVICE_PRIMARY_DEVICE = 4
    LR_CREATEDIBSECTION = 0x2000
    LR_SHARED = 0x8000
    WM_QUIT = 0x12
    SMTO_ABORTIFHUNG = 2
    PRF_CLIENT = 4
    NULL_BRUSH = 5
    SS_NOTIFY = 0x100
    BS_GROUPBOX = 7
    BS_TYPEMASK = 0xF
    CBS_OWNERDRAWFIXED = 0x10
    CB_SETITEMHEIGHT = 0x153
    CB_GETITEMHEIGHT = 0x154
    WS_EX_TRANSPARENT = 0x20
    WS_EX_TOOLWINDOW = 0x80
    WS_EX_LAYERED = 0x80000
    WS_EX_NOACTIVATE = 0x8000000
    ULW_ALPHA = 2
    AC_SRC_ALPHA = 1
    RGN_DIFF = 4
    RGN_COPY = 5
    SIMPLEREGION = 2
    SRCCOPY = 0xCC0020
    INPUT_MOUSE = 0
    MOUSEEVENTF_MOVE = 0x1
    MOUSEEVENTF_ABSOLUTE = 0x8000
    RID_INPUT = 0x10000003
    RIM_TYPEKEYBOARD = 1
    RI_KEY_BREAK = 1
    LLKHF_UP = 0x80
    MAPVK_VK_TO_VSC = 0


class D3DDDIFMT(UncheckedConstants):
    """The pixel formats of D3DKMTCreateDCFromMemory."""

    R8G8B8 = 20
    A8R8G8B8 = 21
    X8R8G8B8 = 22
    R5G6B5 = 23
    X1R5G5B5 = 24
    A1R5G5B5 = 25
    A4R4G4B4 = 26
    X4R4G4B4 = 30
    P8 = 41


class DI(Constants, prefix="DI"):
    """These are DirectInput's constants."""

    SCL_EXCLUSIVE = 0x1
    SCL_NONEXCLUSIVE = 0x2
    SCL_NOWINKEY = 0x10
    GDD_PEEK = 0x1
    DEVTYPE_MOUSE = 2
    DEVTYPE_KEYBOARD = 3
    K_LCONTROL = 0x1D
    K_LSHIFT = 0x2A
    K_RSHIFT = 0x36
    K_LMENU = 0x38
    K_RCONTROL = 0x9D
    K_RMENU = 0xB8


MSG = Struct("MSG", hwnd=HANDLE, message=DWORD, wParam=DWORD, lParam=LONG, time=DWORD, pt=POINT)
CWPSTRUCT = Struct("CWPSTRUCT", lParam=LONG, wParam=DWORD, message=DWORD, hwnd=HANDLE)
CWPRETSTRUCT = Struct(
    "CWPRETSTRUCT", lResult=LONG, lParam=LONG, wParam=DWORD, message=DWORD, hwnd=HANDLE
)
MOUSEMOVEPOINT = Struct("MOUSEMOVEPOINT", x="int", y="int", time=DWORD, dwExtraInfo=HANDLE)
GUITHREADINFO = Struct(
    "GUITHREADINFO",
    **dict.fromkeys(("cbSize", "flags"), DWORD),
    **dict.fromkeys(("hwndActive", "hwndFocus", "hwndCapture", "hwndMenuOwner"), HANDLE),
    **dict.fromkeys(("hwndMoveSize", "hwndCaret"), HANDLE),
    rcCaret=RECT,
)
COMBOBOXINFO = Struct(
    "COMBOBOXINFO",
    cbSize=DWORD,
    **dict.fromkeys(("rcItem", "rcButton"), RECT),
    stateButton=DWORD,
    **dict.fromkeys(("hwndCombo", "hwndItem", "hwndList"), HANDLE),
)
MONITORINFO = Struct("MONITORINFO", cbSize=DWORD, rcMonitor=RECT, rcWork=RECT, dwFlags=DWORD)
XFORM = Struct("XFORM", **dict.fromkeys(("eM11", "eM12", "eM21", "eM22", "eDx", "eDy"), "float"))
WINDOWPOS = Struct(
    "WINDOWPOS", hwnd=HANDLE, hwndInsertAfter=HANDLE, x=LONG, y=LONG, cx=LONG, cy=LONG, flags=DWORD
)
WINDOWPLACEMENT = Struct(
    "WINDOWPLACEMENT",
    **dict.fromkeys(("length", "flags", "showCmd"), DWORD),
    **dict.fromkeys(("ptMinPosition", "ptMaxPosition"), POINT),
    rcNormalPosition=RECT,
)
WINDOWINFO = Struct(
    "WINDOWINFO",
    cbSize=DWORD,
    **dict.fromkeys(("rcWindow", "rcClient"), RECT),
    **dict.fromkeys(("dwStyle", "dwExStyle", "dwWindowStatus"), DWORD),
    **dict.fromkeys(("cxWindowBorders", "cyWindowBorders"), DWORD),
    **dict.fromkeys(("atomWindowType", "wCreatorVersion"), "WORD"),
)
CURSORINFO = Struct("CURSORINFO", cbSize=DWORD, flags=DWORD, hCursor=HANDLE, ptScreenPos=POINT)
BITMAP = Struct(
    "BITMAP",
    **dict.fromkeys(("bmType", "bmWidth", "bmHeight", "bmWidthBytes"), LONG),
    **dict.fromkeys(("bmPlanes", "bmBitsPixel"), "WORD"),
    bmBits=Pointer(),
)
MOUSEHOOKSTRUCT = Struct(
    "MOUSEHOOKSTRUCT", pt=POINT, hwnd=HANDLE, wHitTestCode=DWORD, dwExtraInfo=HANDLE
)
KBDLLHOOKSTRUCT = Struct(
    "KBDLLHOOKSTRUCT",
    **dict.fromkeys(("vkCode", "scanCode", "flags", "time"), DWORD),
    dwExtraInfo=HANDLE,
)
RAWKEYBOARD = Struct(
    "RAWKEYBOARD",
    **dict.fromkeys(("MakeCode", "Flags", "Reserved", "VKey"), "WORD"),
    **dict.fromkeys(("Message", "ExtraInformation"), DWORD),
)
THREADENTRY32 = Struct(
    "THREADENTRY32",
    **dict.fromkeys(("dwSize", "cntUsage", "th32ThreadID", "th32OwnerProcessID"), DWORD),
    **dict.fromkeys(("tpBasePri", "tpDeltaPri"), LONG),
    dwFlags=DWORD,
)
DIDEVCAPS_DX3 = Struct(
    "DIDEVCAPS_DX3",
    **dict.fromkeys(("dwSize", "dwFlags", "dwDevType", "dwAxes", "dwButtons", "dwPOVs"), DWORD),
)
DIDEVICEOBJECTDATA_DX3 = Struct(
    "DIDEVICEOBJECTDATA_DX3",
    **dict.fromkeys(("dwOfs", "dwData", "dwTimeStamp", "dwSequence"), DWORD),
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

# These two structs are documented, but only the driver kit has their header.
D3DKMT_CREATEDCFROMMEMORY = UncheckedStruct(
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
D3DKMT_DESTROYDCFROMMEMORY = UncheckedStruct(
    "D3DKMT_DESTROYDCFROMMEMORY", hDc=HANDLE, hBitmap=HANDLE
)

GUID_SysKeyboard = Guid("GUID_SysKeyboard", "6f1d2b61-d5a0-11cf-bfc7-444553540000")
GUID_SysMouse = Guid("GUID_SysMouse", "6f1d2b60-d5a0-11cf-bfc7-444553540000")
IID_IDirectInput8A = Guid("IID_IDirectInput8A", "bf798030-483a-4da2-aa99-5d64ed369700")
INPUT_DEVICES = tuple(
    Guid(f"IID_IDirectInputDevice{name}", text)
    for name, text in {
        "A": "5944e680-c92e-11cf-bfc7-444553540000",
        "W": "5944e681-c92e-11cf-bfc7-444553540000",
        "2A": "5944e682-c92e-11cf-bfc7-444553540000",
        "2W": "5944e683-c92e-11cf-bfc7-444553540000",
        "7A": "57d7c6bc-2356-11d3-8e9d-00c04f6844ae",
        "7W": "57d7c6bd-2356-11d3-8e9d-00c04f6844ae",
        "8A": "54d41080-dc15-4833-a41b-748f73a38179",
        "8W": "54d41081-dc15-4833-a41b-748f73a38179",
    }.items()
)
CLSID_DirectInput = Guid("CLSID_DirectInput", "25e609e0-b259-11cf-bfc7-444553540000")
CLSID_DirectInput8 = Guid("CLSID_DirectInput8", "25e609e4-b259-11cf-bfc7-444553540000")
CLSID_VideoRenderer = Guid("CLSID_VideoRenderer", "70e102b0-5556-11ce-97c0-00aa0055595a")
CLSID_VideoRendererDefault = Guid(
    "CLSID_VideoRendererDefault", "6bc1cffa-8fc1-4261-ac22-cfb4cc38db50"
)
