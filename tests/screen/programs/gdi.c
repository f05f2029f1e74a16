/* These cases, for test_gdi.py, draw with GDI and show windows on top of DirectDraw. */
#include "helpers.h"
#include <commctrl.h>
#include <olectl.h>

/* This is the colour of an entry of `ramp_palette`. */
#define RAMP_COLOUR(index) RGB(index, 255 - (index), 3 * (index) & 255)

static void fill_with_brush(HDC dc, RECT *area, COLORREF colour)
{
    HBRUSH brush = CreateSolidBrush(colour);

    FillRect(dc, area, brush);
    DeleteObject(brush);
}

static IDirectDrawSurface *show_solid_screen(void)
{
    IDirectDrawSurface *primary = show_pattern_screen(640, 480);

    fill(primary, NULL, 10);
    return primary;
}

static void write_text(HDC dc)
{
    SelectObject(dc, CreateFontA(-40, 0, 0, 0, FW_BOLD, 0, 0, 0, 0, 0, 0, NONANTIALIASED_QUALITY, 0, "Tahoma"));
    SetBkMode(dc, TRANSPARENT);
    SetTextColor(dc, RAMP_COLOUR(200));
    TextOutA(dc, 100, 200, "Game over", 9);
}

CASE(text_on_each_dc)
{
    HDC early_dc = GetDC(window), dc;
    IDirectDrawSurface *primary = show_solid_screen();

    OK(primary, GetDC, &dc);
    write_text(dc);
    OK(primary, ReleaseDC, dc);
    checkpoint_with_messages();
    for (int i = 0; i < 3; i++) {
        fill(primary, NULL, 10);
        checkpoint_with_messages();
        write_text((HDC[]){GetDC(window), GetDC(NULL), early_dc}[i]);
        checkpoint_with_messages();
    }
}

CASE(drawing_with_the_dcs_settings)
{
    IDirectDrawSurface *primary = show_solid_screen();
    HDC dc = GetDC(window), memory = CreateCompatibleDC(dc);

    SaveDC(dc);
    SetViewportOrgEx(dc, 100, 50, NULL);
    IntersectClipRect(dc, 0, 0, 30, 20);
    fill_with_brush(dc, AREA(-10, -10, 300, 300), RAMP_COLOUR(20));
    RestoreDC(dc, -1);
    SelectObject(dc, CreatePen(PS_SOLID, 1, RAMP_COLOUR(30)));
    MoveToEx(dc, 10, 300, NULL);
    LineTo(dc, 50, 300);
    LineTo(dc, 50, 320);
    SelectObject(memory, CreateCompatibleBitmap(dc, 40, 40));
    BitBlt(memory, 0, 0, 40, 40, dc, 90, 40, SRCCOPY);
    BitBlt(dc, 400, 400, 40, 40, memory, 0, 0, SRCCOPY);
    SAME(GetPixel(dc, 415, 415), RAMP_COLOUR(20));
    SAME(pixel(primary, 415, 415), 20);
    checkpoint_with_messages();
}

CASE(text_after_each_blit)
{
    RECT client;

    if (!getenv("FREE_DIRECT_DESKTOP_DEPTH"))
        go_fullscreen(640, 480, 32);
    IDirectDrawSurface *primary = primary_with(0);
    for (begin_loop(); is_running; pump()) {
        GetClientRect(window, &client);
        fill(primary, client_to_screen(window, &client), 0x000080);
        Sleep(3);
        HDC dc = GetDC(window);
        fill_with_brush(dc, AREA(20, 20, 120, 70), RGB(255, 255, 0));
        ReleaseDC(window, dc);
    }
}

static HPALETTE create_logical_palette(BYTE flags)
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

    show_pattern_screen(640, 480);
    SelectPalette(dc, create_logical_palette(PC_NOCOLLAPSE), FALSE);
    RealizePalette(dc);
    Sleep(300);
    checkpoint_with_messages();
}

CASE(realizing_without_a_directdraw_palette)
{
    HDC dc = GetDC(window);
    PALETTEENTRY entry;

    go_fullscreen(640, 480, 8);
    IDirectDrawSurface *primary = primary_with(0);
    HPALETTE palette = create_logical_palette(PC_RESERVED);
    pump();
    SelectPalette(dc, palette, FALSE);
    SAME(RealizePalette(dc), 236);
    fill(primary, NULL, 100);
    fill_with_brush(dc, AREA(0, 0, 640, 100), PALETTEINDEX(50));
    SAME(pixel(primary, 5, 5), 50);
    checkpoint_with_messages();
    AnimatePalette(palette, 50, 1, &(PALETTEENTRY){1, 2, 3, PC_RESERVED});
    GetSystemPaletteEntries(dc, 50, 1, &entry);
    SAME(entry.peBlue, 3);
    checkpoint_with_messages();
}

static LRESULT CALLBACK panel_proc(HWND window, UINT message, WPARAM wparam, LPARAM lparam)
{
    PAINTSTRUCT paint;
    RECT client;

    if (message == WM_LBUTTONDOWN)
        printf("click %d %d\n", LOWORD(lparam), HIWORD(lparam));
    if (message != WM_PAINT)
        return DefWindowProcA(window, message, wparam, lparam);
    GetClientRect(window, &client);
    fill_with_brush(BeginPaint(window, &paint), &client, RAMP_COLOUR(60));
    fill_with_brush(paint.hdc, AREA(30, 30, 60, 60), RAMP_COLOUR(70));
    EndPaint(window, &paint);
    return 0;
}

