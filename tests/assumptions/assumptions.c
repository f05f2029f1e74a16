/* These cases provoke situations that are common on Windows but rare under Wine. */
#include "../abi/harness.h"
#include <dsound.h>

OWN_CASE(a_late_dll_gets_our_classes_through_an_api_set)
{
    HMODULE library = LoadLibraryA("library.dll");
    HRESULT (*create)(REFCLSID, REFIID, IDirectDraw **) = (void *)GetProcAddress(library, "create");
    IDirectDraw *created;

    CoInitialize(NULL);
    SAME(create(&CLSID_DirectDraw, &IID_IDirectDraw, &created), S_OK);
    SAME(created->lpVtbl, draw->lpVtbl);
    GIVES(0, created, Release);
    SAME(create(&IID_IDirectDraw, &IID_IUnknown, &created), REGDB_E_CLASSNOTREG);
    CoUninitialize();
    FreeLibrary(library);
}

static DWORD hotkey_thread_id;

/* Press a hotkey, and check that it does not reach the game. Do so only in the first thread that calls this,
   and in any later thread with the same ID. Return whether the hotkey was pressed. */
static DWORD WINAPI press_a_hotkey(void *unused)
{
    BYTE keys[256] = {[VK_CONTROL] = 0x80, [VK_SHIFT] = 0x80};
    MSG message;

    if (hotkey_thread_id && hotkey_thread_id != GetCurrentThreadId())
        return FALSE;
    hotkey_thread_id = GetCurrentThreadId();
    HWND own_window = CreateWindowA("static", "own", WS_POPUP, 0, 0, 64, 64, NULL, NULL, NULL, NULL);
    OK(draw, SetCooperativeLevel, own_window, DDSCL_EXCLUSIVE | DDSCL_FULLSCREEN);
    IDirectDrawSurface *primary = primary_with(0);
    pump();
    SetKeyboardState(keys);
    PostMessageA(own_window, WM_KEYDOWN, 'M', 0);
    CHECK(PeekMessageA(&message, own_window, WM_KEYDOWN, WM_KEYDOWN, PM_REMOVE));
    SAME(message.message, WM_NULL);
    CALL(primary, Release);
    OK(draw, SetCooperativeLevel, NULL, DDSCL_NORMAL);
    DestroyWindow(own_window);
    return TRUE;
}

/* Wine reuses a thread ID only after hundreds of other threads. */
OWN_CASE(a_thread_that_reuses_an_earlier_threads_id_gets_the_hooks)
{
    int presses = 0;

    /* Wine never frees the ID of a thread that has hooked another, so this thread hooks itself first. */
    press_a_hotkey(NULL);
    hotkey_thread_id = 0;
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

static IDirectSoundCaptureBuffer *capture_buffer;

static void start_recording(void)
{
    OK(capture_buffer, Start, DSCBSTART_LOOPING);
}

static DWORD capture_status(void)
{
    DWORD found;

    OK(capture_buffer, GetStatus, &found);
    return found;
}

/* SDL's disk driver reads the microphone from a file. The device cannot open while a DllMain runs, nor while
   that file is missing. */
OWN_CASE(capture_stops_if_the_microphone_fails_late)
{
    WAVEFORMATEX format = {WAVE_FORMAT_PCM, 1, 8000, 8000, 1, 8};
    HANDLE stopped = CreateEventA(NULL, FALSE, FALSE, NULL);
    HMODULE library = LoadLibraryA("library.dll");
    IDirectSoundCapture *capture;

    SAME(DirectSoundCaptureCreate(NULL, &capture, NULL), DS_OK);
    OK(capture, CreateCaptureBuffer, &(DSCBUFFERDESC){sizeof(DSCBUFFERDESC), 0, 8000, 0, &format}, &capture_buffer, NULL);
    OK(AS(IDirectSoundNotify, capture_buffer), SetNotificationPositions, 1, &(DSBPOSITIONNOTIFY){DSBPN_OFFSETSTOP, stopped});
    GIVES(DSERR_NODRIVER, capture_buffer, Start, DSCBSTART_LOOPING);
    SAME(capture_status(), 0);
    SAME(WaitForSingleObject(stopped, 0), WAIT_TIMEOUT);

    *(void **)GetProcAddress(library, "at_detach") = start_recording;
    FreeLibrary(library);
    SAME(WaitForSingleObject(stopped, 20000), WAIT_OBJECT_0);
    SAME(capture_status(), 0);

    fclose(fopen("sdlaudio-in.raw", "wb"));
    start_recording();
    SAME(capture_status(), DSCBSTATUS_CAPTURING | DSCBSTATUS_LOOPING);
    OK(capture_buffer, Stop);
    SAME(WaitForSingleObject(stopped, 0), WAIT_OBJECT_0);
    CALL(capture, Release);
}
