/* These cases check IDirectDrawClipper: its clip list, its window, and its reference count. */
#include "../harness.h"

typedef struct { RGNDATAHEADER header; RECT rects[4]; } ClipList;

static ClipList get_clip_list(IDirectDrawClipper *clipper, RECT *area)
{
    ClipList list = {0};

    OK(clipper, GetClipList, area, (RGNDATA *)&list, &(DWORD){sizeof list});
    return list;
}

CASE(clip_lists_are_kept)
{
    IDirectDrawClipper *clipper = create_clipper(2, (RECT[]){{0, 0, 10, 10}, {20, 20, 30, 30}});
    DWORD size = 0;

    OK(clipper, GetClipList, NULL, NULL, &size);
    SAME(size, sizeof(RGNDATAHEADER) + 2 * sizeof(RECT));
    ClipList list = get_clip_list(clipper, AREA(5, 5, 25, 15));
    SAME(list.header.nCount, 1);
    CHECK(EqualRect(list.rects, AREA(5, 5, 10, 10)));
    OK(clipper, SetClipList, NULL, 0);
    GIVES(DDERR_NOCLIPLIST, clipper, GetClipList, NULL, NULL, &size);
}

CASE(a_window_supplies_the_clip_list)
{
    IDirectDrawClipper *clipper;
    HWND found;
    RECT client_rect;

    SAME(DirectDrawCreateClipper(0, &clipper, NULL), DD_OK);
    GIVES(DDERR_INVALIDPARAMS, clipper, SetHWnd, 1, window);
    OK(clipper, SetHWnd, 0, window);
    OK(clipper, GetHWnd, &found);
    SAME(found, window);
    GetClientRect(window, &client_rect);
    MapWindowPoints(window, NULL, (POINT *)&client_rect, 2);
    ClipList list = get_clip_list(clipper, NULL);
    SAME(list.header.nCount, 1);
    CHECK(EqualRect(list.rects, &client_rect));
    GIVES(DDERR_CLIPPERISUSINGHWND, clipper, SetClipList, (RGNDATA *)&list, 0);
    GIVES(0, clipper, Release);
}

CASE(a_surface_holds_a_reference_to_its_clipper)
{
    IDirectDrawSurface *surface = offscreen(2, 2, 8);
    IDirectDrawClipper *clipper = create_clipper(0, NULL), *found;

    GIVES(DDERR_NOCLIPPERATTACHED, surface, GetClipper, &found);
    OK(surface, SetClipper, clipper);
    OK(surface, GetClipper, &found);
    SAME(found, clipper);
    GIVES(2, found, Release);
    GIVES(0, surface, Release);
    GIVES(0, clipper, Release);
}

/* The errors are from Microsoft's reference for GetClipList and SetClipList. */
OWN_CASE(bad_clip_lists_are_refused)
{
    IDirectDrawClipper *clipper = create_clipper(1, AREA(0, 0, 4, 4));
    ClipList list = get_clip_list(clipper, NULL);

    GIVES(DDERR_REGIONTOOSMALL, clipper, GetClipList, NULL, (RGNDATA *)&list, &(DWORD){sizeof list.header});
    list.header.nCount = 0x7fffffff;
    GIVES(DDERR_INVALIDCLIPLIST, clipper, SetClipList, (RGNDATA *)&list, 0);
    SAME(get_clip_list(clipper, NULL).rects[0].right, 4);
}
