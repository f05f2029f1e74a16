/* Programs for test_display.py: what user32 and gdi32 tell a game about its screen. */
#include "stage.h"
#include <commctrl.h>
#include <olectl.h>

#define SAME_AREA(found, ...) CHECK(EqualRect(found, AREA(__VA_ARGS__)))
#define SAME_POINT(found, x_, y_) SAME(MAKELONG((found).x, (found).y), MAKELONG(x_, y_))

static HWND child(const char *class, DWORD style, int left, int top, int width, int height)
{
    return CreateWindowA(class, "", WS_CHILD | WS_VISIBLE | style, left, top, width, height, window, NULL, NULL, NULL);
}

static BOOL CALLBACK check_monitor(HMONITOR monitor, HDC dc, RECT *area, LPARAM count)
{
    MONITORINFO info = {sizeof info};

    SAME_AREA(area, 0, 0, 640, 480);
    CHECK(GetMonitorInfoA(monitor, &info));
    SAME_AREA(&info.rcMonitor, 0, 0, 640, 480);
    SAME_AREA(&info.rcWork, 0, 0, 640, 480);
    return ++*(int *)count;
}

static void check_screen(int bits)
{
    DEVMODEW mode = {.dmSize = sizeof mode};
    DISPLAY_DEVICEW adapter = {sizeof adapter};
    HDC dc = GetDC(NULL);
    int monitors = 0;
    RECT area;

    CHECK(EnumDisplayMonitors(NULL, NULL, check_monitor, (LPARAM)&monitors));
    SAME(monitors, 1);
    CHECK(EnumDisplayDevicesW(NULL, 0, &adapter, 0) && adapter.StateFlags & DISPLAY_DEVICE_PRIMARY_DEVICE);
    CHECK(!EnumDisplayDevicesW(NULL, 1, &adapter, 0));
    CHECK(MonitorFromPoint((POINT){639, 479}, MONITOR_DEFAULTTONULL));
    CHECK(!MonitorFromPoint((POINT){700, 10}, MONITOR_DEFAULTTONULL));
    CHECK(SystemParametersInfoA(SPI_GETWORKAREA, 0, &area, 0));
    SAME_AREA(&area, 0, 0, 640, 480);
    CHECK(EnumDisplaySettingsExW(NULL, ENUM_CURRENT_SETTINGS, &mode, 0));
    SAME(mode.dmPelsWidth << 20 | mode.dmPelsHeight << 8 | mode.dmBitsPerPel, 640 << 20 | 480 << 8 | bits);
    SAME(GetDeviceCaps(dc, DESKTOPHORZRES), 640);
    SAME(GetDeviceCaps(dc, BITSPIXEL), bits);
    CHECK(GetSystemMetrics(SM_CXMAXIMIZED) >= 640 && GetSystemMetrics(SM_CXMAXIMIZED) < 670);
    ReleaseDC(NULL, dc);
}

