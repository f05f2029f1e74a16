/* These cases, for test_process.py, throw exceptions through DirectDraw, and suspend, terminate, pin or end threads. */
#include "helpers.h"

static IDirectDrawSurface *front, *back;
static volatile LONG frame_count, should_stop;

static void set_up_screen(void)
{
    go_fullscreen(320, 200, 16);
    back = attached(front = primary_with(1), DDSCAPS_BACKBUFFER);
    pump();
}

/* This is an SEH frame like the one that Microsoft's compiler makes for a try block.
   The handler unwinds the stack, and resumes in the function that has the block. */
typedef struct {
    void *outer, *handler, *resume[5];
} TryBlock;

static int catch_all(EXCEPTION_RECORD *exception, TryBlock *block, void *context, void *dispatcher)
{
    static TryBlock *volatile catching;

    if (exception->ExceptionFlags & (EXCEPTION_UNWINDING | EXCEPTION_EXIT_UNWIND))
        return ExceptionContinueSearch;
    RtlUnwind(catching = block, NULL, exception, NULL);
    __builtin_longjmp(catching->resume, 1);
}

static __attribute__((noinline)) BOOL catches(void (*body)(void))
{
    TryBlock block = {(void *)__readfsdword(0), catch_all};
    volatile BOOL has_thrown = TRUE;

    if (!__builtin_setjmp(block.resume)) {
        __writefsdword(0, (DWORD)&block);
        body();
        has_thrown = FALSE;
    }
    __writefsdword(0, (DWORD)block.outer);
    return has_thrown;
}

static void throw(void)
{
    RaiseException(0xe06d7363, EXCEPTION_NONCONTINUABLE, 0, NULL);
}

static HRESULT WINAPI throw_from_callback(DDSURFACEDESC *mode, void *context)
{
    return throw(), DDENUMRET_OK;
}

static void list_modes(void)
{
    CALL(draw, EnumDisplayModes, 0, NULL, NULL, throw_from_callback);
}

static HRESULT WINAPI list_modes_nested(DDSURFACEDESC *mode, void *count)
{
    CHECK(catches(list_modes));
    return ++*(int *)count < 3;
}

static LRESULT CALLBACK throwing_proc(HWND window, UINT message, WPARAM wparam, LPARAM lparam)
{
    if (message == WM_USER)
        throw();
    return DefWindowProcA(window, message, wparam, lparam);
}

static void send_message(void)
{
    SendMessageA(window, WM_USER, 0, 0);
}

static DWORD WINAPI draw_frames(void *flips)
{
    do {
        fill(back, NULL, frame_count);
        if (flips)
            OK(front, Flip, NULL, DDFLIP_WAIT | DDFLIP_NOVSYNC);
        frame_count++;
    } while (!should_stop);
    return 0;
}

static void check_that_another_thread_can_draw(void)
{
    should_stop = TRUE;
    SAME(WaitForSingleObject(CreateThread(NULL, 0, draw_frames, front, 0, NULL), 10000), WAIT_OBJECT_0);
}

CASE(throwing_from_a_callback)
{
    int count = 0;

    set_up_screen();
    for (int round = 0; round < 2000; round++)
        CHECK(catches(list_modes));
    OK(draw, EnumDisplayModes, 0, NULL, &count, list_modes_nested);
    SAME(count, 3);
    CHECK(!IsThreadAFiber());
    check_that_another_thread_can_draw();
}

CASE(throwing_from_a_window_procedure)
{
    SetWindowLongA(window, GWL_WNDPROC, (LONG)throwing_proc);
    set_up_screen();
    CHECK(catches(send_message));
    check_that_another_thread_can_draw();
}

/* Even rounds stop a thread that only blits. Odd rounds stop a thread that also flips, and so spends
   most of its time in the Python interpreter. */
static void stop_drawing_threads(BOOL terminates)
{
    DDSURFACEDESC desc = {sizeof desc};

    set_up_screen();
    for (int round = 0; round < 60; round++) {
        frame_count = should_stop = 0;
        HANDLE thread = CreateThread(NULL, 0, draw_frames, round % 2 ? front : NULL, 0, NULL);
        while (frame_count < 3)
            Sleep(1);
        if (terminates)
            CHECK(TerminateThread(thread, 0));
        else
            SAME(SuspendThread(thread), 0);
        LONG stopped_at = frame_count;
        OK(draw, GetDisplayMode, &desc);
        fill(back, NULL, 0);
        SetTimer(window, 1, 500, NULL);
        TextOutA(GetDC(window), 0, 0, "pause", 5);
        pump();
        SAME(frame_count, stopped_at);
        should_stop = TRUE;
        if (!terminates)
            SAME(ResumeThread(thread), 1);
        SAME(WaitForSingleObject(thread, 10000), WAIT_OBJECT_0);
    }
}

CASE(suspending_a_thread) { stop_drawing_threads(FALSE); }
CASE(terminating_a_thread) { stop_drawing_threads(TRUE); }

static DWORD WINAPI exit_holding_the_lock(void *unused)
{
    return GetProcAddress(GetModuleHandleA("ddraw.dll"), "AcquireDDThreadLock")();
}

CASE(ending_a_thread_that_holds_the_lock)
{
    set_up_screen();
    WaitForSingleObject(CreateThread(NULL, 0, exit_holding_the_lock, NULL, 0, NULL), INFINITE);
    check_that_another_thread_can_draw();
}

static DWORD WINAPI exit_after_main_thread(void *unused)
{
    Sleep(1000);
    printf("last thread\n");
    return 7;
}

CASE(ending_the_main_thread_first)
{
    set_up_screen();
    CreateThread(NULL, 0, exit_after_main_thread, NULL, 0, NULL);
    ExitThread(1);
}

static DWORD WINAPI print_affinity(void *unused)
{
    printf("affinity %lu\n", SetThreadAffinityMask(GetCurrentThread(), 1));
    return 0;
}

CASE(reporting_thread_affinity)
{
    set_up_screen();
    checkpoint();
    WaitForSingleObject(CreateThread(NULL, 0, print_affinity, NULL, 0, NULL), INFINITE);
    print_affinity(NULL);
}
