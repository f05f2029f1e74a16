/* This game saves function pointers before it loads ddraw.dll. It then prints the screen's width as
   an import, a saved pointer and its own DLL report it. */
#include <stdio.h>
#include <windows.h>
#include <ddraw.h>

static int(WINAPI *volatile saved_get_system_metrics)(int);

int main(void)
{
    IDirectDraw *draw;

    saved_get_system_metrics = (void *)GetProcAddress(LoadLibraryA("user32.dll"), "GetSystemMetrics");
    int (*width_in_dll)(void) = (void *)GetProcAddress(LoadLibraryA("late.dll"), "screen_width");
    HWND window = CreateWindowA("static", "late", WS_POPUP | WS_VISIBLE, 0, 0, 640, 480, NULL, NULL, NULL, NULL);
    HRESULT(WINAPI *create)(GUID *, IDirectDraw **, IUnknown *) = (void *)GetProcAddress(LoadLibraryA("ddraw.dll"), "DirectDrawCreate");
    create(NULL, &draw, NULL);
    IDirectDraw_SetCooperativeLevel(draw, window, DDSCL_EXCLUSIVE | DDSCL_FULLSCREEN);
    IDirectDraw_SetDisplayMode(draw, 640, 480, 16);
    printf("widths %d %d %d\n", GetSystemMetrics(SM_CXSCREEN), saved_get_system_metrics(SM_CXSCREEN), width_in_dll());
    IDirectDraw_Release(draw);
    return 0;
}
