/* These cases check that bad arguments, released objects and threads do not crash DirectDraw. One case also
   passes nonsense to every Direct3D method. Wine crashes on most of these. */
#include "../direct3d.h"

OWN_CASE(wild_pointers_are_errors)
{
    IDirectDrawSurface *surface = picture(8, "12"), *source = picture(8, "34");
    IDirectDrawPalette *palette = ramp_palette();
    DDSURFACEDESC desc = description(2, 2, 8);
    static const DDSURFACEDESC read_only = {sizeof read_only};
    void *pointers[] = {WILD, (void *)4};

    for (int i = 0; i < ARRAYSIZE(pointers); i++) {
        void *wild = pointers[i];
        GIVES(DDERR_INVALIDPARAMS, draw, CreateSurface, wild, &(IDirectDrawSurface *){0}, NULL);
        GIVES(DDERR_INVALIDPARAMS, draw, CreateSurface, &desc, wild, NULL);
        GIVES(DDERR_INVALIDPARAMS, draw, QueryInterface, wild, &(void *){0});
        GIVES(DDERR_INVALIDPARAMS, palette, SetEntries, 0, 0, 256, wild);
        GIVES(DDERR_INVALIDPARAMS, palette, GetEntries, 0, 0, 256, wild);
        GIVES(DDERR_INVALIDPARAMS, surface, Blt, wild, source, NULL, 0, NULL);
        GIVES(DDERR_INVALIDPARAMS, surface, Blt, NULL, NULL, NULL, DDBLT_COLORFILL, wild);
        GIVES(DDERR_INVALIDPARAMS, surface, BltFast, 0, 0, source, wild, 0);
        GIVES(DDERR_INVALIDPARAMS, surface, Lock, NULL, wild, 0, NULL);
        GIVES(DDERR_INVALIDOBJECT, surface, Blt, NULL, wild, NULL, 0, NULL);
        GIVES(DDERR_INVALIDOBJECT, surface, SetPalette, wild);
    }
    GIVES(DDERR_INVALIDPARAMS, surface, Lock, NULL, (DDSURFACEDESC *)&read_only, 0, NULL);
    GIVES(DDERR_INVALIDPARAMS, surface, GetSurfaceDesc, (DDSURFACEDESC *)&read_only);
    GIVES(DDERR_INVALIDPARAMS, surface, BltFast, 0, 0, NULL, NULL, 0);
    GIVES(DDERR_INVALIDPARAMS, surface, Blt, NULL, NULL, NULL, DDBLT_COLORFILL, &(DDBLTFX){0});
    GIVES(DDERR_INVALIDOBJECT, surface, BltFast, 0, 0, (void *)palette, NULL, 0);
    GIVES(DDERR_INVALIDOBJECT, surface, SetClipper, (void *)palette);
    PIXELS_ARE(surface, "12");
}

OWN_CASE(released_objects_are_errors)
{
    IDirectDrawSurface *released = picture(8, "1"), *surface = picture(8, "2");
    IDirectDrawClipper *clipper = create_clipper(1, AREA(0, 0, 0, 0));

    GIVES(0, released, Release);
    GIVES(0, released, Release);
    GIVES(DDERR_INVALIDOBJECT, released, IsLost);
    GIVES(DDERR_INVALIDOBJECT, released, BltFast, 0, 0, surface, NULL, 0);
    GIVES(DDERR_INVALIDOBJECT, surface, BltFast, 0, 0, released, NULL, 0);
    OK(surface, SetClipper, clipper);
    CALL(clipper, Release);
    GIVES(0, clipper, Release);
    fill(surface, NULL, 5);
    PIXELS_ARE(surface, "5");
    GIVES(0, draw, Release);
    GIVES(DDERR_INVALIDOBJECT, surface, Unlock, NULL);
    GIVES(0, surface, Release);
}

OWN_CASE(the_floating_point_mode_is_left_alone)
{
    WORD saved_mode, game_mode = 0x0040, after; /* This mode has 24-bit precision, and every exception unmasked. */

    go_fullscreen(640, 480, 8);
    IDirectDrawSurface *primary = primary_with(1);
    __asm__ volatile("fnstcw %0; fnclex; fldcw %1" : "=m"(saved_mode) : "m"(game_mode));
    for (int i = 0; i < 3; i++)
        OK(primary, Flip, NULL, DDFLIP_WAIT);
    __asm__ volatile("fnstcw %0; fldcw %1" : "=m"(after) : "m"(saved_mode));
    SAME(after, game_mode);
}