CASE(asking_about_the_screen)
{
    WINDOWPLACEMENT placement = {sizeof placement};
    WINDOWINFO info = {sizeof info};
    CURSORINFO cursor = {sizeof cursor};
    HRGN region = CreateRectRgn(0, 0, 0, 0);
    BITMAP bitmap;
    POINT point;
    RECT area;

    go_fullscreen(640, 480, 16);
    primary_with(0);
    HWND panel = child("case", 0, 300, 240, 120, 60);
    pump();
    check_screen(16);
    CHECK(GetWindowInfo(window, &info));
    SAME_AREA(&info.rcClient, 0, 0, 640, 480);
    CHECK(GetWindowPlacement(panel, &placement));
    SAME_AREA(&placement.rcNormalPosition, 300, 240, 420, 300);
    OffsetRect(&placement.rcNormalPosition, 30, 60);
    CHECK(SetWindowPlacement(panel, &placement));
    GetWindowRect(panel, &area);
    SAME_AREA(&area, 330, 300, 450, 360);
    SAME(ChildWindowFromPoint(window, (POINT){331, 301}), panel);
    SAME(RealChildWindowFromPoint(window, (POINT){329, 301}), window);

    HDC dc = GetDC(panel);
    CHECK(GetDCOrgEx(dc, &point));
    SAME_POINT(point, 330, 300);
    SAME(GetRandomRgn(dc, region, SYSRGN), 1);
    GetRgnBox(region, &area);
    SAME_AREA(&area, 330, 300, 450, 360);
    GetObjectA(CreateCompatibleBitmap(dc, 8, 8), sizeof bitmap, &bitmap);
    SAME(bitmap.bmBitsPixel, 16);
    BITMAPINFO format = {{sizeof(BITMAPINFOHEADER), 2, 1, 1, 32}};
    DWORD two_pixels = 0;
    GetBitmapBits(CreateDIBitmap(dc, &format.bmiHeader, CBM_INIT, (DWORD[]){0xff0000, 0xff}, &format, DIB_RGB_COLORS), 4, &two_pixels);
    SAME(two_pixels, 0x001ff800);
    GetObjectA(LoadBitmapA(NULL, MAKEINTRESOURCEA(32754)), sizeof bitmap, &bitmap); /* OBM_CLOSE */
    SAME(bitmap.bmBitsPixel, 16);

    pump();
    InvalidateRect(panel, AREA(30, 15, 90, 45), FALSE);
    GetUpdateRgn(panel, region, FALSE);
    GetRgnBox(region, &area);
    SAME_AREA(&area, 30, 15, 90, 45);
    ExcludeUpdateRgn(dc, panel);
    GetClipRgn(dc, region);
    CHECK(!PtInRegion(region, 30, 15) && PtInRegion(region, 90, 45));
    SetWindowRgn(panel, CreateRectRgn(0, 0, 60, 30), FALSE);
    GetWindowRgnBox(panel, &area);
    SAME_AREA(&area, 0, 0, 60, 30);
    CreateCaret(window, NULL, 2, 10);
    SetCaretPos(123, 45);
    GetCaretPos(&point);
    SAME_POINT(point, 123, 45);
    GUITHREADINFO thread = {sizeof thread};
    CHECK(GetGUIThreadInfo(GetCurrentThreadId(), &thread));
    SAME_AREA(&thread.rcCaret, 123, 45, 125, 55);

    mouse_event(MOUSEEVENTF_MOVE | MOUSEEVENTF_ABSOLUTE, 0x4000, 0x8000, 0, 0);
    CHECK(GetCursorInfo(&cursor));
    SAME_POINT(cursor.ptScreenPos, 160, 240);
    MOUSEMOVEPOINT trail[2];
    mouse_event(MOUSEEVENTF_MOVE, 0, 0, 0, 0);
    SetCursorPos(300, 90);
    mouse_event(MOUSEEVENTF_MOVE, 0, 0, 0, 0);
    SAME(GetMouseMovePointsEx(sizeof *trail, &(MOUSEMOVEPOINT){160, 240}, trail, 1, GMMP_USE_DISPLAY_POINTS), 1);
    SAME_POINT(trail[0], 160, 240);
    SAME(GetMouseMovePointsEx(sizeof *trail, &(MOUSEMOVEPOINT){7, 7}, trail, 2, GMMP_USE_DISPLAY_POINTS), -1);
}

CASE(asking_about_bars)
{
    SCROLLBARINFO scroll_bar = {sizeof scroll_bar};
    COMBOBOXINFO box = {sizeof box};
    TITLEBARINFO title = {sizeof title};
    MENUBARINFO menu = {sizeof menu};
    HMENU items = CreateMenu();

    patterned_screen(640, 480);
    CHECK(GetComboBoxInfo(child("combobox", CBS_DROPDOWNLIST, 90, 90, 210, 200), &box));
    CHECK(box.rcButton.right > 200 && box.rcButton.right <= 210);
    AppendMenuA(items, MF_STRING, 1, "Game");
    HWND popup = CreateWindowA("case", "popup", WS_POPUP | WS_CAPTION | WS_VSCROLL | WS_VISIBLE, 30, 150, 300, 200, window, items, NULL, NULL);
    pump();
    RECT area, both;
    GetWindowRect(popup, &area);
    InflateRect(&area, 2, 2);
    CHECK(GetTitleBarInfo(popup, &title) && GetMenuBarInfo(popup, OBJID_MENU, 0, &menu) && GetScrollBarInfo(popup, OBJID_VSCROLL, &scroll_bar));
    CHECK(UnionRect(&both, &title.rcTitleBar, &menu.rcBar) && UnionRect(&both, &both, &area) && EqualRect(&both, &area));
    CHECK(IntersectRect(&both, &scroll_bar.rcScrollBar, &area) && EqualRect(&both, &scroll_bar.rcScrollBar));
}

