/* This header declares what the samples share: a window, the command line, and pauses for screenshots. */
#pragma once
#include <windows.h>
#include <ddraw.h>

enum { WIDTH = 640, HEIGHT = 480 };

#define AREA(left, top, right, bottom) (&(RECT){left, top, right, bottom})

/* Return N for `name=N` on the command line, 1 for a bare `name`, or else `default_value`. */
int option(const char *name, int default_value);

/* Open a popup window for a fullscreen game, or else a framed window with a client area of this size. */
HWND open_window(const char *title, BOOL fullscreen, int width, int height);

/* Return a window's client rectangle in screen coordinates. */
RECT client_on_screen(HWND window);

/* Dispatch the window's messages. Return FALSE after Escape, or after the number of frames in `frames=N`.
   With `rate=N`, sleep so that there are at most N frames a second. */
BOOL keep_running(int frame);

/* With `pause=N`, announce every Nth frame on standard output, and wait for a line of input. */
void pause_if_asked(HWND window, int frame);

/* End the program if a DirectX call has failed. */
#define MUST(call) must((call), #call)
void must(HRESULT result, const char *call);

/* Lock an 8-bit surface, and set each pixel to what `pixel` returns. */
void paint(IDirectDrawSurface *surface, BYTE (*pixel)(int x, int y));

IDirectDrawSurface *painted_surface(IDirectDraw *draw, int width, int height, BYTE (*pixel)(int x, int y));

/* Make colour 0 transparent, with a source colour key. */
void key_out_zero(IDirectDrawSurface *surface);
