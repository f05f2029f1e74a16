/* This header declares the Direct3D tests' fixture: a Direct3D 7 device with a render target of 4x4 pixels,
   and with lighting and culling turned off. */
#pragma once
#include "harness.h"
#include <d3d.h>

enum { BLACK = 0xff000000, RED = 0xffff0000, GREEN = 0xff00ff00, BLUE = 0xff0000ff, YELLOW = 0xffffff00, WHITE = 0xffffffff };

extern IDirectDraw7 *draw7;
extern IDirect3D7 *direct3d;
extern IDirect3DDevice7 *device;
extern IDirectDrawSurface7 *target, *depth;

/* CASE_3D defines a case that runs with the device open, between BeginScene and EndScene. */
#define CASE_3D(name) static void draw_##name(void); CASE(name) { open_device(); draw_##name(); close_device(); } static void draw_##name(void)
#define OWN_CASE_3D(name) CASE_3D(name)
void open_device(void), close_device(void);

#define ARGB RGB_FORMAT(32, 0xff0000, 0xff00, 0xff, 0xff000000)
#define STATE(name, value) OK(device, SetRenderState, D3DRENDERSTATE_##name, value)
#define STAGE_STATE(stage, name, value) OK(device, SetTextureStageState, stage, D3DTSS_##name, value)
/* BITS gives a float's bits as a DWORD, which is how a render state takes a float. */
#define BITS(number) ((union { float f; DWORD d; }){number}).d
/* CORNER initializes a D3DTLVERTEX at a depth of 0.5. */
#define CORNER(x, y, colour) {{x}, {y}, {.5f}, {1}, {colour}}
#define DRAW(kind, ...) OK(device, DrawPrimitive, D3DPT_##kind, D3DFVF_TLVERTEX, ((D3DTLVERTEX[]){__VA_ARGS__}), \
                           sizeof((D3DTLVERTEX[]){__VA_ARGS__}) / sizeof(D3DTLVERTEX), 0)

IDirectDrawSurface7 *create_surface7(int width, int height, DDPIXELFORMAT format, DWORD caps);
/* Create a texture from tightly packed texels, and set it on a texture stage. */
IDirectDrawSurface7 *use_texture(int stage, int width, int height, DDPIXELFORMAT format, const void *texels);
void put_texels(IDirectDrawSurface7 *surface, const void *texels);
void clear(void);
/* Draw a quad over the whole target. Its texture coordinates go from 0 to `repeats` across and down. */
void cover(float z, DWORD colour, float repeats);

/* Compare the target with text that has a letter for each pixel, and a space between rows. The letters are
   r, g, b, y and w for red, green, blue, yellow and white, h for 50% grey, and "." for black. */
#define TARGET_IS(letters) check_letters((IDirectDrawSurface *)target, letters, __FILE_NAME__, __LINE__)
#define TARGET_IS_ALL(letter) TARGET_IS(letter letter letter letter " " letter letter letter letter " " letter letter letter letter " " letter letter letter letter)
void check_letters(IDirectDrawSurface *surface, const char *letters, const char *file, int line);
/* Check one pixel of the target, with a tolerance of 3 in each channel. */
#define PIXEL_IS_NEAR(x, y, colour) check_pixel_near(x, y, colour, __FILE_NAME__, __LINE__)
void check_pixel_near(int x, int y, DWORD colour, const char *file, int line);