static void block(HDC dc, RECT *area, COLORREF colour)
{
    SetBkColor(dc, colour);
    ExtTextOutA(dc, 0, 0, ETO_OPAQUE, area, "", 0, NULL);
}

static IDirectDrawSurface *blue_screen(void)
{
    go_fullscreen(640, 480, 32);
    IDirectDrawSurface *primary = primary_with(0);
    pump();
    fill(primary, NULL, 0xff);
    return primary;
}

/* Each draws a red square, 60 pixels further right than the last. */
CASE(drawing_through_other_dlls)
{
    TRIVERTEX corners[] = {{130, 10, 0xff00}, {170, 50, 0xff00}};

    blue_screen();
    HDC dc = GetDC(window), memory = CreateCompatibleDC(dc);
    HBITMAP red = CreateCompatibleBitmap(dc, 40, 40);
    HGDIOBJ first = SelectObject(memory, red);
    block(memory, AREA(0, 0, 40, 40), RGB(255, 0, 0));
    CHECK(AlphaBlend(dc, 10, 10, 40, 40, memory, 0, 0, 40, 40, (BLENDFUNCTION){.SourceConstantAlpha = 255}));
    CHECK(TransparentBlt(dc, 70, 10, 40, 40, memory, 0, 0, 40, 40, 0));
    CHECK(GradientFill(dc, corners, 2, &(GRADIENT_RECT){0, 1}, 1, GRADIENT_FILL_RECT_H));
    SelectObject(memory, first);
    HIMAGELIST list = ImageList_Create(40, 40, ILC_COLOR24, 1, 1);
    CHECK(ImageList_Draw(list, ImageList_Add(list, red, NULL), dc, 190, 10, ILD_NORMAL));
    SelectObject(dc, CreateSolidBrush(RGB(255, 0, 0)));
    BeginPath(dc);
    Polygon(dc, (POINT[]){{250, 10}, {290, 10}, {290, 50}, {250, 50}}, 4);
    EndPath(dc);
    CHECK(FillPath(dc));
    block(CreateDCA("DISPLAY", NULL, NULL, NULL), AREA(310, 10, 350, 50), RGB(255, 0, 0));
    live();
}

/* oleaut32 draws for the game as a movie player does, but its picture must outlast later drawing. */
CASE(rendering_a_picture_at_8_bits)
{
    IDirectDrawSurface *primary = patterned_screen(640, 480);
    PICTDESC black = {sizeof black, PICTYPE_BITMAP, .bmp = {CreateBitmap(1, 1, 1, 32, &(DWORD){0})}};
    IPicture *picture;
    LONG side;

    pump();
    SAME(OleCreatePictureIndirect(&black, &IID_IPicture, TRUE, (void **)&picture), S_OK);
    OK(picture, get_Width, &side);
    OK(picture, Render, GetDC(window), 0, 0, 640, 480, 0, side, side, -side, NULL);
    fill(primary, AREA(0, 0, 10, 10), 10);
    live();
}

CASE(sparing_a_child)
{
    IDirectDrawSurface *primary = blue_screen();

    SetWindowLongA(window, GWL_STYLE, GetWindowLongA(window, GWL_STYLE) | WS_CLIPCHILDREN);
    HWND panel = child("case", 0, 100, 100, 200, 100);
    pump();
    block(GetDC(panel), AREA(0, 0, 200, 100), RGB(255, 0, 0));
    clip_to_window(primary, window);
    fill(primary, NULL, 0xff00);
    block(GetDC(window), AREA(0, 150, 640, 160), RGB(0, 0, 255));
    live();
}

