/* Nothing that a game passes may take it down. Wine crashes on most of these. */
#include "direct3d.h"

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
    LOOKS(surface, "12");
}

OWN_CASE(released_objects_are_errors)
{
    IDirectDrawSurface *gone = picture(8, "1"), *orphan = picture(8, "2");
    IDirectDrawClipper *clipper = clipper_of(1, AREA(0, 0, 0, 0));

    GIVES(0, gone, Release);
    GIVES(0, gone, Release);
    GIVES(DDERR_INVALIDOBJECT, gone, IsLost);
    GIVES(DDERR_INVALIDOBJECT, gone, BltFast, 0, 0, orphan, NULL, 0);
    GIVES(DDERR_INVALIDOBJECT, orphan, BltFast, 0, 0, gone, NULL, 0);
    OK(orphan, SetClipper, clipper);
    CALL(clipper, Release);
    GIVES(0, clipper, Release);
    fill(orphan, NULL, 5);
    LOOKS(orphan, "5");
    GIVES(0, draw, Release);
    GIVES(DDERR_INVALIDOBJECT, orphan, Unlock, NULL);
    GIVES(0, orphan, Release);
}

OWN_CASE(the_floating_point_mode_is_left_alone)
{
    WORD usual, game = 0x0040, after; /* 24 bits, and every exception unmasked */

    go_fullscreen(640, 480, 8);
    IDirectDrawSurface *primary = primary_with(1);
    __asm__ volatile("fnstcw %0; fnclex; fldcw %1" : "=m"(usual) : "m"(game));
    for (int i = 0; i < 3; i++)
        OK(primary, Flip, NULL, DDFLIP_WAIT);
    __asm__ volatile("fnstcw %0; fldcw %1" : "=m"(after) : "m"(usual));
    SAME(after, game);
}

static DWORD WINAPI churn(void *shared)
{
    for (int i = 0; i < 50; i++) {
        IDirectDrawSurface *own = picture(8, "123");
        OK((IDirectDrawSurface *)shared, BltFast, 0, 0, own, NULL, 0);
        GIVES(0, own, Release);
    }
    return 0;
}

CASE(threads_share_the_objects)
{
    IDirectDrawSurface *shared = picture(8, "000");
    HANDLE threads[4];

    for (int i = 0; i < ARRAYSIZE(threads); i++)
        threads[i] = CreateThread(NULL, 0, churn, shared, 0, NULL);
    SAME(WaitForMultipleObjects(ARRAYSIZE(threads), threads, TRUE, 50000), WAIT_OBJECT_0);
    LOOKS(shared, "123");
}

static SIZE_T address_space_in_use(void)
{
    MEMORY_BASIC_INFORMATION region;
    SIZE_T used = 0;

    for (BYTE *at = NULL; VirtualQuery(at, &region, sizeof region); at += region.RegionSize)
        used += region.State == MEM_COMMIT ? region.RegionSize : 0;
    return used;
}

CASE(released_surfaces_give_their_memory_back)
{
    SIZE_T before = address_space_in_use();

    for (int i = 0; i < 100; i++) {
        IDirectDrawSurface *surface = offscreen(1024, 1024, 32);
        HDC dc;
        OK(surface, GetDC, &dc);
        OK(surface, ReleaseDC, dc);
        GIVES(0, surface, Release);
    }
    CHECK(address_space_in_use() < before + (8 << 20));
}

/* However many arguments the method takes off the stack, this function's frame puts it right. */
static __attribute__((noinline, optnone)) void call_with(void *object, int slot, DWORD word)
{
    (void)__builtin_alloca(slot + 64);
    (*(HRESULT(***)(void *, DWORD, DWORD, DWORD, DWORD, DWORD, DWORD, DWORD))object)[slot](
        object, word, word, word, word, word, word, word);
}

/* test_status.py compares the log's list of missing methods with docs/status.md. */
typedef struct { void *object; int slots; } Slots;
#define SLOTS(interface, object) {AS(interface, object), sizeof(interface##Vtbl) / 4}

static void give_nonsense(Slots *objects, int count)
{
    static const DWORD words[] = {0, 1, 0xffffffff};

    while (count--) {
        for (int slot = 3; slot < objects[count].slots; slot++)
            for (int word = 0; word < ARRAYSIZE(words); word++)
                call_with(objects[count].object, slot, words[word]);
        CALL((IUnknown *)objects[count].object, Release);
    }
}

