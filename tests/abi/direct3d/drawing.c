/* These cases check how Direct3D 7 transforms, lights, clips and rasterizes primitives. */
#include "../direct3d.h"

static D3DMATRIX identity = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

/* Draw an untransformed quad that fills the viewport at depth `z`, with normals that face the eye. */
static void cover_lit(float z)
{
    D3DVERTEX vertices[4];

    for (int i = 0; i < 4; i++)
        vertices[i] = (D3DVERTEX){{i % 2 * 2 - 1}, {1 - i / 2 * 2}, {z}, {0}, {0}, {-1}};
    OK(device, DrawPrimitive, D3DPT_TRIANGLESTRIP, D3DFVF_VERTEX, vertices, 4, 0);
}

CASE_3D(triangles_follow_the_top_left_rule)
{
    STATE(ALPHABLENDENABLE, TRUE);
    STATE(DESTBLEND, D3DBLEND_ONE);
    DRAW(TRIANGLELIST, CORNER(0, 0, RED), CORNER(3, 0, RED), CORNER(3, 3, RED), CORNER(0, 3, GREEN), CORNER(0, 0, GREEN), CORNER(3, 3, GREEN));
    TARGET_IS("rrr. grr. ggr. ....");
}

CASE_3D(flat_strips_and_fans_take_the_documented_colour)
{
    STATE(SHADEMODE, D3DSHADE_FLAT);
    STATE(CULLMODE, D3DCULL_CCW);
    DRAW(TRIANGLESTRIP, CORNER(0, 0, RED), CORNER(4, 0, GREEN), CORNER(0, 4, BLUE), CORNER(4, 4, WHITE));
    TARGET_IS("rrrr rrrg rrgg rggg");
    DRAW(TRIANGLEFAN, CORNER(0, 0, RED), CORNER(4, 0, GREEN), CORNER(4, 4, BLUE), CORNER(0, 4, WHITE));
    TARGET_IS("gggg bggg bbgg bbbg");
    STATE(CULLMODE, D3DCULL_CW);
    cover(0, WHITE, 1);
    TARGET_IS("gggg bggg bbgg bbbg");
}

/* This follows Microsoft's rasterization rules. Wine leaves points and lines to OpenGL, whose rules differ. */
OWN_CASE_3D(points_lines_and_wire_frames)
{
    DRAW(POINTLIST, CORNER(3, 3, WHITE), CORNER(9, 3, WHITE));
    DRAW(LINELIST, CORNER(0, 0, RED), CORNER(3, 0, RED));
    STATE(LASTPIXEL, FALSE);
    DRAW(LINESTRIP, CORNER(0, 3, GREEN), CORNER(0, 1, GREEN), CORNER(3, 1, GREEN));
    TARGET_IS("rrrr ggg. g... g..w");
    clear();
    STATE(FILLMODE, D3DFILL_WIREFRAME);
    DRAW(TRIANGLELIST, CORNER(0, 0, BLUE), CORNER(3, 0, BLUE), CORNER(0, 3, BLUE));
    TARGET_IS("bbbb b.b. bb.. b...");
}

