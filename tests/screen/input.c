/* Programs for test_input.py: the ways in which games read the keyboard and the mouse. */
#define DIRECTINPUT_VERSION 0x700
#include "stage.h"
#include <initguid.h>
#include <dinput.h>

HRESULT WINAPI DirectInput8Create(HINSTANCE, DWORD, REFIID, void **, IUnknown *);

static BYTE was_down[256];

/* Says when a letter or Enter goes down. */
static void note(int key, BOOL is_down)
{
    if (is_down && !was_down[key] && (key == VK_RETURN || (key >= 'A' && key <= 'Z')))
        printf("pressed %d\n", key);
    was_down[key] = is_down;
}

static void poll(void (*read)(void), BOOL reads_messages)
{
    GetAsyncKeyState('O'); /* an earlier program's press would count */
    for (begin_loop(); going; Sleep(5)) {
        if (reads_messages)
            pump();
        read();
    }
}

static void read_async_state(void)
{
    note('O', GetAsyncKeyState('O') != 0);
    note('P', GetAsyncKeyState('P') < 0);
}

static void read_presses_slowly(void)
{
    Sleep(400);
    GetAsyncKeyState('P');
    note('O', GetAsyncKeyState('O') & 1);
}

CASE(polling_slowly) { patterned_screen(640, 480), Sleep(500), pump(), poll(read_presses_slowly, FALSE); }

static void send_early_keys(DWORD flags)
{
    for (const char *key = "\x11\x10O"; *key; key++) /* Ctrl, Shift and O */
        SendInput(1, &(INPUT){INPUT_KEYBOARD, .ki = {*key, 0, flags, GetTickCount() + 20000}}, sizeof(INPUT));
}

/* A slow game finds the hotkey by polling first, and then in its messages. */
CASE(with_a_message_clock_that_is_ahead)
{
    patterned_screen(640, 480);
    live();
    Sleep(500);
    send_early_keys(0);
    GetAsyncKeyState('O');
    pump();
    send_early_keys(KEYEVENTF_KEYUP);
    live();
}

static void read_key_state(void)
{
    BYTE keys[256];

    GetKeyboardState(keys);
    note('O', GetKeyState('O') < 0 || keys['O'] >> 7);
    note('P', GetKeyState('P') < 0 && keys['P'] >> 7);
}

static void read_nothing(void) {}

CASE(keys_by_async_state) { patterned_screen(640, 480), poll(read_async_state, TRUE); }
CASE(keys_by_async_state_alone) { patterned_screen(640, 480), Sleep(500), pump(), poll(read_async_state, FALSE); }
CASE(keys_by_key_state) { patterned_screen(640, 480), poll(read_key_state, TRUE); }

static LRESULT CALLBACK on_key(int code, WPARAM key, LPARAM details)
{
    if (code >= 0)
        note(key, details >= 0);
    return CallNextHookEx(NULL, code, key, details);
}

static LRESULT CALLBACK on_low_level_key(int code, WPARAM message, LPARAM event)
{
    if (code >= 0)
        note(((KBDLLHOOKSTRUCT *)event)->vkCode, message == WM_KEYDOWN);
    return CallNextHookEx(NULL, code, message, event);
}

static void poll_with_hook(int kind, HOOKPROC procedure, DWORD thread)
{
    patterned_screen(640, 480);
    HHOOK hook = SetWindowsHookExA(kind, procedure, thread ? NULL : GetModuleHandleA(NULL), thread);
    poll(read_nothing, TRUE);
    UnhookWindowsHookEx(hook);
}

CASE(keys_by_hook) { poll_with_hook(WH_KEYBOARD, on_key, GetCurrentThreadId()); }
CASE(keys_by_low_level_hook) { poll_with_hook(WH_KEYBOARD_LL, on_low_level_key, 0); }

static LRESULT CALLBACK on_raw_input(HWND window, UINT message, WPARAM wparam, LPARAM lparam)
{
    RAWINPUT event;

    if (message == WM_INPUT && GetRawInputData((HRAWINPUT)lparam, RID_INPUT, &event, &(UINT){sizeof event}, sizeof event.header))
        note(event.data.keyboard.VKey, !(event.data.keyboard.Flags & RI_KEY_BREAK));
    return DefWindowProcA(window, message, wparam, lparam);
}

CASE(keys_by_raw_input)
{
    SetWindowLongA(window, GWL_WNDPROC, (LONG)on_raw_input);
    patterned_screen(640, 480);
    CHECK(RegisterRawInputDevices(&(RAWINPUTDEVICE){1, 6, 0, window}, 1, sizeof(RAWINPUTDEVICE)));
    poll(read_nothing, TRUE);
}

static IDirectInputDeviceA *device;