OWN_CASE(every_method_takes_nonsense)
{
    IDirectDrawSurface *overlay = in_format(2, 2, format_of(16), DDSCAPS_OVERLAY);
    Slots objects[] = {
        SLOTS(IDirectDraw, draw), SLOTS(IDirectDraw2, draw), SLOTS(IDirectDraw4, draw), SLOTS(IDirectDraw7, draw),
        SLOTS(IDirectDrawSurface, overlay), SLOTS(IDirectDrawSurface2, overlay), SLOTS(IDirectDrawSurface3, overlay),
        SLOTS(IDirectDrawSurface4, overlay), SLOTS(IDirectDrawSurface7, overlay), SLOTS(IDirectDrawGammaControl, overlay),
        SLOTS(IDirectDrawColorControl, overlay), SLOTS(IDirectDrawPalette, ramp_palette()),
        SLOTS(IDirectDrawClipper, clipper_of(0, NULL))};

    give_nonsense(objects, ARRAYSIZE(objects));
    OK(overlay, IsLost);
}

OWN_CASE_3D(every_direct3d_method_takes_nonsense)
{
    IDirectDrawSurface *canvas = in_format(4, 4, format_of(16), DDSCAPS_TEXTURE | DDSCAPS_3DDEVICE);
    D3DVERTEXBUFFERDESC desc = {sizeof desc, 0, D3DFVF_TLVERTEX, 3};
    IDirect3D3 *old = AS(IDirect3D3, draw);
    void *made[7];

    OK(old, CreateDevice, &IID_IDirect3DHALDevice, (void *)canvas, (void *)made, NULL);
    OK(old, CreateViewport, (void *)&made[1], NULL);
    OK((IDirect3DDevice3 *)made[0], AddViewport, made[1]);
    OK(old, CreateLight, (void *)&made[2], NULL);
    OK(old, CreateMaterial, (void *)&made[3], NULL);
    OK(old, CreateVertexBuffer, &desc, (void *)&made[4], 0, NULL);
    OK(direct3d, CreateVertexBuffer, &desc, (void *)&made[5], 0);
    IDirect3DDevice *first = AS(IDirect3DDevice, made[0]);
    OK(first, CreateExecuteBuffer, &(D3DEXECUTEBUFFERDESC){sizeof(D3DEXECUTEBUFFERDESC), D3DDEB_BUFSIZE, 0, 64}, (void *)&made[6], NULL);
    Slots objects[] = {
        SLOTS(IDirect3D, draw), SLOTS(IDirect3D2, draw), SLOTS(IDirect3D3, draw), SLOTS(IDirect3D7, draw7),
        SLOTS(IDirect3DDevice, made[0]), SLOTS(IDirect3DDevice2, made[0]), SLOTS(IDirect3DDevice3, made[0]), SLOTS(IDirect3DDevice7, device),
        SLOTS(IDirect3DViewport3, made[1]), SLOTS(IDirect3DLight, made[2]), SLOTS(IDirect3DMaterial, made[3]), SLOTS(IDirect3DMaterial3, made[3]),
        SLOTS(IDirect3DVertexBuffer, made[4]), SLOTS(IDirect3DVertexBuffer7, made[5]), SLOTS(IDirect3DExecuteBuffer, made[6]),
        SLOTS(IDirect3DTexture, canvas), SLOTS(IDirect3DTexture2, canvas)};

    give_nonsense(objects, ARRAYSIZE(objects));
    CALL(first, Release);
    for (int i = 0; i < ARRAYSIZE(made); i++)
        GIVES(0, (IUnknown *)made[i], Release);
    CALL(old, Release);
    OK(device, BeginScene);
}

OWN_CASE(a_chain_too_large_leaves_no_memory_taken)
{
    DDSURFACEDESC desc = description(4096, 4096, 32);
    SIZE_T before = address_space_in_use();

    desc.dwFlags |= DDSD_BACKBUFFERCOUNT;
    desc.dwBackBufferCount = 100;
    desc.ddsCaps.dwCaps |= DDSCAPS_FLIP | DDSCAPS_COMPLEX;
    GIVES(DDERR_OUTOFMEMORY, draw, CreateSurface, &desc, &(IDirectDrawSurface *){0}, NULL);
    CHECK(address_space_in_use() < before + (32 << 20));
}

OWN_CASE(a_surface_is_given_its_own_memory_back)
{
    IDirectDrawSurface *surface = offscreen(1024, 1024, 32);
    DDSURFACEDESC desc = {sizeof desc};

    OK(surface, Lock, NULL, &desc, DDLOCK_WAIT, NULL);
    OK(surface, Unlock, NULL);
    IDirectDrawSurface3 *third = AS(IDirectDrawSurface3, surface);
    desc.dwFlags = DDSD_LPSURFACE | DDSD_HEIGHT;
    desc.dwHeight = 512;
    OK(third, SetSurfaceDesc, &desc, 0);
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

/* Microsoft does not document these two. A callback runs without the lock, which is taken again afterwards. */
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