CASE_3D(indexed_strided_and_vertex_buffer_draws)
{
    D3DTLVERTEX vertices[] = {CORNER(9, 9, 0), CORNER(0, 0, RED), CORNER(4, 0, RED), CORNER(0, 1, RED), CORNER(4, 1, RED)};
    D3DVECTOR positions[] = {{{-1}, {0}}, {{1}, {0}}, {{-1}, {-.5f}}, {{1}, {-.5f}}};
    DWORD colour = BLUE;
    D3DDRAWPRIMITIVESTRIDEDDATA streams = {{positions, sizeof *positions}, .diffuse = {&colour, 0}};
    WORD indices[] = {0, 1, 2, 2, 1, 3};
    IDirect3DVertexBuffer7 *buffer;
    D3DTLVERTEX *locked;

    OK(device, DrawIndexedPrimitive, D3DPT_TRIANGLELIST, D3DFVF_TLVERTEX, vertices + 1, 4, indices, 6, 0);
    OK(direct3d, CreateVertexBuffer, &(D3DVERTEXBUFFERDESC){sizeof(D3DVERTEXBUFFERDESC), 0, D3DFVF_TLVERTEX, 5}, &buffer, 0);
    for (int row = 1; row <= 3; row += 2) {
        OK(buffer, Lock, 0, (void **)&locked, NULL);
        for (int i = 0; i < 5; i++)
            locked[i] = vertices[i], locked[i].sy += row, locked[i].color = row == 1 ? GREEN : WHITE;
        OK(buffer, Unlock);
        if (row == 1)
            OK(device, DrawPrimitiveVB, D3DPT_TRIANGLESTRIP, buffer, 1, 4, 0);
        else
            OK(device, DrawIndexedPrimitiveVB, D3DPT_TRIANGLELIST, buffer, 1, 4, indices, 6, 0);
    }
    OK(device, DrawPrimitiveStrided, D3DPT_TRIANGLESTRIP, D3DFVF_XYZ | D3DFVF_DIFFUSE, &streams, 4, 0);
    TARGET_IS("rrrr gggg bbbb wwww");
    colour = YELLOW;
    OK(device, DrawIndexedPrimitiveStrided, D3DPT_TRIANGLELIST, D3DFVF_XYZ | D3DFVF_DIFFUSE, &streams, 4, indices, 6, 0);
    TARGET_IS("rrrr gggg yyyy wwww");
    GIVES(0, buffer, Release);
}

CASE_3D(the_viewport_depth_range_and_planes_clip)
{
    D3DLVERTEX slope[] = {{{-1}, {1}, {-.4f}, 0, {RED}}, {{1}, {1}, {1.6f}, 0, {RED}}, {{-1}, {-1}, {-.4f}, 0, {RED}}, {{1}, {-1}, {1.6f}, 0, {RED}}};

    OK(device, DrawPrimitive, D3DPT_TRIANGLESTRIP, D3DFVF_LVERTEX, slope, 4, 0);
    TARGET_IS(".rr. .rr. .rr. .rr.");
    clear();
    OK(device, SetClipPlane, 1, (float[]){0, 1, 0, -.2f});
    STATE(CLIPPLANEENABLE, D3DCLIPPLANE1);
    cover_lit(.5f);
    TARGET_IS("wwww wwww .... ....");
    OK(device, SetViewport, &(D3DVIEWPORT7){1, 1, 2, 2, 0, 1});
    cover(0, GREEN, 1);
    TARGET_IS("wwww wggw .gg. ....");
}

CASE_3D(lights_follow_the_documented_formulas)
{
    D3DLIGHT7 light = {D3DLIGHT_DIRECTIONAL, {{1}, {1}, {1}}, {{1}, {1}, {1}}, .dvDirection = {{.6f}, {0}, {.8f}}};

    STATE(LIGHTING, TRUE);
    STATE(AMBIENT, 0x008000);
    OK(device, SetMaterial, &(D3DMATERIAL7){.diffuse = {{1}}, .ambient = {{0}, {.5f}}, .specular = {{0}, {1}}, .emissive = {{0}, {0}, {.25f}}, .power = 10});
    OK(device, SetLight, 70, &light);
    OK(device, LightEnable, 70, TRUE);
    cover_lit(0);
    PIXEL_IS_NEAR(2, 2, 0xcc4040);
    /* The cosine between the halfway vector and the normal is 0.9487, and its tenth power is 0.59. */
    STATE(SPECULARENABLE, TRUE);
    STATE(LOCALVIEWER, FALSE);
    cover_lit(0);
    PIXEL_IS_NEAR(2, 2, 0xccd740);
    /* The point light is 1.5 away from each vertex, and its cosine with the normal is 1/3. */
    STATE(SPECULARENABLE, FALSE);
    light.dltType = D3DLIGHT_POINT, light.dvPosition.z = -.5f, light.dvRange = 2, light.dvAttenuation1 = 1;
    OK(device, SetLight, 70, &light);
    cover_lit(0);
    PIXEL_IS_NEAR(2, 2, 0x394040);
    light.dltType = D3DLIGHT_SPOT, light.dvDirection = (D3DVECTOR){{0}, {0}, {1}}, light.dvPhi = 3.14159f, light.dvFalloff = 1;
    OK(device, SetLight, 70, &light);
    cover_lit(0);
    PIXEL_IS_NEAR(2, 2, 0x134040);
}