static DWORD WINAPI create_blit_and_release(void *shared)
{
    for (int i = 0; i < 50; i++) {
        IDirectDrawSurface *source = picture(8, "123");
        OK((IDirectDrawSurface *)shared, BltFast, 0, 0, source, NULL, 0);
        GIVES(0, source, Release);
    }
    return 0;
}

CASE(threads_share_the_objects)
{
    IDirectDrawSurface *shared = picture(8, "000");
    HANDLE threads[4];

    for (int i = 0; i < ARRAYSIZE(threads); i++)
        threads[i] = CreateThread(NULL, 0, create_blit_and_release, shared, 0, NULL);
    SAME(WaitForMultipleObjects(ARRAYSIZE(threads), threads, TRUE, 50000), WAIT_OBJECT_0);
    PIXELS_ARE(shared, "123");
}

static SIZE_T committed_bytes(void)
{
    MEMORY_BASIC_INFORMATION region;
    SIZE_T used = 0;

    for (BYTE *address = NULL; VirtualQuery(address, &region, sizeof region); address += region.RegionSize)
        used += region.State == MEM_COMMIT ? region.RegionSize : 0;
    return used;
}

CASE(released_surfaces_free_their_memory)
{
    SIZE_T before = committed_bytes();

    for (int i = 0; i < 100; i++) {
        IDirectDrawSurface *surface = offscreen(1024, 1024, 32);
        HDC dc;
        OK(surface, GetDC, &dc);
        OK(surface, ReleaseDC, dc);
        GIVES(0, surface, Release);
    }
    CHECK(committed_bytes() < before + (8 << 20));
}

/* Call a vtable slot with `word` for every argument. The alloca forces a frame pointer, which restores the
   stack however many arguments the method pops. */
static __attribute__((noinline, optnone)) void call_slot(void *object, int slot, DWORD word)
{
    (void)__builtin_alloca(slot + 64);
    (*(HRESULT(***)(void *, DWORD, DWORD, DWORD, DWORD, DWORD, DWORD, DWORD))object)[slot](
        object, word, word, word, word, word, word, word);
}

typedef struct { void *object; int slot_count; } TestedInterface;
#define TESTED_INTERFACE(interface, object) {AS(interface, object), sizeof(interface##Vtbl) / 4}

static void call_every_method_with_nonsense(TestedInterface *objects, int count)
{
    static const DWORD words[] = {0, 1, 0xffffffff};

    while (count--) {
        for (int slot = 3; slot < objects[count].slot_count; slot++)
            for (int word = 0; word < ARRAYSIZE(words); word++)
                call_slot(objects[count].object, slot, words[word]);
        CALL((IUnknown *)objects[count].object, Release);
    }
}

/* test_status.py also runs this case and the next. It compares the methods that they log as missing with
   docs/status.md. */
OWN_CASE(every_method_takes_nonsense)
{
    IDirectDrawSurface *overlay = in_format(2, 2, format_of(16), DDSCAPS_OVERLAY);
    TestedInterface objects[] = {
        TESTED_INTERFACE(IDirectDraw, draw), TESTED_INTERFACE(IDirectDraw2, draw), TESTED_INTERFACE(IDirectDraw4, draw), TESTED_INTERFACE(IDirectDraw7, draw),
        TESTED_INTERFACE(IDirectDrawSurface, overlay), TESTED_INTERFACE(IDirectDrawSurface2, overlay), TESTED_INTERFACE(IDirectDrawSurface3, overlay),
        TESTED_INTERFACE(IDirectDrawSurface4, overlay), TESTED_INTERFACE(IDirectDrawSurface7, overlay), TESTED_INTERFACE(IDirectDrawGammaControl, overlay),
        TESTED_INTERFACE(IDirectDrawColorControl, overlay), TESTED_INTERFACE(IDirectDrawPalette, ramp_palette()),
        TESTED_INTERFACE(IDirectDrawClipper, create_clipper(0, NULL))};

    call_every_method_with_nonsense(objects, ARRAYSIZE(objects));
    OK(overlay, IsLost);
}

