/* A Direct3D 7 device on a target of 4x4 pixels, without lighting or culling. */
#pragma once
#include "harness.h"
#include <d3d.h>

enum { BLACK = 0xff000000, RED = 0xffff0000, GREEN = 0xff00ff00, BLUE = 0xff0000ff, YELLOW = 0xffffff00, WHITE = 0xffffffff };

extern IDirectDraw7 *draw7;
extern IDirect3D7 *direct3d;
extern IDirect3DDevice7 *device;
extern IDirectDrawSurface7 *target, *depth;

/* Each is a case that has the device, inside a scene. */
#define CASE_3D(name) static void draw_##name(void); CASE(name) { open_device(); draw_##name(); close_device(); } static void draw_##name(void)
#define OWN_CASE_3D(name) CASE_3D(name)
void open_device(void), close_device(void);

#define ARGB RGB_FORMAT(32, 0xff0000, 0xff00, 0xff, 0xff000000)
#define STATE(name, value) OK(device, SetRenderState, D3DRENDERSTATE_##name, value)
#define STAGE(stage, name, value) OK(device, SetTextureStageState, stage, D3DTSS_##name, value)
#define BITS(number) ((union { float f; DWORD d; }){number}).d
#define CORNER(x, y, colour) {{x}, {y}, {.5f}, {1}, {colour}}
#define DRAW(kind, ...) OK(device, DrawPrimitive, D3DPT_##kind, D3DFVF_TLVERTEX, ((D3DTLVERTEX[]){__VA_ARGS__}), \
                           sizeof((D3DTLVERTEX[]){__VA_ARGS__}) / sizeof(D3DTLVERTEX), 0)

IDirectDrawSurface7 *surface7(int width, int height, DDPIXELFORMAT format, DWORD caps);
/* A texture whose rows are given, set on a stage. */
IDirectDrawSurface7 *use_texture(int stage, int width, int height, DDPIXELFORMAT format, const void *texels);
void put_texels(IDirectDrawSurface7 *surface, const void *texels);
void clear(void);
/* Covers the target. The texture coordinates go from 0 to `repeats` across and down. */
void cover(float z, DWORD colour, float repeats);

/* The target as text, with a space after each row: . r g b y w, and h for half grey. */
#define SHOWS(letters) shows((IDirectDrawSurface *)target, letters, __FILE_NAME__, __LINE__)
#define ALL(letter) SHOWS(letter letter letter letter " " letter letter letter letter " " letter letter letter letter " " letter letter letter letter)
void shows(IDirectDrawSurface *surface, const char *letters, const char *file, int line);
/* One pixel, to within 3 in each colour. */
#define NEAR_TO(x, y, colour) near_to(x, y, colour, __FILE_NAME__, __LINE__)
void near_to(int x, int y, DWORD colour, const char *file, int line);