CASE_3D(fog_from_specular_alpha_vertex_fog_and_table_fog)
{
    STATE(FOGENABLE, TRUE);
    STATE(FOGCOLOR, BLUE);
    DRAW(TRIANGLELIST, {{0}, {0}, {.5f}, {1}, {RED}, {0x40000000}}, {{9}, {0}, {.5f}, {1}, {RED}, {0x40000000}}, {{0}, {9}, {.5f}, {1}, {RED}, {0x40000000}});
    PIXEL_IS_NEAR(1, 1, 0x4000bf);
    STATE(FOGVERTEXMODE, D3DFOG_LINEAR);
    STATE(FOGEND, BITS(2));
    cover_lit(.5f);
    PIXEL_IS_NEAR(1, 1, 0xbfbfff);
    STATE(FOGTABLEMODE, D3DFOG_EXP);
    STATE(FOGDENSITY, BITS(2));
    cover(.5f, RED, 1);
    PIXEL_IS_NEAR(1, 1, 0x5e00a1);
}

CASE_3D(depth_stencil_and_alpha_tests)
{
    DRAW(TRIANGLELIST, CORNER(0, 0, RED), CORNER(4, 0, RED), CORNER(0, 4, RED));
    STATE(STENCILENABLE, TRUE);
    STATE(STENCILZFAIL, D3DSTENCILOP_INCR);
    cover(.6f, GREEN, 1);
    TARGET_IS("rrrr rrrg rrgg rggg");
    STATE(STENCILFUNC, D3DCMP_EQUAL);
    STATE(STENCILREF, 1);
    cover(.4f, BLUE, 1);
    TARGET_IS("bbbb bbbg bbgg bggg");
    STATE(STENCILENABLE, FALSE);
    STATE(ALPHATESTENABLE, TRUE);
    STATE(ALPHAFUNC, D3DCMP_GREATER);
    STATE(ALPHAREF, 0x80);
    cover(0, 0x80ffffff, 1);
    TARGET_IS("bbbb bbbg bbgg bggg");
    cover(0, 0x81ffffff, 1);
    TARGET_IS_ALL("w");
}

/* Wine does not blend the vertices of Direct3D 7. */
OWN_CASE_3D(world_matrices_are_blended)
{
    struct { float x, y, z, weight; } vertices[] = {{-1, 1, 0, .5f}, {1, 1, 0, .5f}, {-1, -1, 0, .5f}, {1, -1, 0, .5f}};
    D3DMATRIX translation = identity;

    translation._41 = 2;
    OK(device, SetTransform, D3DTRANSFORMSTATE_WORLD1, &translation);
    STATE(VERTEXBLEND, D3DVBLEND_1WEIGHT);
    OK(device, DrawPrimitive, D3DPT_TRIANGLESTRIP, D3DFVF_XYZB1, vertices, 4, 0);
    TARGET_IS("..ww ..ww ..ww ..ww");
}