CASE(with_a_group_box)
{
    blue_screen();
    child("button", BS_GROUPBOX, 100, 100, 300, 200);
    live();
}

CASE(with_an_owner_drawn_combo_box)
{
    HWND box = child("combobox", CBS_DROPDOWNLIST | CBS_OWNERDRAWFIXED, 100, 100, 200, 200);

    SendMessageA(box, CB_SETITEMHEIGHT, 0, 30);
    blue_screen();
    SAME(SendMessageA(box, CB_GETITEMHEIGHT, 0, 0), 50);
}

static LRESULT CALLBACK paint_red(HWND popup, UINT message, WPARAM wparam, LPARAM lparam)
{
    static DWORD pixels[480][640];
    PAINTSTRUCT paint;
    RECT inside;

    if (message != WM_PAINT)
        return DefWindowProcA(popup, message, wparam, lparam);
    for (int index = 0; index < 640 * 480; index++)
        ((DWORD *)pixels)[index] = 0xff0000;
    GetClientRect(popup, &inside);
    BITMAPINFO format = {{sizeof(BITMAPINFOHEADER), inside.right, inside.bottom, 1, 32}};
    SetDIBitsToDevice(BeginPaint(popup, &paint), 0, 0, inside.right, inside.bottom, 0, 0, 0, inside.bottom, pixels, &format, 0);
    EndPaint(popup, &paint);
    return 0;
}

static DWORD WINAPI show_popup(void *style)
{
    RECT area = {150, 120, 300, 210};
    MSG message;

    RegisterClassA(&(WNDCLASSA){.lpfnWndProc = paint_red, .lpszClassName = "red"});
    AdjustWindowRect(&area, (DWORD)style, FALSE);
    CreateWindowA("red", "red", (DWORD)style | WS_VISIBLE, area.left, area.top, area.right - area.left, area.bottom - area.top,
                  window, NULL, NULL, NULL);
    while (GetMessageA(&message, NULL, 0, 0))
        DispatchMessageA(&message);
    return 0;
}

static void live_with_popup(DWORD style)
{
    DWORD number;

    blue_screen();
    HANDLE thread = CreateThread(NULL, 0, show_popup, (void *)style, 0, &number);
    live();
    RECT inside;
    GetClientRect(FindWindowA("red", NULL), &inside);
    printf("inside %ld %ld\n", inside.right, inside.bottom);
    PostThreadMessageA(number, WM_QUIT, 0, 0);
    while (MsgWaitForMultipleObjects(1, &thread, FALSE, INFINITE, QS_ALLINPUT))
        pump();
}

CASE(with_a_popup_of_another_thread) { live_with_popup(WS_POPUP); }
CASE(with_a_resizable_popup) { live_with_popup(WS_OVERLAPPEDWINDOW); }

static LONG change_mode(int width, int height, int bits, DWORD flags)
{
    DEVMODEA mode = {.dmSize = sizeof mode, .dmFields = DM_PELSWIDTH | DM_PELSHEIGHT | DM_BITSPERPEL, .dmBitsPerPel = bits,
                     .dmPelsWidth = width, .dmPelsHeight = height};

    return ChangeDisplaySettingsA(&mode, flags);
}

static void open_popup_after_the_mode(void)
{
    DestroyWindow(window);
    SAME(change_mode(640, 480, 16, CDS_FULLSCREEN), DISP_CHANGE_SUCCESSFUL);
    window = CreateWindowA("case", "case", WS_POPUP | WS_VISIBLE, 0, 0, GetSystemMetrics(SM_CXSCREEN), GetSystemMetrics(SM_CYSCREEN),
                           NULL, NULL, NULL, NULL);
    pump();
}

