/* What the samples share: a window, the command line, and pausing for a test to look. */
#pragma once
#include <windows.h>
#include <ddraw.h>

enum { WIDTH = 640, HEIGHT = 480 };

#define AREA(left, top, right, bottom) (&(RECT){left, top, right, bottom})

/* The value of `name=N` on the command line, 1 for a bare `name`, or else `otherwise`. */
int option(const char *name, int otherwise);

/* A popup for a fullscreen game, or a framed window with an inside of this size. */
HWND open_window(const char *title, BOOL fullscreen, int width, int height);

/* Where a window's inside is on the screen. */
RECT client_on_screen(HWND window);

/* Reads the window's messages. False after Escape, or after the number of frames in `frames=N`.
   With `rate=N`, it sleeps so that there are at most N frames a second. */
BOOL keep_running(int frame);

/* With `pause=N`, each Nth frame is announced on standard output, and waits for a line of input. */
void pause_if_asked(HWND window, int frame);

/* Ends the program if DirectDraw has refused. */
#define MUST(call) must((call), #call)
void must(HRESULT result, const char *call);

/* Locks an 8-bit surface and sets each pixel. */
void paint(IDirectDrawSurface *surface, BYTE (*pixel)(int x, int y));

IDirectDrawSurface *painted_surface(IDirectDraw *draw, int width, int height, BYTE (*pixel)(int x, int y));

/* Makes colour 0 transparent. */
void key_out_zero(IDirectDrawSurface *surface);
