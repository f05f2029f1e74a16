/* This header declares one 3D scene, and the functions that draw it with each version of Direct3D. */
#pragma once
#include <d3d.h>
#include "sample.h"

#define CALL(object, method, ...) MUST((object)->lpVtbl->method(object, ##__VA_ARGS__))
#define QUERY(object, interface, found) CALL(object, QueryInterface, &IID_##interface, (void **)(found))
#define RELEASE(object) (object)->lpVtbl->Release(object)
#define COUNT(array) (sizeof(array) / sizeof *(array))

enum { SIDE = 24, VERTICES = (SIDE + 1) * (SIDE + 1), INDICES = 6 * SIDE * SIDE, SKY = 0x8ca0c8 };

typedef struct {
    D3DVERTEX vertices[VERTICES];
    D3DMATRIX world;
} Model;

extern Model models[2];
extern WORD indices[INDICES];
extern D3DMATRIX view, projection;
extern D3DMATERIAL material, sky;
extern D3DLIGHT2 lights[2];
extern D3DVIEWPORT2 viewport_data;
extern D3DRECT whole;
/* Each row is a state and its value. Direct3D 7 has no old render states or light states, and uses other
   states in their place. */
extern DWORD render_states[6][2], old_render_states[3][2], light_states[4][2];

/* Each version gets the DirectDraw interfaces of its own day. They can all be passed as version 4, because
   their vtables begin with the same methods. */
typedef struct {
    int directx;
    const IID *directdraw;
    void (*begin)(IDirectDraw4 *draw, IDirectDrawSurface4 *target, IDirectDrawSurface4 *texture);
    void (*draw)(void);
    void (*end)(void);
} Version;

extern const Version directx3, directx5, directx6, directx7;
