/* Programs for test_process.py: exceptions, and threads that are stopped, pinned or last. */
#include "stage.h"

static IDirectDrawSurface *front, *back;
static volatile LONG turns, is_ending;

static void open_screen(void)
{
    go_fullscreen(320, 200, 16);
    back = attached(front = primary_with(1), DDSCAPS_BACKBUFFER);
    pump();
}

/* A try block as Microsoft's compiler makes it: the handler unwinds, and goes on in the outer function. */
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

static HRESULT WINAPI throw_at_mode(DDSURFACEDESC *mode, void *context)
{
    return throw(), DDENUMRET_OK;
}

static void list_modes(void)
{
    CALL(draw, EnumDisplayModes, 0, NULL, NULL, throw_at_mode);
}

static HRESULT WINAPI list_modes_again(DDSURFACEDESC *mode, void *count)
{
    CHECK(catches(list_modes));
    return ++*(int *)count < 3;
}

static LRESULT CALLBACK throw_at_message(HWND window, UINT message, WPARAM wparam, LPARAM lparam)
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
        fill(back, NULL, turns);
        if (flips)
            OK(front, Flip, NULL, DDFLIP_WAIT | DDFLIP_NOVSYNC);
        turns++;
    } while (!is_ending);
    return 0;
}

static void check_that_another_thread_can_draw(void)
{
    is_ending = TRUE;
    SAME(WaitForSingleObject(CreateThread(NULL, 0, draw_frames, front, 0, NULL), 10000), WAIT_OBJECT_0);
}

CASE(throwing_from_a_callback)
{
    int count = 0;

    open_screen();
    for (int round = 0; round < 2000; round++)
        CHECK(catches(list_modes));
    OK(draw, EnumDisplayModes, 0, NULL, &count, list_modes_again);
    SAME(count, 3);
    CHECK(!IsThreadAFiber());
    check_that_another_thread_can_draw();
}

CASE(throwing_from_a_window_procedure)
{
    SetWindowLongA(window, GWL_WNDPROC, (LONG)throw_at_message);
    open_screen();
    CHECK(catches(send_message));
    check_that_another_thread_can_draw();
}

/* Even rounds stop a thread that only blits, and odd ones a thread that is mostly in the interpreter. */
static void stop_drawing_threads(BOOL terminates)
{
    DDSURFACEDESC desc = {sizeof desc};

    open_screen();
    for (int round = 0; round < 60; round++) {
        turns = is_ending = 0;
        HANDLE thread = CreateThread(NULL, 0, draw_frames, round % 2 ? front : NULL, 0, NULL);
        while (turns < 3)
            Sleep(1);
        if (terminates)
            CHECK(TerminateThread(thread, 0));
        else
            SAME(SuspendThread(thread), 0);
        LONG stopped_at = turns;
        OK(draw, GetDisplayMode, &desc);
        fill(back, NULL, 0);
        SetTimer(window, 1, 500, NULL);
        TextOutA(GetDC(window), 0, 0, "pause", 5);
        pump();
        SAME(turns, stopped_at);
        is_ending = TRUE;
        if (!terminates)
            SAME(ResumeThread(thread), 1);
        SAME(WaitForSingleObject(thread, 10000), WAIT_OBJECT_0);
    }
}

CASE(suspending_a_thread) { stop_drawing_threads(FALSE); }
CASE(terminating_a_thread) { stop_drawing_threads(TRUE); }

static DWORD WINAPI end_with_the_lock(void *unused)
{
    return GetProcAddress(GetModuleHandleA("ddraw.dll"), "AcquireDDThreadLock")();
}

CASE(leaving_the_lock_to_a_dead_thread)
{
    open_screen();
    WaitForSingleObject(CreateThread(NULL, 0, end_with_the_lock, NULL, 0, NULL), INFINITE);
    check_that_another_thread_can_draw();
}

static DWORD WINAPI end_last(void *unused)
{
    Sleep(1000);
    printf("last\n");
    return 7;
}

CASE(ending_its_threads)
{
    open_screen();
    CreateThread(NULL, 0, end_last, NULL, 0, NULL);
    ExitThread(1);
}

static DWORD WINAPI say_cores(void *unused)
{
    printf("cores %lu\n", SetThreadAffinityMask(GetCurrentThread(), 1));
    return 0;
}

CASE(asking_for_its_cores)
{
    open_screen();
    look();
    WaitForSingleObject(CreateThread(NULL, 0, say_cores, NULL, 0, NULL), INFINITE);
    say_cores(NULL);
}
