/* These cases, for test_virtual_display.py, check that user32 and gdi32 describe the screen
   and the windows in the game's pixels. */
#include "helpers.h"

CASE(querying_the_screen)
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
    HWND panel = create_child("case", 0, 300, 240, 120, 60);
    pump();
    check_640x480_screen(16);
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
    MOUSEMOVEPOINT history[2];
    mouse_event(MOUSEEVENTF_MOVE, 0, 0, 0, 0);
    SetCursorPos(300, 90);
    mouse_event(MOUSEEVENTF_MOVE, 0, 0, 0, 0);
    SAME(GetMouseMovePointsEx(sizeof *history, &(MOUSEMOVEPOINT){160, 240}, history, 1, GMMP_USE_DISPLAY_POINTS), 1);
    SAME_POINT(history[0], 160, 240);
    SAME(GetMouseMovePointsEx(sizeof *history, &(MOUSEMOVEPOINT){7, 7}, history, 2, GMMP_USE_DISPLAY_POINTS), -1);
}

CASE(querying_title_menu_and_scroll_bars)
{
    SCROLLBARINFO scroll_bar = {sizeof scroll_bar};
    COMBOBOXINFO box = {sizeof box};
    TITLEBARINFO title = {sizeof title};
    MENUBARINFO menu = {sizeof menu};
    HMENU items = CreateMenu();

    show_pattern_screen(640, 480);
    CHECK(GetComboBoxInfo(create_child("combobox", CBS_DROPDOWNLIST, 90, 90, 210, 200), &box));
    CHECK(box.rcButton.right > 200 && box.rcButton.right <= 210);
    AppendMenuA(items, MF_STRING, 1, "Game");
    HWND popup = CreateWindowA("case", "popup", WS_POPUP | WS_CAPTION | WS_VSCROLL | WS_VISIBLE, 30, 150, 300, 200, window, items, NULL, NULL);
    pump();
    RECT area, combined;
    GetWindowRect(popup, &area);
    InflateRect(&area, 2, 2);
    CHECK(GetTitleBarInfo(popup, &title) && GetMenuBarInfo(popup, OBJID_MENU, 0, &menu) && GetScrollBarInfo(popup, OBJID_VSCROLL, &scroll_bar));
    CHECK(UnionRect(&combined, &title.rcTitleBar, &menu.rcBar) && UnionRect(&combined, &combined, &area) && EqualRect(&combined, &area));
    CHECK(IntersectRect(&combined, &scroll_bar.rcScrollBar, &area) && EqualRect(&combined, &scroll_bar.rcScrollBar));
}
