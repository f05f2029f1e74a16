/* This file implements the helpers that sample.h declares. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include "sample.h"

int option(const char *name, int default_value)
{
    size_t length = strlen(name);

    for (int i = 1; i < __argc; i++)
        if (!strncmp(__argv[i], name, length) && strchr("=", __argv[i][length]))
            return __argv[i][length] ? atoi(__argv[i] + length + 1) : 1;
    return default_value;
}

static LRESULT CALLBACK window_procedure(HWND window, UINT message, WPARAM wparam, LPARAM lparam)
{
    if (message == WM_CLOSE || (message == WM_KEYDOWN && wparam == VK_ESCAPE)) {
        PostQuitMessage(0);
        return 0;
    }
    return DefWindowProcA(window, message, wparam, lparam);
}

HWND open_window(const char *title, BOOL fullscreen, int width, int height)
{
    WNDCLASSA window_class = {.lpfnWndProc = window_procedure, .lpszClassName = "sample",
                              .hCursor = LoadCursor(NULL, IDC_ARROW), .hbrBackground = GetStockObject(BLACK_BRUSH)};
    DWORD style = WS_VISIBLE | (fullscreen ? WS_POPUP : WS_OVERLAPPEDWINDOW);
    RECT frame = {0, 0, width, height};
    int position = fullscreen ? 0 : 70;

    RegisterClassA(&window_class);
    AdjustWindowRect(&frame, style, FALSE);
    return CreateWindowA("sample", title, style, position, position, frame.right - frame.left,
                         frame.bottom - frame.top, NULL, NULL, NULL, NULL);
}

RECT client_on_screen(HWND window)
{
    RECT area;

    GetClientRect(window, &area);
    MapWindowPoints(window, NULL, (POINT *)&area, 2);
    return area;
}

BOOL keep_running(int frame)
{
    static DWORD due;
    int rate = option("rate", 0);
    MSG message;

    if (rate) {
        Sleep(max((int)(due - GetTickCount()), 0) * (due != 0));
        due = GetTickCount() + 1000 / rate;
    }
    while (PeekMessageA(&message, NULL, 0, 0, PM_REMOVE)) {
        if (message.message == WM_QUIT)
            return FALSE;
        TranslateMessage(&message);
        DispatchMessageA(&message);
    }
    return frame != option("frames", -1);
}

void pause_if_asked(HWND window, int frame)
{
    int interval = option("pause", 0);

    if (interval && frame % interval == 0) {
        RECT area = client_on_screen(window);
        printf("frame %d %ld %ld\n", frame, area.left, area.top);
        fflush(stdout);
        for (int c = 0; c != '\n' && c != EOF;)
            c = getchar();
    }
}

void must(HRESULT result, const char *call)
{
    if (FAILED(result)) {
        fprintf(stderr, "%s failed: %#lx\n", call, result);
        exit(1);
    }
}

void paint(IDirectDrawSurface *surface, BYTE (*pixel)(int x, int y))
{
    DDSURFACEDESC desc = {sizeof desc};

    MUST(IDirectDrawSurface_Lock(surface, NULL, &desc, DDLOCK_WAIT, NULL));
    for (int y = 0; y < desc.dwHeight; y++)
        for (int x = 0; x < desc.dwWidth; x++)
            ((BYTE *)desc.lpSurface)[y * desc.lPitch + x] = pixel(x, y);
    MUST(IDirectDrawSurface_Unlock(surface, desc.lpSurface));
}

IDirectDrawSurface *painted_surface(IDirectDraw *draw, int width, int height, BYTE (*pixel)(int x, int y))
{
    DDSURFACEDESC desc = {sizeof desc, DDSD_CAPS | DDSD_WIDTH | DDSD_HEIGHT, height, width,
                          .ddsCaps = {DDSCAPS_OFFSCREENPLAIN | DDSCAPS_SYSTEMMEMORY}};
    IDirectDrawSurface *surface;

    MUST(IDirectDraw_CreateSurface(draw, &desc, &surface, NULL));
    if (pixel)
        paint(surface, pixel);
    return surface;
}

void key_out_zero(IDirectDrawSurface *surface)
{
    MUST(IDirectDrawSurface_SetColorKey(surface, DDCKEY_SRCBLT, &(DDCOLORKEY){0}));
}