/* The formats are the SDK's c_dfDIKeyboard, and the first two axes of its c_dfDIMouse. */
static void open_device(int version, REFGUID kind, DWORD level)
{
    DIOBJECTDATAFORMAT parts[256] = {{&GUID_XAxis, 0, DIDFT_AXIS | DIDFT_ANYINSTANCE}, {&GUID_YAxis, 4, DIDFT_AXIS | DIDFT_ANYINSTANCE}};
    DIDATAFORMAT format = {sizeof format, sizeof *parts, DIDF_RELAXIS, 8, 2, parts};
    IDirectInputA *input;

    for (int key = 0; kind == &GUID_SysKeyboard && key < 256; format.dwDataSize = format.dwNumObjs = ++key)
        parts[key] = (DIOBJECTDATAFORMAT){&GUID_Key, key, DIDFT_OPTIONAL | DIDFT_BUTTON | DIDFT_MAKEINSTANCE(key)};
    if (version == 8) {
        SAME(DirectInput8Create(GetModuleHandleA(NULL), 0x800, &IID_IDirectInput8A, (void **)&input, NULL), DI_OK);
    } else if (version) {
        SAME(DirectInputCreateA(GetModuleHandleA(NULL), 0x700, &input, NULL), DI_OK);
    } else {
        CoInitialize(NULL);
        SAME(CoCreateInstance(&CLSID_DirectInput, NULL, CLSCTX_INPROC_SERVER, &IID_IDirectInputA, (void **)&input), DI_OK);
        OK(input, Initialize, GetModuleHandleA(NULL), 0x700);
    }
    OK(input, CreateDevice, kind, &device, NULL);
    OK(device, SetDataFormat, &format);
    OK(device, SetCooperativeLevel, window, level | DISCL_FOREGROUND);
    OK(device, SetProperty, DIPROP_BUFFERSIZE, &(DIPROPDWORD){{sizeof(DIPROPDWORD), sizeof(DIPROPHEADER)}, 64}.diph);
    patterned_screen(640, 480);
}

static void read_device_state(void)
{
    BYTE keys[256] = {0};

    if (CALL(device, GetDeviceState, sizeof keys, keys))
        CALL(device, Acquire);
    note('O', keys[DIK_O]);
    note('P', keys[DIK_P]);
}

static void read_device_events(void)
{
    DIDEVICEOBJECTDATA events[8];
    DWORD count = ARRAYSIZE(events);

    if (FAILED(CALL(device, GetDeviceData, sizeof *events, events, &count, 0)))
        count = 0, CALL(device, Acquire);
    for (DWORD index = 0; index < count; index++)
        note(MapVirtualKeyA(events[index].dwOfs, MAPVK_VSC_TO_VK), events[index].dwData);
}

/* An exclusive keyboard sends no messages. */
static LRESULT CALLBACK refuse_keys(HWND window, UINT message, WPARAM wparam, LPARAM lparam)
{
    CHECK(message != WM_KEYDOWN);
    return DefWindowProcA(window, message, wparam, lparam);
}

static void poll_keyboard(int version, DWORD level, void (*read)(void), BOOL reads_messages)
{
    if (level == DISCL_EXCLUSIVE)
        SetWindowLongA(window, GWL_WNDPROC, (LONG)refuse_keys);
    open_device(version, &GUID_SysKeyboard, level);
    Sleep(500), pump();
    poll(read, reads_messages);
    GIVES(0, device, Release);
}

CASE(keys_by_exclusive_state) { poll_keyboard(7, DISCL_EXCLUSIVE, read_device_state, TRUE); }
CASE(keys_by_exclusive_state_alone) { poll_keyboard(7, DISCL_EXCLUSIVE, read_device_state, FALSE); }
CASE(keys_by_exclusive_events_of_version_8) { poll_keyboard(8, DISCL_EXCLUSIVE, read_device_events, TRUE); }
CASE(keys_by_shared_events_through_com) { poll_keyboard(0, DISCL_NONEXCLUSIVE, read_device_events, TRUE); }

static LONG motion[2];

static void read_motion(void)
{
    LONG state[2] = {0};

    if (CALL(device, GetDeviceState, sizeof state, state))
        CALL(device, Acquire);
    motion[0] += state[0], motion[1] += state[1];
}

static void poll_mouse(DWORD level)
{
    open_device(7, &GUID_SysMouse, level);
    while (!feof(stdin)) {
        motion[0] = motion[1] = 0;
        poll(read_motion, TRUE);
        printf("moved %ld %ld\n", motion[0], motion[1]);
    }
    GIVES(0, device, Release);
}

CASE(exclusive_mouse) { poll_mouse(DISCL_EXCLUSIVE); }
CASE(shared_mouse) { poll_mouse(DISCL_NONEXCLUSIVE); }

static void read_pointer(void)
{
    static POINT last;
    POINT now;

    GetCursorPos(&now);
    if (now.x != last.x || now.y != last.y)
        printf("pointer %ld %ld\n", now.x, now.y);
    last = now;
}

CASE(following_the_pointer) { patterned_screen(640, 480), Sleep(500), pump(), poll(read_pointer, TRUE); }

static IDirectDrawSurface *demo;

static LRESULT CALLBACK end_demo(HWND window, UINT message, WPARAM wparam, LPARAM lparam)
{
    if (message == WM_KEYDOWN)
        fill(demo, NULL, 10);
    return DefWindowProcA(window, message, wparam, lparam);
}

CASE(ending_its_demo_at_any_key)
{
    SetWindowLongA(window, GWL_WNDPROC, (LONG)end_demo);
    demo = patterned_screen(640, 480);
    live();
}