CASE(setting_the_mode_through_user32)
{
    DEVMODEA mode = {.dmSize = sizeof mode};
    int listed = 0;

    CALL(draw, Release);
    draw = NULL;
    for (int index = 0; EnumDisplaySettingsA(NULL, index, &mode); index++)
        listed += mode.dmPelsWidth == 320 && mode.dmPelsHeight == 200 && mode.dmBitsPerPel == 8;
    SAME(listed, 1);
    SAME(change_mode(640, 480, 5, 0), DISP_CHANGE_BADMODE);
    SAME(change_mode(320, 200, 8, CDS_TEST), DISP_CHANGE_SUCCESSFUL);
    SAME(GetSystemMetrics(SM_CXSCREEN), 1280);
    open_popup_after_the_mode();
    check_screen(16);
    HDC dc = GetDC(window);
    block(dc, AREA(0, 0, 640, 480), RGB(0, 0, 255));
    block(dc, AREA(100, 100, 300, 200), RGB(255, 0, 0));
    live();
    WORD ramp[3][256];
    CHECK(GetDeviceGammaRamp(dc, ramp));
    memset(ramp[2], 0, sizeof ramp[2]);
    CHECK(SetDeviceGammaRamp(dc, ramp));
    live();
    SAME(ChangeDisplaySettingsA(NULL, 0), DISP_CHANGE_SUCCESSFUL);
    SAME(GetSystemMetrics(SM_CXSCREEN), 1280);
    live();
}

CASE(drawing_in_a_mode_of_user32s)
{
    open_popup_after_the_mode();
    OK(draw, SetCooperativeLevel, window, DDSCL_NORMAL);
    IDirectDrawSurface *primary = primary_with(0);
    SAME(describe(primary).dwWidth, 640);
    paint_pattern(primary);
    live();
    ChangeDisplaySettingsA(NULL, 0);
    GIVES(DDERR_SURFACELOST, primary, IsLost);
}

CASE(changing_only_the_depth)
{
    RECT before, after;

    GetWindowRect(window, &before);
    SAME(change_mode(0, 0, 16, CDS_FULLSCREEN), DISP_CHANGE_SUCCESSFUL);
    IDirectDrawSurface *primary = primary_with(0);
    clip_to_window(primary, window);
    pump();
    SAME(describe(primary).ddpfPixelFormat.dwRGBBitCount, 16);
    SAME(GetDeviceCaps(GetDC(NULL), BITSPIXEL), 16);
    GetWindowRect(window, &after);
    CHECK(EqualRect(&before, &after));
    ChangeDisplaySettingsA(NULL, 0);
}

static void ask_for_opengl(void)
{
    PIXELFORMATDESCRIPTOR format = {sizeof format, 1, PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL, .cColorBits = 24};
    HDC dc = GetDC(window);

    CHECK(SetPixelFormat(dc, ChoosePixelFormat(dc, &format), &format));
}

static void ask_for_direct3d_9(void)
{
    IUnknown *(WINAPI *create)(UINT) = (void *)GetProcAddress(LoadLibraryA("d3d9"), "Direct3DCreate9");

    CHECK(create(32));
}

/* These draw on the real window, so that must not be enlarged. */
static void turn_to(void (*ask)(void))
{
    open_popup_after_the_mode();
    ask();
    live();
    ChangeDisplaySettingsA(NULL, 0);
}

CASE(turning_to_opengl) { turn_to(ask_for_opengl); }
CASE(turning_to_direct3d_9) { turn_to(ask_for_direct3d_9); }

CASE(settling_for_directdraw)
{
    ask_for_opengl();
    ask_for_direct3d_9();
    patterned_screen(320, 240);
    live();
}

CASE(peeking_at_a_message_that_vanishes)
{
    MSG message;

    pump();
    InvalidateRect(window, NULL, FALSE);
    CHECK(PeekMessageA(&message, NULL, WM_PAINT, WM_PAINT, PM_NOREMOVE));
    ValidateRect(window, NULL);
    CHECK(GetMessageA(&message, NULL, WM_PAINT, WM_PAINT));
    SAME(message.message, WM_NULL);
    PostQuitMessage(3);
    CHECK(PeekMessageA(&message, NULL, 0, 0, PM_NOREMOVE));
    CHECK(!GetMessageA(&message, NULL, 0, 0));
}

