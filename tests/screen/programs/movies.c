/* These cases, for test_movies.py, play the file that the environment variable MOVIE names.
   The movie is 320x240 at (160, 120), and a key skips it. */
#define COBJMACROS
#include "helpers.h"
#include <vfw.h>
#include <initguid.h>
#include <dshow.h>
#include <amstream.h>

static IDirectDrawSurface *primary;
static WCHAR path[MAX_PATH];

static void set_up_screen(int bits)
{
    GetEnvironmentVariableW(L"MOVIE", path, MAX_PATH);
    CoInitialize(NULL);
    go_fullscreen(640, 480, bits);
    primary = primary_with(0);
    if (bits == 8)
        OK(primary, SetPalette, ramp_palette());
    pump();
    fill(primary, NULL, bits == 8 ? 10 : 0xff);
}

static void play_until_a_key(void (*draw_frame)(void))
{
    MSG message = {0};

    printf("playing\n");
    for (; message.message != WM_KEYDOWN; Sleep(20)) {
        if (draw_frame)
            draw_frame();
        while (message.message != WM_KEYDOWN && PeekMessageA(&message, NULL, 0, 0, PM_REMOVE))
            DispatchMessageA(&message);
    }
}

static void show_menu(void)
{
    pump();
    paint_pattern(primary);
    checkpoint_with_messages();
}

#define MCI(...) SAME(mciSendStringW((wsprintfW(command, __VA_ARGS__), command), NULL, 0, NULL), 0)

static void play_by_mci(int bits, BOOL in_child)
{
    WCHAR command[2 * MAX_PATH];

    set_up_screen(bits);
    if (in_child) {
        MCI(L"open \"%s\" type avivideo alias movie parent %u style child", path, window);
        MCI(L"put movie window at 160 120 320 240");
        MCI(L"put movie destination at 0 0 320 240");
    } else {
        MCI(L"open \"%s\" type avivideo alias movie", path);
        MCI(L"window movie handle %u", window);
        MCI(L"put movie destination at 160 120 320 240");
    }
    MCI(L"play movie");
    play_until_a_key(NULL);
    MCI(L"close movie");
    show_menu();
}

CASE(movie_by_mci) { play_by_mci(32, FALSE); }
CASE(movie_by_mci_in_a_child) { play_by_mci(32, TRUE); }
CASE(movie_by_mci_at_8_bits) { play_by_mci(8, FALSE); }

static PGETFRAME frame_reader;

static void draw_dib(void)
{
    HDRAWDIB draw_dib_context = DrawDibOpen();
    HDC dc = GetDC(window);

    CHECK(DrawDibDraw(draw_dib_context, dc, 160, 120, 320, 240, AVIStreamGetFrame(frame_reader, 0), NULL, 0, 0, -1, -1, 0));
    ReleaseDC(window, dc);
    DrawDibClose(draw_dib_context);
}

CASE(movie_by_drawdib)
{
    PAVISTREAM stream;

    set_up_screen(32);
    AVIFileInit();
    SAME(AVIStreamOpenFromFileW(&stream, path, streamtypeVIDEO, 0, OF_READ, NULL), 0);
    frame_reader = AVIStreamGetFrameOpen(stream, NULL);
    play_until_a_key(draw_dib);
    show_menu();
}

CASE(movie_by_directshow)
{
    IGraphBuilder *graph;

    set_up_screen(32);
    SAME(CoCreateInstance(&CLSID_FilterGraph, NULL, CLSCTX_INPROC_SERVER, &IID_IGraphBuilder, (void **)&graph), S_OK);
    OK(graph, RenderFile, path, NULL);
    IVideoWindow *video = AS(IVideoWindow, graph);
    IMediaControl *control = AS(IMediaControl, graph);
    OK(video, put_Owner, (OAHWND)window);
    OK(video, put_WindowStyle, WS_CHILD | WS_CLIPSIBLINGS);
    OK(video, put_MessageDrain, (OAHWND)window);
    OK(video, SetWindowPosition, 160, 120, 320, 240);
    CHECK(SUCCEEDED(CALL(control, Run)));
    play_until_a_key(NULL);
    OK(control, Stop);
    OK(video, put_Visible, OAFALSE);
    OK(video, put_Owner, 0);
    CALL(video, Release), CALL(control, Release), CALL(graph, Release);
    show_menu();
}

static IDirectDrawStreamSample *sample;

static void draw_sample(void)
{
    IDirectDrawSurface *surface;
    RECT area;

    OK(sample, Update, 0, NULL, NULL, 0);
    OK(sample, GetSurface, &surface, &area);
    OK(primary, Blt, AREA(160, 120, 480, 360), surface, &area, DDBLT_WAIT, NULL);
    CALL(surface, Release);
}

CASE(movie_by_a_directdraw_stream)
{
    IAMMultiMediaStream *streams;
    IMediaStream *video;

    set_up_screen(32);
    SAME(CoCreateInstance(&CLSID_AMMultiMediaStream, NULL, CLSCTX_INPROC_SERVER, &IID_IAMMultiMediaStream, (void **)&streams), S_OK);
    OK(streams, Initialize, STREAMTYPE_READ, 0, NULL);
    OK(streams, AddMediaStream, (IUnknown *)draw, &MSPID_PrimaryVideo, 0, &video);
    OK(streams, AddMediaStream, NULL, &MSPID_PrimaryAudio, AMMSF_ADDDEFAULTRENDERER, NULL);
    OK(streams, OpenFile, path, 0);
    OK(AS(IDirectDrawMediaStream, video), CreateSample, NULL, NULL, 0, &sample);
    OK(streams, SetState, STREAMSTATE_RUN);
    play_until_a_key(draw_sample);
    OK(streams, SetState, STREAMSTATE_STOP);
    show_menu();
}
