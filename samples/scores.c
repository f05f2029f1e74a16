/* This sample uses GDI on top of DirectDraw at 8 bits: text on the window's DC, an edit box, a button,
   and a message box. Each name that is entered also goes to standard output.

   scores.exe [frames=N] */
#include <stdio.h>
#include "sample.h"

enum { SKY = 16, SKY_COLOURS = 128, PANEL = 200, WHITE = 255, NAME_BOX_ID = 100, MAX_NAMES = 5 };

static char names[MAX_NAMES][32] = {"ACE", "ZIP", "CPU"};
static int name_count = 3;
static WNDPROC original_procedure;

static BYTE sky_pixel(int x, int y)
{
    BOOL in_panel = x >= 140 && x < 500 && y >= 60 && y < 420;
    return in_panel ? PANEL : SKY + (y + abs(x % 160 - 80)) * SKY_COLOURS / (HEIGHT + 80);
}

static void write_names(HWND window)
{
    HFONT font = CreateFontA(-26, 0, 0, 0, FW_BOLD, 0, 0, 0, 0, 0, 0, 0, 0, "Tahoma");
    HDC dc = GetDC(window);
    HGDIOBJ old_font = SelectObject(dc, font);
    char line[64];

    SetBkMode(dc, TRANSPARENT);
    SetTextColor(dc, RGB(255, 255, 255));
    DrawTextA(dc, "HALL OF FAME", -1, AREA(140, 80, 500, 120), DT_CENTER);
    for (int i = 0; i < name_count; i++)
        TextOutA(dc, 170, 140 + 40 * i, line, sprintf(line, "%d.  %s", i + 1, names[i]));
    SelectObject(dc, old_font);
    ReleaseDC(window, dc);
    DeleteObject(font);
}

static LRESULT CALLBACK window_procedure(HWND window, UINT message, WPARAM wparam, LPARAM lparam)
{
    if (message == WM_COMMAND && wparam == IDOK) {
        char *name = names[name_count < MAX_NAMES ? name_count++ : MAX_NAMES - 1];
        GetDlgItemTextA(window, NAME_BOX_ID, name, sizeof *names);
        printf("name %s\n", name);
        fflush(stdout);
        MessageBoxA(window, "You are in the hall of fame.", "Well played", MB_ICONINFORMATION);
        SetFocus(GetDlgItem(window, NAME_BOX_ID));
    }
    return CallWindowProcA(original_procedure, window, message, wparam, lparam);
}

static HWND add_control(HWND window, const char *class_name, const char *text, DWORD style, int x, int width, int id)
{
    HWND control = CreateWindowA(class_name, text, WS_CHILD | WS_VISIBLE | style, x, 370, width, 24, window, (HMENU)id,
                                 NULL, NULL);
    SendMessageA(control, WM_SETFONT, (WPARAM)GetStockObject(DEFAULT_GUI_FONT), TRUE);
    return control;
}

int main(void)
{
    HWND window = open_window("freedirect scores", TRUE, WIDTH, HEIGHT);
    DDSURFACEDESC desc = {sizeof desc, DDSD_CAPS, .ddsCaps = {DDSCAPS_PRIMARYSURFACE}};
    PALETTEENTRY colours[256] = {[PANEL] = {24, 24, 64}, [WHITE] = {255, 255, 255}};
    IDirectDraw *draw;
    IDirectDrawSurface *primary;
    IDirectDrawPalette *palette;

    for (int i = 0; i < SKY_COLOURS; i++)
        colours[SKY + i] = (PALETTEENTRY){40 + 3 * i / 2, 40 + i / 2, 160 - i / 2};
    original_procedure = (WNDPROC)SetWindowLongA(window, GWL_WNDPROC, (LONG)window_procedure);
    MUST(DirectDrawCreate(NULL, &draw, NULL));
    MUST(IDirectDraw_SetCooperativeLevel(draw, window, DDSCL_EXCLUSIVE | DDSCL_FULLSCREEN));
    MUST(IDirectDraw_SetDisplayMode(draw, WIDTH, HEIGHT, 8));
    MUST(IDirectDraw_CreateSurface(draw, &desc, &primary, NULL));
    MUST(IDirectDraw_CreatePalette(draw, DDPCAPS_8BIT, colours, &palette, NULL));
    MUST(IDirectDrawSurface_SetPalette(primary, palette));
    IDirectDrawSurface *sky = painted_surface(draw, WIDTH, HEIGHT, sky_pixel);
    SetFocus(add_control(window, "EDIT", "", WS_BORDER, 170, 200, NAME_BOX_ID));
    add_control(window, "BUTTON", "Enter", 0, 390, 80, IDOK);

    /* This loop neither flips nor sleeps, so only its message loop can pace it. */
    for (int frame = 0; keep_running(frame); frame++) {
        MUST(IDirectDrawSurface_BltFast(primary, 0, 0, sky, NULL, DDBLTFAST_WAIT));
        write_names(window);
    }
    IDirectDraw_Release(draw);
    return 0;
}
