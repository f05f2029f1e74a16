/* Programs for test_gdi.py: GDI and child windows on top of DirectDraw. */
#include "stage.h"

#define RAMP(index) RGB(index, 255 - (index), 3 * (index) & 255)

static void block(HDC dc, RECT *area, COLORREF colour)
{
    HBRUSH brush = CreateSolidBrush(colour);

    FillRect(dc, area, brush);
    DeleteObject(brush);
}

static IDirectDrawSurface *plain_screen(void)
{
    IDirectDrawSurface *primary = patterned_screen(640, 480);

    fill(primary, NULL, 10);
    return primary;
}

static void write_text(HDC dc)
{
    SelectObject(dc, CreateFontA(-40, 0, 0, 0, FW_BOLD, 0, 0, 0, 0, 0, 0, NONANTIALIASED_QUALITY, 0, "Tahoma"));
    SetBkMode(dc, TRANSPARENT);
    SetTextColor(dc, RAMP(200));
    TextOutA(dc, 100, 200, "Game over", 9);
}

CASE(text_on_each_dc)
{
    HDC kept = GetDC(window), dc;
    IDirectDrawSurface *primary = plain_screen();

    OK(primary, GetDC, &dc);
    write_text(dc);
    OK(primary, ReleaseDC, dc);
    live();
    for (int i = 0; i < 3; i++) {
        fill(primary, NULL, 10);
        live();
        write_text((HDC[]){GetDC(window), GetDC(NULL), kept}[i]);
        live();
    }
}

CASE(drawing_with_the_dcs_settings)
{
    IDirectDrawSurface *primary = plain_screen();
    HDC dc = GetDC(window), memory = CreateCompatibleDC(dc);

    SaveDC(dc);
    SetViewportOrgEx(dc, 100, 50, NULL);
    IntersectClipRect(dc, 0, 0, 30, 20);
    block(dc, AREA(-10, -10, 300, 300), RAMP(20));
    RestoreDC(dc, -1);
    SelectObject(dc, CreatePen(PS_SOLID, 1, RAMP(30)));
    MoveToEx(dc, 10, 300, NULL);
    LineTo(dc, 50, 300);
    LineTo(dc, 50, 320);
    SelectObject(memory, CreateCompatibleBitmap(dc, 40, 40));
    BitBlt(memory, 0, 0, 40, 40, dc, 90, 40, SRCCOPY);
    BitBlt(dc, 400, 400, 40, 40, memory, 0, 0, SRCCOPY);
    SAME(GetPixel(dc, 415, 415), RAMP(20));
    SAME(pixel(primary, 415, 415), 20);
    live();
}

CASE(text_after_each_blit)
{
    RECT inside;

    if (!getenv("FREE_DIRECT_DESKTOP_DEPTH"))
        go_fullscreen(640, 480, 32);
    IDirectDrawSurface *primary = primary_with(0);
    for (begin_loop(); going; pump()) {
        GetClientRect(window, &inside);
        fill(primary, on_screen(window, &inside), 0x000080);
        Sleep(3);
        HDC dc = GetDC(window);
        block(dc, AREA(20, 20, 120, 70), RGB(255, 255, 0));
        ReleaseDC(window, dc);
    }
}

static HPALETTE logical_palette(BYTE flags)
{
    struct { WORD version, count; PALETTEENTRY entries[256]; } colours = {0x300, 256};

    GetSystemPaletteEntries(GetDC(NULL), 0, 256, colours.entries);
    for (int i = 10; i < 246; i++)
        colours.entries[i] = (PALETTEENTRY){i, 7, 255 - i, flags};
    return CreatePalette((LOGPALETTE *)&colours);
}

CASE(realizing_over_a_directdraw_palette)
{
    HDC dc = GetDC(window);

    patterned_screen(640, 480);
    SelectPalette(dc, logical_palette(PC_NOCOLLAPSE), FALSE);
    RealizePalette(dc);
    Sleep(300);
    live();
}

