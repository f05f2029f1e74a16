/* These cases, for test_input.py, read the keyboard and the mouse in each of the ways that games do. */
#define DIRECTINPUT_VERSION 0x700
#include "helpers.h"
#include <initguid.h>
#include <dinput.h>

HRESULT WINAPI DirectInput8Create(HINSTANCE, DWORD, REFIID, void **, IUnknown *);

static BYTE was_down[256];

/* Print a line when a letter key or Enter goes down. */
static void report_key(int key, BOOL is_down)
{
    if (is_down && !was_down[key] && (key == VK_RETURN || (key >= 'A' && key <= 'Z')))
        printf("pressed %d\n", key);
    was_down[key] = is_down;
}

static void poll(void (*read)(void), BOOL reads_messages)
{
    GetAsyncKeyState('O'); /* This clears any press that an earlier program left behind. */
    for (begin_loop(); is_running; Sleep(5)) {
        if (reads_messages)
            pump();
        read();
    }
}

static void read_async_state(void)
{
    report_key('O', GetAsyncKeyState('O') != 0);
    report_key('P', GetAsyncKeyState('P') < 0);
}

static void read_presses_slowly(void)
{
    Sleep(400);
    GetAsyncKeyState('P');
    report_key('O', GetAsyncKeyState('O') & 1);
}

CASE(polling_slowly) { show_pattern_screen(640, 480), Sleep(500), pump(), poll(read_presses_slowly, FALSE); }

static void send_future_keys(DWORD flags)
{
    for (const char *key = "\x11\x10O"; *key; key++) /* These are Ctrl, Shift and O. */
        SendInput(1, &(INPUT){INPUT_KEYBOARD, .ki = {*key, 0, flags, GetTickCount() + 20000}}, sizeof(INPUT));
}

/* The game sees one press of the hotkey twice: first by polling, and then in a message with a future timestamp. */
CASE(with_future_message_times)
{
    show_pattern_screen(640, 480);
    checkpoint_with_messages();
    Sleep(500);
    send_future_keys(0);
    GetAsyncKeyState('O');
    pump();
    send_future_keys(KEYEVENTF_KEYUP);
    checkpoint_with_messages();
}

static void read_key_state(void)
{
    BYTE keys[256];

    GetKeyboardState(keys);
    report_key('O', GetKeyState('O') < 0 || keys['O'] >> 7);
    report_key('P', GetKeyState('P') < 0 && keys['P'] >> 7);
}

static void read_nothing(void) {}

CASE(keys_by_async_state) { show_pattern_screen(640, 480), poll(read_async_state, TRUE); }
CASE(keys_by_async_state_without_messages) { show_pattern_screen(640, 480), Sleep(500), pump(), poll(read_async_state, FALSE); }
CASE(keys_by_key_state) { show_pattern_screen(640, 480), poll(read_key_state, TRUE); }

static LRESULT CALLBACK on_key(int code, WPARAM key, LPARAM flags)
{
    if (code >= 0)
        report_key(key, flags >= 0);
    return CallNextHookEx(NULL, code, key, flags);
}

static LRESULT CALLBACK on_low_level_key(int code, WPARAM message, LPARAM event)
{
    if (code >= 0)
        report_key(((KBDLLHOOKSTRUCT *)event)->vkCode, message == WM_KEYDOWN);
    return CallNextHookEx(NULL, code, message, event);
}

static void poll_with_hook(int type, HOOKPROC procedure, DWORD thread)
{
    show_pattern_screen(640, 480);
    HHOOK hook = SetWindowsHookExA(type, procedure, thread ? NULL : GetModuleHandleA(NULL), thread);
    poll(read_nothing, TRUE);
    UnhookWindowsHookEx(hook);
}

CASE(keys_by_hook) { poll_with_hook(WH_KEYBOARD, on_key, GetCurrentThreadId()); }
CASE(keys_by_low_level_hook) { poll_with_hook(WH_KEYBOARD_LL, on_low_level_key, 0); }

static LRESULT CALLBACK on_raw_input(HWND window, UINT message, WPARAM wparam, LPARAM lparam)
{
    RAWINPUT event;

    if (message == WM_INPUT && GetRawInputData((HRAWINPUT)lparam, RID_INPUT, &event, &(UINT){sizeof event}, sizeof event.header))
        report_key(event.data.keyboard.VKey, !(event.data.keyboard.Flags & RI_KEY_BREAK));
    return DefWindowProcA(window, message, wparam, lparam);
}

CASE(keys_by_raw_input)
{
    SetWindowLongA(window, GWL_WNDPROC, (LONG)on_raw_input);
    show_pattern_screen(640, 480);
    CHECK(RegisterRawInputDevices(&(RAWINPUTDEVICE){1, 6, 0, window}, 1, sizeof(RAWINPUTDEVICE)));
    poll(read_nothing, TRUE);
}