CASE(with_an_active_popup)
{
    POINT point;

    patterned_screen(640, 480);
    HWND popup = CreateWindowA("case", "popup", WS_POPUP | WS_VISIBLE, 100, 100, 200, 200, window, NULL, NULL, NULL);
    live();
    SAME(GetActiveWindow(), popup);
    GetCursorPos(&point);
    SAME_POINT(point, 150, 120);
}

static POINT in_hook[3];

static LRESULT CALLBACK on_mouse(int code, WPARAM message, LPARAM event)
{
    in_hook[0] = code < 0 ? in_hook[0] : ((MOUSEHOOKSTRUCT *)event)->pt;
    return CallNextHookEx(NULL, code, message, event);
}

static LRESULT CALLBACK on_low_level_mouse(int code, WPARAM message, LPARAM event)
{
    in_hook[1] = code < 0 ? in_hook[1] : ((MSLLHOOKSTRUCT *)event)->pt;
    return CallNextHookEx(NULL, code, message, event);
}

static LRESULT CALLBACK on_message(int code, WPARAM removed, LPARAM address)
{
    MSG *message = (MSG *)address;

    if (code >= 0 && removed && message->message == WM_LBUTTONDOWN)
        printf("hooked %ld %ld %ld %ld %d %d\n", in_hook[0].x, in_hook[0].y, in_hook[1].x, in_hook[1].y, LOWORD(message->lParam),
               HIWORD(message->lParam));
    return CallNextHookEx(NULL, code, removed, address);
}

static LRESULT CALLBACK on_sent(int code, WPARAM own, LPARAM address)
{
    CWPSTRUCT *sent = (CWPSTRUCT *)address;

    if (code >= 0 && sent->message == WM_SIZE && sent->hwnd == window)
        SAME(sent->lParam, MAKELPARAM(640, 480));
    return CallNextHookEx(NULL, code, own, address);
}

static LRESULT CALLBACK on_returned(int code, WPARAM own, LPARAM address)
{
    CWPRETSTRUCT *sent = (CWPRETSTRUCT *)address;

    if (code >= 0 && sent->message == WM_SIZE && sent->hwnd == window)
        SAME(sent->lParam, MAKELPARAM(640, 480));
    return CallNextHookEx(NULL, code, own, address);
}

CASE(with_message_hooks)
{
    HHOOK hooks[5] = {SetWindowsHookExA(WH_MOUSE, on_mouse, NULL, GetCurrentThreadId())};

    patterned_screen(640, 480);
    hooks[1] = SetWindowsHookExA(WH_MOUSE_LL, on_low_level_mouse, GetModuleHandleA(NULL), 0);
    hooks[2] = SetWindowsHookExA(WH_GETMESSAGE, on_message, NULL, GetCurrentThreadId());
    hooks[3] = SetWindowsHookExW(WH_CALLWNDPROC, on_sent, NULL, GetCurrentThreadId());
    hooks[4] = SetWindowsHookA(WH_CALLWNDPROCRET, on_returned);
    live();
    for (int index = 0; index < 5; index++)
        CHECK(UnhookWindowsHookEx(hooks[index]));
}

CASE(moving_off_the_screen)
{
    ShowWindow(window, SW_HIDE);
    MoveWindow(window, 5000, 5000, 300, 260, TRUE);
    IDirectDrawSurface *primary = primary_with(0);
    clip_to_window(primary, window);
    ShowWindow(window, SW_SHOW);
    MoveWindow(window, CW_USEDEFAULT, CW_USEDEFAULT, 300, 260, TRUE);
    pump();
    fill(primary, NULL, 0xff0000);
    live();
}