static HWND create_panel(DWORD style)
{
    RegisterClassA(&(WNDCLASSA){.lpfnWndProc = panel_proc, .lpszClassName = "panel"});
    return CreateWindowA("panel", "panel", style | WS_VISIBLE, 120, 90, 150, 120, window, NULL, NULL, NULL);
}

static void show_and_move(DWORD style)
{
    IDirectDrawSurface *primary = show_solid_screen();
    HWND child = create_panel(style);
    RECT area;

    checkpoint_with_messages();
    MoveWindow(child, 330, 240, 90, 75, TRUE);
    fill(primary, NULL, 10);
    InvalidateRect(child, NULL, FALSE);
    GetWindowRect(child, &area);
    CHECK(EqualRect(&area, AREA(330, 240, 420, 315)));
    checkpoint_with_messages();
}

CASE(a_child_of_its_own_class)
{
    show_and_move(WS_CHILD);
}

CASE(a_popup_of_its_own_class)
{
    show_and_move(WS_POPUP);
}

CASE(an_edit_box_shown_then_destroyed)
{
    BOOL windowed = !!getenv("FREE_DIRECT_DESKTOP_DEPTH");
    HWND edit = CreateWindowA("EDIT", "", WS_CHILD | WS_VISIBLE, 30, 60, 150, 30, window, NULL, NULL, NULL);
    RECT client;

    if (!windowed)
        go_fullscreen(640, 480, 32);
    IDirectDrawSurface *primary = primary_with(0);
    for (int round = 0; round < 2; round++) {
        for (begin_loop(); is_running; pump()) {
            GetClientRect(window, &client);
            fill(primary, client_to_screen(window, &client), 0x000080);
        }
        DestroyWindow(edit);
    }
}

static INT_PTR CALLBACK dialog_proc(HWND box, UINT message, WPARAM wparam, LPARAM lparam)
{
    if (message == WM_INITDIALOG) {
        SetWindowPos(box, NULL, 150, 120, 300, 180, SWP_NOZORDER);
        CreateWindowA("BUTTON", "", WS_CHILD | WS_VISIBLE | BS_OWNERDRAW, 30, 60, 120, 45, box, (HMENU)7, NULL, NULL);
    } else if (message == WM_CTLCOLORDLG) {
        return (INT_PTR)GetStockObject(WHITE_BRUSH);
    } else if (message == WM_DRAWITEM) {
        DRAWITEMSTRUCT *item = (DRAWITEMSTRUCT *)lparam;
        fill_with_brush(item->hDC, &item->rcItem, RGB(0, 0, 255));
        fill_with_brush(item->hDC, AREA(0, 0, 60, 45), RGB(255, 0, 0));
    } else if (message == WM_COMMAND) {
        EndDialog(box, LOWORD(wparam));
    }
    return message == WM_DRAWITEM;
}

CASE(a_dialog_with_an_owner_drawn_button)
{
    struct { DLGTEMPLATE head; WORD menu, class, title; } __attribute__((aligned(4))) template = {{WS_POPUP, .cx = 9, .cy = 9}};

    show_solid_screen();
    printf("ready\n");
    printf("chose %d\n", DialogBoxIndirectA(NULL, &template.head, window, dialog_proc));
    checkpoint_with_messages();
}

/* Each of the six methods draws a red square, 60 pixels to the right of the previous square. */
CASE(drawing_through_other_dlls)
{
    TRIVERTEX corners[] = {{130, 10, 0xff00}, {170, 50, 0xff00}};

    show_blue_screen();
    HDC dc = GetDC(window), memory = CreateCompatibleDC(dc);
    HBITMAP red = CreateCompatibleBitmap(dc, 40, 40);
    HGDIOBJ first = SelectObject(memory, red);
    fill_opaque(memory, AREA(0, 0, 40, 40), RGB(255, 0, 0));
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
    fill_opaque(CreateDCA("DISPLAY", NULL, NULL, NULL), AREA(310, 10, 350, 50), RGB(255, 0, 0));
    checkpoint_with_messages();
}

/* oleaut32 draws from a system DLL, as a movie player does. Unlike a movie's frame, its picture must go
   into the primary surface, and so stay visible when the game draws again. */
CASE(rendering_a_picture_at_8_bits)
{
    IDirectDrawSurface *primary = show_pattern_screen(640, 480);
    PICTDESC black = {sizeof black, PICTYPE_BITMAP, .bmp = {CreateBitmap(1, 1, 1, 32, &(DWORD){0})}};
    IPicture *picture;
    LONG side;

    pump();
    SAME(OleCreatePictureIndirect(&black, &IID_IPicture, TRUE, (void **)&picture), S_OK);
    OK(picture, get_Width, &side);
    OK(picture, Render, GetDC(window), 0, 0, 640, 480, 0, side, side, -side, NULL);
    fill(primary, AREA(0, 0, 10, 10), 10);
    checkpoint_with_messages();
}