/* Wine does not clip the output of ProcessVertices. */
OWN_CASE_3D(processed_vertices_behind_the_eye_are_clipped)
{
    D3DVECTOR floor[] = {{{-9}, {-1}, {4}}, {{9}, {-1}, {4}}, {{0}, {-1}, {-4}}};
    D3DMATRIX projection = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, -.1f, 0};
    IDirect3DVertexBuffer7 *buffer;

    OK(device, SetTransform, D3DTRANSFORMSTATE_PROJECTION, &projection);
    OK(direct3d, CreateVertexBuffer, &(D3DVERTEXBUFFERDESC){sizeof(D3DVERTEXBUFFERDESC), 0, D3DFVF_XYZRHW, 3}, &buffer, 0);
    OK(buffer, ProcessVerticesStrided, D3DVOP_TRANSFORM | D3DVOP_CLIP, 0, 3, &(D3DDRAWPRIMITIVESTRIDEDDATA){{floor, sizeof *floor}}, D3DFVF_XYZ, device, 0);
    OK(device, DrawPrimitiveVB, D3DPT_TRIANGLELIST, buffer, 0, 3, 0);
    TARGET_IS(".... .... .... wwww");
    /* A vertex in the plane of the eye (w = 0) has no screen position at all. */
    clear();
    floor[2].z = 0;
    OK(device, SetClipPlane, 0, (float[]){1, 0, 0, .1f});
    STATE(CLIPPLANEENABLE, D3DCLIPPLANE0);
    OK(buffer, ProcessVerticesStrided, D3DVOP_TRANSFORM | D3DVOP_CLIP, 0, 3, &(D3DDRAWPRIMITIVESTRIDEDDATA){{floor, sizeof *floor}}, D3DFVF_XYZ, device, 0);
    OK(device, DrawPrimitiveVB, D3DPT_TRIANGLELIST, buffer, 0, 3, 0);
    TARGET_IS(".... .... .... ..ww");
    GIVES(0, buffer, Release);
}

/* Wine crashes on the bad pointer. */
OWN_CASE_3D(a_bad_pointer_does_not_end_a_state_block)
{
    DWORD block;

    OK(device, BeginStateBlock);
    GIVES(DDERR_INVALIDPARAMS, device, EndStateBlock, WILD);
    OK(device, EndStateBlock, &block);
    OK(device, DeleteStateBlock, block);
}

CASE_3D(state_blocks_hold_recorded_pixel_or_vertex_state)
{
    DWORD recorded, pixel_state, vertex_state, value;
    BOOL enabled;

    OK(device, BeginStateBlock);
    STATE(TEXTUREFACTOR, GREEN);
    STAGE_STATE(0, COLORARG1, D3DTA_TFACTOR);
    OK(device, EndStateBlock, &recorded);
    OK(device, LightEnable, 3, TRUE);
    OK(device, CreateStateBlock, D3DSBT_PIXELSTATE, &pixel_state);
    OK(device, CreateStateBlock, D3DSBT_VERTEXSTATE, &vertex_state);
    cover(0, YELLOW, 1);
    TARGET_IS_ALL("y");
    OK(device, ApplyStateBlock, recorded);
    cover(0, YELLOW, 1);
    TARGET_IS_ALL("g");
    STATE(TEXTUREFACTOR, RED);
    OK(device, CaptureStateBlock, recorded);
    STATE(AMBIENT, 7);
    OK(device, LightEnable, 3, FALSE);
    OK(device, ApplyStateBlock, pixel_state);
    cover(0, YELLOW, 1);
    TARGET_IS_ALL("y");
    OK(device, GetRenderState, D3DRENDERSTATE_AMBIENT, &value);
    SAME(value, 7);
    OK(device, ApplyStateBlock, vertex_state);
    OK(device, GetLightEnable, 3, &enabled);
    CHECK(enabled);
    OK(device, ApplyStateBlock, recorded);
    cover(0, YELLOW, 1);
    TARGET_IS_ALL("r");
    OK(device, DeleteStateBlock, recorded);
    GIVES(D3DERR_INVALIDSTATEBLOCK, device, ApplyStateBlock, recorded);
}