CASE(overlay_on_the_desktop)
{
    IDirectDrawSurface *primary = primary_with(0), *overlay = in_format(100, 80, format_of(32), DDSCAPS_OVERLAY | DDSCAPS_VIDEOMEMORY);

    fill(overlay, NULL, 0xff0000);
    fill(overlay, AREA(50, 0, 100, 40), 0xff);
    OK(overlay, SetColorKey, DDCKEY_SRCOVERLAY, &(DDCOLORKEY){0xff, 0xff});
    OK(overlay, UpdateOverlay, NULL, primary, AREA(700, 500, 900, 660), DDOVER_SHOW | DDOVER_KEYSRC, NULL);
    live();
    OK(overlay, UpdateOverlay, NULL, primary, NULL, DDOVER_HIDE, NULL);
    live();
}

CASE(overlay_on_a_key_painted_with_gdi)
{
    IDirectDrawSurface *primary = primary_with(0), *overlay = in_format(100, 80, format_of(32), DDSCAPS_OVERLAY | DDSCAPS_VIDEOMEMORY);
    DDOVERLAYFX effects = {sizeof effects, .dckDestColorkey = {0xff00ff, 0xff00ff}};
    HBRUSH key = CreateSolidBrush(RGB(255, 0, 255));

    clip_to_window(primary, window);
    fill(overlay, NULL, 0xff0000);
    OK(overlay, UpdateOverlay, NULL, primary, on_screen(window, AREA(0, 0, 100, 80)), DDOVER_SHOW | DDOVER_KEYDESTOVERRIDE, &effects);
    pump();
    HDC dc = GetDC(window);
    FillRect(dc, AREA(0, 0, 50, 80), key);
    ReleaseDC(window, dc);
    live();
}

static DWORD WINAPI make_it_a_popup(void *unused)
{
    return SetWindowLongA(window, GWL_STYLE, WS_POPUP);
}

/* Allegro does this from another thread than the window's. */
CASE(setting_a_style_without_ws_visible)
{
    IDirectDrawSurface *primary = patterned_screen(320, 240);
    HANDLE thread = CreateThread(NULL, 0, make_it_a_popup, NULL, 0, NULL);

    while (MsgWaitForMultipleObjects(1, &thread, FALSE, INFINITE, QS_ALLINPUT))
        pump();
    fill(primary, NULL, 0);
    pump();
    paint_pattern(primary);
    CHECK(IsWindowVisible(window));
    live();
}

static void write_narrow_pixels(int size, BOOL as_sprites)
{
    IDirectDrawSurface *primary = primary_with(0), *picture = offscreen(280, 200, 32);
    DDSURFACEDESC desc = {sizeof desc};

    clip_to_window(primary, window);
    for (begin_loop(); going; pump()) {
        OK(picture, Lock, NULL, &desc, DDLOCK_WAIT, NULL);
        for (int y = 0; y < 200; y++)
            memset((BYTE *)desc.lpSurface + y * desc.lPitch, 1 + y, 280 * size);
        for (int y = 0; as_sprites && y < 200; y++)
            for (int x = 0; x < 2 * 280; x++)
                ((WORD *)((BYTE *)desc.lpSurface + y * desc.lPitch))[x] = x & 32 ? 0x8410 : 0;
        OK(picture, Unlock, NULL);
        RECT area;
        GetClientRect(window, &area);
        OK(primary, Blt, on_screen(window, &area), picture, NULL, DDBLT_WAIT, NULL);
    }
}

CASE(writing_8_bit_pixels) { write_narrow_pixels(1, FALSE); }
CASE(writing_16_bit_pixels) { write_narrow_pixels(2, FALSE); }
CASE(writing_16_bit_sprites) { write_narrow_pixels(2, TRUE); }

CASE(needing_a_palette)
{
    IDirectDrawSurface *primary = primary_with(0);

    GIVES(DDERR_INVALIDPIXELFORMAT, primary, SetPalette, ramp_palette());
}

CASE(doing_without_a_palette)
{
    IDirectDrawSurface *primary = primary_with(0);

    GIVES(DDERR_INVALIDPIXELFORMAT, primary, SetPalette, ramp_palette());
    CALL(primary, Release);
    write_narrow_pixels(4, FALSE);
}