CASE(a_gdi_palette_alone)
{
    HDC dc = GetDC(window);
    PALETTEENTRY entry;

    go_fullscreen(640, 480, 8);
    IDirectDrawSurface *primary = primary_with(0);
    HPALETTE palette = logical_palette(PC_RESERVED);
    pump();
    SelectPalette(dc, palette, FALSE);
    SAME(RealizePalette(dc), 236);
    fill(primary, NULL, 100);
    block(dc, AREA(0, 0, 640, 100), PALETTEINDEX(50));
    SAME(pixel(primary, 5, 5), 50);
    live();
    AnimatePalette(palette, 50, 1, &(PALETTEENTRY){1, 2, 3, PC_RESERVED});
    GetSystemPaletteEntries(dc, 50, 1, &entry);
    SAME(entry.peBlue, 3);
    live();
}

static LRESULT CALLBACK panel(HWND window, UINT message, WPARAM wparam, LPARAM lparam)
{
    PAINTSTRUCT paint;
    RECT inside;

    if (message == WM_LBUTTONDOWN)
        printf("click %d %d\n", LOWORD(lparam), HIWORD(lparam));
    if (message != WM_PAINT)
        return DefWindowProcA(window, message, wparam, lparam);
    GetClientRect(window, &inside);
    block(BeginPaint(window, &paint), &inside, RAMP(60));
    block(paint.hdc, AREA(30, 30, 60, 60), RAMP(70));
    EndPaint(window, &paint);
    return 0;
}

static HWND open_panel(DWORD style)
{
    RegisterClassA(&(WNDCLASSA){.lpfnWndProc = panel, .lpszClassName = "panel"});
    return CreateWindowA("panel", "panel", style | WS_VISIBLE, 120, 90, 150, 120, window, NULL, NULL, NULL);
}

static void show_and_move(DWORD style)
{
    IDirectDrawSurface *primary = plain_screen();
    HWND child = open_panel(style);
    RECT area;

    live();
    MoveWindow(child, 330, 240, 90, 75, TRUE);
    fill(primary, NULL, 10);
    InvalidateRect(child, NULL, FALSE);
    GetWindowRect(child, &area);
    CHECK(EqualRect(&area, AREA(330, 240, 420, 315)));
    live();
}

CASE(a_child_of_its_own_class)
{
    show_and_move(WS_CHILD);
}

CASE(a_popup_of_its_own_class)
{
    show_and_move(WS_POPUP);
}

CASE(an_edit_box_that_comes_and_goes)
{
    BOOL windowed = !!getenv("FREE_DIRECT_DESKTOP_DEPTH");
    HWND edit = CreateWindowA("EDIT", "", WS_CHILD | WS_VISIBLE, 30, 60, 150, 30, window, NULL, NULL, NULL);
    RECT inside;

    if (!windowed)
        go_fullscreen(640, 480, 32);
    IDirectDrawSurface *primary = primary_with(0);
    for (int round = 0; round < 2; round++) {
        for (begin_loop(); going; pump()) {
            GetClientRect(window, &inside);
            fill(primary, on_screen(window, &inside), 0x000080);
        }
        DestroyWindow(edit);
    }
}

static INT_PTR CALLBACK dialog(HWND box, UINT message, WPARAM wparam, LPARAM lparam)
{
    if (message == WM_INITDIALOG) {
        SetWindowPos(box, NULL, 150, 120, 300, 180, SWP_NOZORDER);
        CreateWindowA("BUTTON", "", WS_CHILD | WS_VISIBLE | BS_OWNERDRAW, 30, 60, 120, 45, box, (HMENU)7, NULL, NULL);
    } else if (message == WM_CTLCOLORDLG) {
        return (INT_PTR)GetStockObject(WHITE_BRUSH);
    } else if (message == WM_DRAWITEM) {
        DRAWITEMSTRUCT *item = (DRAWITEMSTRUCT *)lparam;
        block(item->hDC, &item->rcItem, RGB(0, 0, 255));
        block(item->hDC, AREA(0, 0, 60, 45), RGB(255, 0, 0));
    } else if (message == WM_COMMAND) {
        EndDialog(box, LOWORD(wparam));
    }
    return message == WM_DRAWITEM;
}

CASE(a_dialog_with_a_drawn_button)
{
    struct { DLGTEMPLATE head; WORD menu, class, title; } __attribute__((aligned(4))) template = {{WS_POPUP, .cx = 9, .cy = 9}};

    plain_screen();
    printf("ready\n");
    printf("chose %d\n", DialogBoxIndirectA(NULL, &template.head, window, dialog));
    live();
}
