/* What the programs in this folder share. */
#pragma once
#include "../abi/harness.h"

/* Each says "look X Y", with the window's corner, and waits for a line of input.
   Only `live` reads messages meanwhile. */
void look(void);
void live(void);
/* For a loop of the program's own: says "ready", and `going` is true until a line comes. */
void begin_loop(void);
extern volatile BOOL going;

RECT *on_screen(HWND window, RECT *area);
void paint_pattern(IDirectDrawSurface *surface);
/* Sets a mode of 8 bits, and shows the pattern in the ramp's colours. */
IDirectDrawSurface *patterned_screen(int width, int height);