OWN_CASE_3D(every_direct3d_method_takes_nonsense)
{
    IDirectDrawSurface *render_target = in_format(4, 4, format_of(16), DDSCAPS_TEXTURE | DDSCAPS_3DDEVICE);
    D3DVERTEXBUFFERDESC desc = {sizeof desc, 0, D3DFVF_TLVERTEX, 3};
    IDirect3D3 *direct3d3 = AS(IDirect3D3, draw);
    void *created[7];

    OK(direct3d3, CreateDevice, &IID_IDirect3DHALDevice, (void *)render_target, (void *)created, NULL);
    OK(direct3d3, CreateViewport, (void *)&created[1], NULL);
    OK((IDirect3DDevice3 *)created[0], AddViewport, created[1]);
    OK(direct3d3, CreateLight, (void *)&created[2], NULL);
    OK(direct3d3, CreateMaterial, (void *)&created[3], NULL);
    OK(direct3d3, CreateVertexBuffer, &desc, (void *)&created[4], 0, NULL);
    OK(direct3d, CreateVertexBuffer, &desc, (void *)&created[5], 0);
    IDirect3DDevice *device1 = AS(IDirect3DDevice, created[0]);
    OK(device1, CreateExecuteBuffer, &(D3DEXECUTEBUFFERDESC){sizeof(D3DEXECUTEBUFFERDESC), D3DDEB_BUFSIZE, 0, 64}, (void *)&created[6], NULL);
    TestedInterface objects[] = {
        TESTED_INTERFACE(IDirect3D, draw), TESTED_INTERFACE(IDirect3D2, draw), TESTED_INTERFACE(IDirect3D3, draw), TESTED_INTERFACE(IDirect3D7, draw7),
        TESTED_INTERFACE(IDirect3DDevice, created[0]), TESTED_INTERFACE(IDirect3DDevice2, created[0]), TESTED_INTERFACE(IDirect3DDevice3, created[0]), TESTED_INTERFACE(IDirect3DDevice7, device),
        TESTED_INTERFACE(IDirect3DViewport3, created[1]), TESTED_INTERFACE(IDirect3DLight, created[2]), TESTED_INTERFACE(IDirect3DMaterial, created[3]), TESTED_INTERFACE(IDirect3DMaterial3, created[3]),
        TESTED_INTERFACE(IDirect3DVertexBuffer, created[4]), TESTED_INTERFACE(IDirect3DVertexBuffer7, created[5]), TESTED_INTERFACE(IDirect3DExecuteBuffer, created[6]),
        TESTED_INTERFACE(IDirect3DTexture, render_target), TESTED_INTERFACE(IDirect3DTexture2, render_target)};

    call_every_method_with_nonsense(objects, ARRAYSIZE(objects));
    CALL(device1, Release);
    for (int i = 0; i < ARRAYSIZE(created); i++)
        GIVES(0, (IUnknown *)created[i], Release);
    CALL(direct3d3, Release);
    OK(device, BeginScene);
}

OWN_CASE(a_flip_chain_that_is_too_large_leaks_no_memory)
{
    DDSURFACEDESC desc = description(4096, 4096, 32);
    SIZE_T before = committed_bytes();

    desc.dwFlags |= DDSD_BACKBUFFERCOUNT;
    desc.dwBackBufferCount = 100;
    desc.ddsCaps.dwCaps |= DDSCAPS_FLIP | DDSCAPS_COMPLEX;
    GIVES(DDERR_OUTOFMEMORY, draw, CreateSurface, &desc, &(IDirectDrawSurface *){0}, NULL);
    CHECK(committed_bytes() < before + (32 << 20));
}

OWN_CASE(set_surface_desc_accepts_the_surfaces_own_memory)
{
    IDirectDrawSurface *surface = offscreen(1024, 1024, 32);
    DDSURFACEDESC desc = {sizeof desc};

    OK(surface, Lock, NULL, &desc, DDLOCK_WAIT, NULL);
    OK(surface, Unlock, NULL);
    IDirectDrawSurface3 *surface3 = AS(IDirectDrawSurface3, surface);
    desc.dwFlags = DDSD_LPSURFACE | DDSD_HEIGHT;
    desc.dwHeight = 512;
    OK(surface3, SetSurfaceDesc, &desc, 0);
    fill(surface, NULL, 7);
    SAME(pixel(surface, 1023, 511), 7);
}

static HRESULT call_export(const char *name)
{
    return GetProcAddress(GetModuleHandleA("ddraw"), name)();
}

static HRESULT WINAPI release_thread_lock(DDSURFACEDESC *mode, void *result)
{
    *(HRESULT *)result = call_export("ReleaseDDThreadLock");
    return DDENUMRET_CANCEL;
}

/* Microsoft does not document these two exports. A callback runs without the lock, which is taken again
   afterwards. */
OWN_CASE(a_callback_has_no_lock_to_release)
{
    HRESULT result;

    OK(draw, EnumDisplayModes, 0, NULL, &result, release_thread_lock);
    SAME(result, DDERR_NOTLOCKED);
    SAME(call_export("AcquireDDThreadLock"), DD_OK);
    OK(draw, EnumDisplayModes, 0, NULL, &result, release_thread_lock);
    SAME(result, DDERR_NOTLOCKED);
    SAME(call_export("ReleaseDDThreadLock"), DD_OK);
    SAME(call_export("ReleaseDDThreadLock"), DDERR_NOTLOCKED);
}
