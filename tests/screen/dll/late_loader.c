/* A game that has fetched its pointers before it loads ddraw.dll. It prints the widths that it finds. */
#include <stdio.h>
#include <windows.h>
#include <ddraw.h>

static int(WINAPI *volatile saved)(int);

int main(void)
{
    IDirectDraw *draw;

    saved = (void *)GetProcAddress(LoadLibraryA("user32.dll"), "GetSystemMetrics");
    int (*width_in_dll)(void) = (void *)GetProcAddress(LoadLibraryA("late.dll"), "screen_width");
    HWND window = CreateWindowA("static", "late", WS_POPUP | WS_VISIBLE, 0, 0, 640, 480, NULL, NULL, NULL, NULL);
    HRESULT(WINAPI *create)(GUID *, IDirectDraw **, IUnknown *) = (void *)GetProcAddress(LoadLibraryA("ddraw.dll"), "DirectDrawCreate");
    create(NULL, &draw, NULL);
    IDirectDraw_SetCooperativeLevel(draw, window, DDSCL_EXCLUSIVE | DDSCL_FULLSCREEN);
    IDirectDraw_SetDisplayMode(draw, 640, 480, 16);
    printf("widths %d %d %d\n", GetSystemMetrics(SM_CXSCREEN), saved(SM_CXSCREEN), width_in_dll());
    IDirectDraw_Release(draw);
    return 0;
}
