#include "stage.h"

volatile BOOL going;

static void await_line(void)
{
    for (int c = 0; c != '\n' && c != EOF;)
        c = getchar();
}

static DWORD WINAPI end_loop(void *thread)
{
    await_line();
    going = FALSE;
    PostThreadMessageA((DWORD)thread, WM_NULL, 0, 0);
    return 0;
}

static void start_waiting(void)
{
    going = TRUE;
    CloseHandle(CreateThread(NULL, 0, end_loop, (void *)GetCurrentThreadId(), 0, NULL));
}

static void say_look(void)
{
    POINT corner = {0};

    ClientToScreen(window, &corner);
    printf("look %ld %ld\n", corner.x, corner.y);
}

void look(void)
{
    say_look();
    await_line();
}

void live(void)
{
    MSG message;

    pump();
    say_look();
    for (start_waiting(); going && GetMessageA(&message, NULL, 0, 0);) {
        TranslateMessage(&message);
        DispatchMessageA(&message);
    }
}

void begin_loop(void)
{
    printf("ready\n");
    start_waiting();
}

RECT *on_screen(HWND window, RECT *area)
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

IDirectDrawSurface *patterned_screen(int width, int height)
{
    go_fullscreen(width, height, 8);
    IDirectDrawSurface *primary = primary_with(0);
    OK(primary, SetPalette, ramp_palette());
    pump();
    paint_pattern(primary);
    return primary;
}