static IDirectInputDeviceA *device;

/* The data format is the SDK's c_dfDIKeyboard, or the first two axes of its c_dfDIMouse.
   If `version` is 0, DirectInput is created with CoCreateInstance. */
static void open_device(int version, REFGUID type, DWORD level)
{
    DIOBJECTDATAFORMAT objects[256] = {{&GUID_XAxis, 0, DIDFT_AXIS | DIDFT_ANYINSTANCE}, {&GUID_YAxis, 4, DIDFT_AXIS | DIDFT_ANYINSTANCE}};
    DIDATAFORMAT format = {sizeof format, sizeof *objects, DIDF_RELAXIS, 8, 2, objects};
    IDirectInputA *input;

    for (int key = 0; type == &GUID_SysKeyboard && key < 256; format.dwDataSize = format.dwNumObjs = ++key)
        objects[key] = (DIOBJECTDATAFORMAT){&GUID_Key, key, DIDFT_OPTIONAL | DIDFT_BUTTON | DIDFT_MAKEINSTANCE(key)};
    if (version == 8) {
        SAME(DirectInput8Create(GetModuleHandleA(NULL), 0x800, &IID_IDirectInput8A, (void **)&input, NULL), DI_OK);
    } else if (version) {
        SAME(DirectInputCreateA(GetModuleHandleA(NULL), 0x700, &input, NULL), DI_OK);
    } else {
        CoInitialize(NULL);
        SAME(CoCreateInstance(&CLSID_DirectInput, NULL, CLSCTX_INPROC_SERVER, &IID_IDirectInputA, (void **)&input), DI_OK);
        OK(input, Initialize, GetModuleHandleA(NULL), 0x700);
    }
    OK(input, CreateDevice, type, &device, NULL);
    OK(device, SetDataFormat, &format);
    OK(device, SetCooperativeLevel, window, level | DISCL_FOREGROUND);
    OK(device, SetProperty, DIPROP_BUFFERSIZE, &(DIPROPDWORD){{sizeof(DIPROPDWORD), sizeof(DIPROPHEADER)}, 64}.diph);
    show_pattern_screen(640, 480);
}

static void read_device_state(void)
{
    BYTE keys[256] = {0};

    if (CALL(device, GetDeviceState, sizeof keys, keys))
        CALL(device, Acquire);
    report_key('O', keys[DIK_O]);
    report_key('P', keys[DIK_P]);
}

static void read_device_events(void)
{
    DIDEVICEOBJECTDATA events[8];
    DWORD count = ARRAYSIZE(events);

    if (FAILED(CALL(device, GetDeviceData, sizeof *events, events, &count, 0)))
        count = 0, CALL(device, Acquire);
    for (DWORD index = 0; index < count; index++)
        report_key(MapVirtualKeyA(events[index].dwOfs, MAPVK_VSC_TO_VK), events[index].dwData);
}

/* A keyboard that is acquired exclusively must send no key messages. */
static LRESULT CALLBACK expect_no_keys_proc(HWND window, UINT message, WPARAM wparam, LPARAM lparam)
{
    CHECK(message != WM_KEYDOWN);
    return DefWindowProcA(window, message, wparam, lparam);
}

static void poll_keyboard(int version, DWORD level, void (*read)(void), BOOL reads_messages)
{
    if (level == DISCL_EXCLUSIVE)
        SetWindowLongA(window, GWL_WNDPROC, (LONG)expect_no_keys_proc);
    open_device(version, &GUID_SysKeyboard, level);
    Sleep(500), pump();
    poll(read, reads_messages);
    GIVES(0, device, Release);
}

CASE(keys_by_exclusive_state) { poll_keyboard(7, DISCL_EXCLUSIVE, read_device_state, TRUE); }
CASE(keys_by_exclusive_state_without_messages) { poll_keyboard(7, DISCL_EXCLUSIVE, read_device_state, FALSE); }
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

CASE(following_the_pointer) { show_pattern_screen(640, 480), Sleep(500), pump(), poll(read_pointer, TRUE); }

static IDirectDrawSurface *primary;

static LRESULT CALLBACK fill_on_key_proc(HWND window, UINT message, WPARAM wparam, LPARAM lparam)
{
    if (message == WM_KEYDOWN)
        fill(primary, NULL, 10);
    return DefWindowProcA(window, message, wparam, lparam);
}

CASE(clearing_the_screen_at_any_key)
{
    SetWindowLongA(window, GWL_WNDPROC, (LONG)fill_on_key_proc);
    primary = show_pattern_screen(640, 480);
    checkpoint_with_messages();
}
