/* This header declares what the cases in this folder share. All of them link into screen_cases.exe.
   A test follows a case through its standard output, and lets it continue by sending a line of input. */
#pragma once
#include "../../abi/harness.h"

#define SAME_AREA(found, ...) CHECK(EqualRect(found, AREA(__VA_ARGS__)))
#define SAME_POINT(found, x_, y_) SAME(MAKELONG((found).x, (found).y), MAKELONG(x_, y_))

/* A checkpoint pauses the case so that the test can examine the screen. It prints "checkpoint X Y", where
   (X, Y) is the origin of the window's client area, and waits for a line of input.
   Only the second function dispatches messages while it waits. */
void checkpoint(void);
void checkpoint_with_messages(void);
/* Call this before a case's own loop. It prints "ready", and sets `is_running` until a line of input arrives. */
void begin_loop(void);
extern volatile BOOL is_running;

/* Convert the rectangle from client to screen coordinates in place, and return it. */
RECT *client_to_screen(HWND window, RECT *area);
/* Create a visible child of the case's window. */
HWND create_child(const char *class, DWORD style, int left, int top, int width, int height);
/* Fill the surface with the test pattern. `pattern` in ../helpers.py computes the same pixels. */
void paint_pattern(IDirectDrawSurface *surface);
/* Set an 8-bit mode with `ramp_palette`, show the test pattern, and return the primary surface. */
IDirectDrawSurface *show_pattern_screen(int width, int height);
/* Set a 640x480 mode of 32 bits, fill it with blue, and return the primary surface. */
IDirectDrawSurface *show_blue_screen(void);
/* Fill a rectangle without a brush, by ExtTextOut with ETO_OPAQUE. */
void fill_opaque(HDC dc, RECT *area, COLORREF colour);
/* Check that user32 and gdi32 report a single monitor of 640x480 pixels at this depth. */
void check_640x480_screen(int bits);
