/* What happens more readily on Windows than under Wine. */
#include "../abi/harness.h"
#include <dsound.h>

OWN_CASE(a_late_dll_gets_our_classes_through_an_api_set)
{
    HMODULE library = LoadLibraryA("library.dll");
    HRESULT (*create)(REFCLSID, REFIID, IDirectDraw **) = (void *)GetProcAddress(library, "create");
    IDirectDraw *made;

    CoInitialize(NULL);
    SAME(create(&CLSID_DirectDraw, &IID_IDirectDraw, &made), S_OK);
    SAME(made->lpVtbl, draw->lpVtbl);
    GIVES(0, made, Release);
    SAME(create(&IID_IDirectDraw, &IID_IUnknown, &made), REGDB_E_CLASSNOTREG);
    CoUninitialize();
    FreeLibrary(library);
}

static DWORD player;

/* In the first thread, and in any that has its number. A hotkey never reaches the game. */
static DWORD WINAPI press_a_hotkey(void *unused)
{
    BYTE keys[256] = {[VK_CONTROL] = 0x80, [VK_SHIFT] = 0x80};
    MSG message;

    if (player && player != GetCurrentThreadId())
        return FALSE;
    player = GetCurrentThreadId();
    HWND own = CreateWindowA("static", "own", WS_POPUP, 0, 0, 64, 64, NULL, NULL, NULL, NULL);
    OK(draw, SetCooperativeLevel, own, DDSCL_EXCLUSIVE | DDSCL_FULLSCREEN);
    IDirectDrawSurface *primary = primary_with(0);
    pump();
    SetKeyboardState(keys);
    PostMessageA(own, WM_KEYDOWN, 'M', 0);
    CHECK(PeekMessageA(&message, own, WM_KEYDOWN, WM_KEYDOWN, PM_REMOVE));
    SAME(message.message, WM_NULL);
    CALL(primary, Release);
    OK(draw, SetCooperativeLevel, NULL, DDSCL_NORMAL);
    DestroyWindow(own);
    return TRUE;
}

/* Wine gives a number again only after hundreds of other threads. */
OWN_CASE(a_thread_with_the_number_of_an_earlier_one_gets_the_hooks)
{
    int presses = 0;

    /* Wine never frees the number of a thread that has hooked another, so this thread hooks itself first. */
    press_a_hotkey(NULL);
    player = 0;
    for (int count = 0; presses < 2 && count < 3000; count++) {
        HANDLE thread = CreateThread(NULL, 0, press_a_hotkey, NULL, 0, NULL);
        DWORD pressed;
        while (MsgWaitForMultipleObjects(1, &thread, FALSE, INFINITE, QS_ALLINPUT))
            pump();
        GetExitCodeThread(thread, &pressed);
        CloseHandle(thread);
        presses += pressed;
    }
    SAME(presses, 2);
}

static IDirectSoundCaptureBuffer *recording;

static void start_recording(void)
{
    OK(recording, Start, DSCBSTART_LOOPING);
}

static DWORD status(void)
{
    DWORD found;

    OK(recording, GetStatus, &found);
    return found;
}

/* SDL's microphone is a file here. It cannot open while a DllMain runs, nor while it is missing. */
OWN_CASE(capture_stops_if_the_microphone_fails_late)
{
    WAVEFORMATEX format = {WAVE_FORMAT_PCM, 1, 8000, 8000, 1, 8};
    HANDLE stopped = CreateEventA(NULL, FALSE, FALSE, NULL);
    HMODULE library = LoadLibraryA("library.dll");
    IDirectSoundCapture *capture;

    SAME(DirectSoundCaptureCreate(NULL, &capture, NULL), DS_OK);
    OK(capture, CreateCaptureBuffer, &(DSCBUFFERDESC){sizeof(DSCBUFFERDESC), 0, 8000, 0, &format}, &recording, NULL);
    OK(AS(IDirectSoundNotify, recording), SetNotificationPositions, 1, &(DSBPOSITIONNOTIFY){DSBPN_OFFSETSTOP, stopped});
    GIVES(DSERR_NODRIVER, recording, Start, DSCBSTART_LOOPING);
    SAME(status(), 0);
    SAME(WaitForSingleObject(stopped, 0), WAIT_TIMEOUT);

    *(void **)GetProcAddress(library, "at_detach") = start_recording;
    FreeLibrary(library);
    SAME(WaitForSingleObject(stopped, 20000), WAIT_OBJECT_0);
    SAME(status(), 0);

    fclose(fopen("sdlaudio-in.raw", "wb"));
    start_recording();
    SAME(status(), DSCBSTATUS_CAPTURING | DSCBSTATUS_LOOPING);
    OK(recording, Stop);
    SAME(WaitForSingleObject(stopped, 0), WAIT_OBJECT_0);
    CALL(capture, Release);
}
