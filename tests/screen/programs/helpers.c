/* This file implements helpers.h. */
#include "helpers.h"

volatile BOOL is_running;

static void wait_for_line(void)
{
    for (int c = 0; c != '\n' && c != EOF;)
        c = getchar();
}

static DWORD WINAPI stop_at_next_line(void *thread)
{
    wait_for_line();
    is_running = FALSE;
    PostThreadMessageA((DWORD)thread, WM_NULL, 0, 0);
    return 0;
}

static void start_input_thread(void)
{
    is_running = TRUE;
    CloseHandle(CreateThread(NULL, 0, stop_at_next_line, (void *)GetCurrentThreadId(), 0, NULL));
}

static void print_checkpoint(void)
{
    POINT corner = {0};

    ClientToScreen(window, &corner);
    printf("checkpoint %ld %ld\n", corner.x, corner.y);
}

void checkpoint(void)
{
    print_checkpoint();
    wait_for_line();
}

void checkpoint_with_messages(void)
{
    MSG message;

    pump();
    print_checkpoint();
    for (start_input_thread(); is_running && GetMessageA(&message, NULL, 0, 0);) {
        TranslateMessage(&message);
        DispatchMessageA(&message);
    }
}

void begin_loop(void)
{
    printf("ready\n");
    start_input_thread();
}

RECT *client_to_screen(HWND window, RECT *area)
{
    MapWindowPoints(window, NULL, (POINT *)area, 2);
    return area;
}

void paint_pattern(IDirectDrawSurface *surface)
{
    DDSURFACEDESC desc = {sizeof desc};

    OK(surface, Lock, NULL, &desc, DDLOCK_WAIT, NULL);
    int size = desc.ddpfPixelFormat.dwRGBBitCount / 8;
    for (int y = 0; y < desc.dwHeight; y++)
        for (int x = 0; x < desc.dwWidth; x++)
            memcpy((BYTE *)desc.lpSurface + y * desc.lPitch + x * size, &(DWORD){x * 40503 + y * 9973}, size);
    OK(surface, Unlock, NULL);
}

IDirectDrawSurface *show_pattern_screen(int width, int height)
{
    go_fullscreen(width, height, 8);
    IDirectDrawSurface *primary = primary_with(0);
    OK(primary, SetPalette, ramp_palette());
    pump();
    paint_pattern(primary);
    return primary;
}

HWND create_child(const char *class, DWORD style, int left, int top, int width, int height)
{
    return CreateWindowA(class, "", WS_CHILD | WS_VISIBLE | style, left, top, width, height, window, NULL, NULL, NULL);
}

IDirectDrawSurface *show_blue_screen(void)
{
    go_fullscreen(640, 480, 32);
    IDirectDrawSurface *primary = primary_with(0);
    pump();
    fill(primary, NULL, 0xff);
    return primary;
}

void fill_opaque(HDC dc, RECT *area, COLORREF colour)
{
    SetBkColor(dc, colour);
    ExtTextOutA(dc, 0, 0, ETO_OPAQUE, area, "", 0, NULL);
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

void check_640x480_screen(int bits)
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
