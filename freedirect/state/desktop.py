"""This module declares what the desktop package's Python shares with its compiled modules.

The virtual display, its screen and its coordinates are those that the game sees. Real ones are the
desktop's. A Plane is a block of pixels in memory, and an Image is a Plane with its format.
"""

from freedirect.api import system, win32
from freedirect.api.com import BOOL, BYTE, DWORD, HANDLE, LONG, POINT, RECT, UINT_PTR
from freedirect.api.model import Array, Function, InternalConstants, InternalStruct, Pointer
from freedirect.state.pixels import Effects, Image, Plane

NANOSECONDS = "int64_t"


class TIME(InternalConstants):
    MILLISECOND = 10**6
    SECOND = 10**9


class REFRESH(InternalConstants):
    """The virtual display's refresh rate in hertz, and its timing in nanoseconds."""

    RATE = 60
    PERIOD = TIME.SECOND // RATE
    BLANK_TIME = PERIOD // 20  # each period begins with the vertical blank


class POLL(InternalConstants):
    """The presenter polls while the screen may change, or a window become ready, unannounced."""

    INTERVAL = 50  # in milliseconds


class OUTPUT_WINDOWS(InternalConstants):
    """The limit on output windows, which are the windows that show a part of the screen."""

    MAX = 16


class SUBCLASSED_WINDOWS(InternalConstants):
    """The limit on the game's windows that we can subclass and scale."""

    MAX = 1024


class OVERLAYS(InternalConstants):
    MAX = 8  # visible at once


class MONITORS(InternalConstants):
    MAX = 16


class HOTKEYS(InternalConstants):
    MAX = 16


class FRAME_HISTORY(InternalConstants):
    """The number of frames whose end times are kept."""

    LENGTH = 128


class RENDER_SCALE(InternalConstants):
    """The limits on Direct3D's render scale, and on the size of a high-resolution frame."""

    MAX = 8
    MAX_PIXELS = 5_000_000


class SCALING(InternalConstants):
    ASPECT = 0
    INTEGER = 1
    STRETCH = 2


class GAME_WINDOW(InternalConstants):
    """The style bits that we choose for the game window, which shows the game's image, scaled."""

    FRAME_STYLES = win32.WS.OVERLAPPEDWINDOW | win32.WS.MAXIMIZE


class ROLE(InternalConstants):
    """A window's scaling role: who draws the window, and so how it is scaled."""

    UNSCALED = 0
    IN_PRIMARY = 1  # the game draws it, and its pixels are part of the primary surface
    DIALOG = 2  # a dialog or popup, which the game draws on a DC that scales
    CONTROL = 3  # Windows draws it, with a larger font


class FRAME_END(InternalConstants):
    """The signs that a frame has ended, weakest first. A stronger sign overrides weaker ones."""

    WAIT = 0  # the game waits for a message
    PALETTE = 1  # the game has changed most of the palette
    LOCK = 2  # the game may have written most of the screen through a pointer
    BLIT = 3  # the game has blitted most of the screen
    POLL = 4  # the game has found its message queue empty
    FLIP = 5


class MODULE(InternalConstants):
    """The kinds of module in the process. A module's kind decides which of its calls are hooked."""

    OURS = 1
    DESKTOP = 2  # the window manager, a driver, or another API that needs the real desktop
    CONTROLS = 4  # a library of controls, which work in real pixels
    THREAD_STARTER = 8  # a C runtime or winmm, which runs the game's code on threads that it starts
    LIBRARY = 16  # any other DLL that works for the game
    MOVIES = 32  # a library that plays movies
    GAME = 64
    GAME_THREADS = GAME | THREAD_STARTER
    GAME_WINDOWS = GAME | LIBRARY | MOVIES


class KEY_SOURCE(InternalConstants):
    """The ways in which a game reads the keyboard. Each tracks the hotkeys separately."""

    MESSAGES = 0
    KEYBOARD_HOOK = 1
    LOW_LEVEL_HOOK = 2
    RAW_INPUT = 3
    ASYNC_STATE = 4
    DEVICE_STATE = 5
    DEVICE_EVENTS = 6


# A window that shows a part of the virtual screen. `dirty` and `ever_drawn` are client-relative.
OutputWindow = InternalStruct(
    "OutputWindow",
    window=HANDLE,
    rect=RECT,  # the client area, in virtual coordinates
    dirty=RECT,  # drawn since the presenter last copied the window's pixels
    ever_drawn=RECT,
)

ScreenColours = InternalStruct(
    "ScreenColours",
    palette=Array(DWORD, 256),
    has_gamma=BOOL,
    gamma=Array(BYTE, 3 * 256),  # the gamma ramp and the colour controls, as one table
)

# An overlay shows `source_rect` of an image over `rect` of the virtual screen.
OverlayImage = InternalStruct(
    "OverlayImage", image=Image, source_rect=RECT, rect=RECT, effects=Effects
)

# The overlays that show over the screen, from back to front, and the size of each one's memory.
ScreenOverlays = InternalStruct(
    "ScreenOverlays",
    has_changed=BOOL,  # since the presenter last read them
    count="int",
    items=Array(OverlayImage, OVERLAYS.MAX),
    byte_counts=Array("int", OVERLAYS.MAX),
)

# What Direct3D drew in one output window, at a higher resolution than the primary surface's.
HighResFrame = InternalStruct(
    "HighResFrame",
    is_enabled=BOOL,  # the setting asks for it, and the renderer supports it
    window=HANDLE,
    render_scale="int",  # 0 while there is no frame
    colours=Plane,  # 0xAARRGGBB; this plane's allocation also holds the next two
    low_res=Plane,  # the primary surface's pixels that `colours` corresponds to
    stale_mask=Plane,  # a byte for each pixel of `low_res`, set where `colours` is out of date
)

# What a system library has drawn over an 8-bit screen, in true colour. Usually that is a movie.
Movie = InternalStruct("Movie", image=Image, rect=RECT, window=HANDLE)

# The pixels of the virtual screen, which are the primary surface's.
PrimaryImage = InternalStruct(
    "PrimaryImage",
    image=Image,  # its pixels are null while there is no primary surface
    bounds=RECT,  # in virtual coordinates
    gdi_format=DWORD,
    is_exclusive=BOOL,  # the game has DirectDraw's exclusive mode
    is_locked=BOOL,
    needs_polling=BOOL,  # the game has had a pointer to the pixels, and may write at any time
)

# The palettes from which `screen_colours.palette` is filled.
ScreenPalettes = InternalStruct(
    "ScreenPalettes",
    system=Array(DWORD, 256),  # an 8-bit desktop's default palette
    has_directdraw_palette=BOOL,  # a primary surface has one, so GDI's palettes have no effect
    primary=Pointer(DWORD),  # the entries of the first primary surface's palette, or null
)

OutputWindows = InternalStruct(
    "OutputWindows",
    count="int",
    items=Array(OutputWindow, OUTPUT_WINDOWS.MAX),
    windowless_dirty=RECT,  # drawn while there was no output window
)

# What the game's threads tell the presenter thread, and the DC on which that thread presents.
Presentation = InternalStruct(
    "Presentation",
    has_work=BOOL,  # there is something new to present
    needs_repaint=BOOL,  # Windows has asked for a window to be painted
    wake_signal=DWORD,  # like `flip_signal`, a condition variable
    has_flip=BOOL,  # the game has flipped at a vertical blank, and that frame is not yet copied
    flip_signal=DWORD,
    sdl_dc=HANDLE,  # the DC that SDL asked for last
)

# A window's real coordinates are its virtual ones * numerator / denominator + offset.
Zoom = InternalStruct("Zoom", numerator=POINT, denominator=POINT, offset=POINT)

# A window whose procedure we have replaced.
SubclassedWindow = InternalStruct(
    "SubclassedWindow",
    window=HANDLE,
    procedure=UINT_PTR,  # the window's own, to which ours passes messages
    role="int",  # a ROLE constant
    virtual_rect=RECT,  # in virtual coordinates, relative to the parent
    zoom=Zoom,
    font=HANDLE,  # a control's font, as the game set it
    is_transparent=BOOL,  # a see-through control, which we make draw into the primary surface
    update_rect=RECT,  # the bounds of the update region that the game expects
)

# A message on its way to a window's own procedure.
WindowMessage = InternalStruct(
    "WindowMessage",
    is_unicode=BOOL,
    procedure=UINT_PTR,
    window=HANDLE,
    message=DWORD,
    wparam=DWORD,
    lparam=LONG,
)

SubclassedWindows = InternalStruct(
    "SubclassedWindows", count="int", windows=Array(SubclassedWindow, SUBCLASSED_WINDOWS.MAX)
)

# The display mode that the game sees.
VirtualMode = InternalStruct(
    "VirtualMode",
    is_set=BOOL,  # the game has set a mode
    width="int",
    height="int",
    bits="int",  # per pixel; 0 for the real desktop's depth
    green_bits="int",  # in a 16-bit mode
)

# The game window, which shows the virtual display, scaled.
GameWindowState = InternalStruct(
    "GameWindowState",
    handle=HANDLE,  # 0 while no window is scaled
    is_exclusive=BOOL,  # DirectDraw's exclusive mode: to the game, the window is the whole screen
    virtual_rect=RECT,  # the window's rectangle, as the game sees it
    virtual_style=DWORD,  # the window's `GAME_WINDOW.FRAME_STYLES` bits, as the game sees them
    visible_rect=RECT,  # the part of the virtual screen that the window shows
    viewport=RECT,  # where that part is in the real client area
    scaling="int",  # a SCALING constant
    is_windowed=BOOL,  # the window is resizable; otherwise it covers `monitor_rect`
    monitor_rect=RECT,
    is_restyling=BOOL,  # we are changing the window's style and position
    in_modal_loop="int",  # Windows is reading the mouse itself, for a menu, a move or a resize
    always_seems_active=BOOL,  # the game is not told when another program comes in front
)

GdiState = InternalStruct(
    "GdiState",
    paint_dc=HANDLE,  # the DC between BeginPaint and EndPaint
    paint_rect=RECT,  # the part of its window that may be painted
    path_dc=HANDLE,  # the DC in which the game is building a path
)

HotkeyTable = InternalStruct(
    "HotkeyTable",
    bindings=Array(DWORD, HOTKEYS.MAX),  # modifiers << 8 | virtual key
    scan_codes=Array(BYTE, HOTKEYS.MAX),
)

# `last_read_at` is GetTickCount's value when the game last asked for a message.
MessageLoop = InternalStruct("MessageLoop", last_read_at=DWORD)

# With `has_callbacks`, ExitProcess calls `run_exit_callbacks`.
ExitState = InternalStruct("ExitState", has_callbacks=BOOL)

# `blits` counts the blits to any surface, for the diagnostics.
BlitCounters = InternalStruct("BlitCounters", blits=DWORD)

Mouse = InternalStruct(
    "Mouse",
    should_confine=BOOL,  # the `confine_pointer` setting
    is_window_active=BOOL,  # the game window is the active window
    is_cursor_free=BOOL,  # the player has freed the cursor from the game
    is_clipped=BOOL,  # we have called ClipCursor
    requested_clip=RECT,  # the game's ClipCursor rectangle, or empty
    requested_position=POINT,  # the game's SetCursorPos while the cursor was free
    requested_position_until=NANOSECONDS,  # when GetCursorPos stops reporting that position
    last_position=POINT,  # the position last reported while the game window was active
    is_exclusive=BOOL,  # DirectInput has acquired the mouse, and confines it
    uses_direct_input=BOOL,  # the game reads the mouse's motion from DirectInput
    show_cursor_calls="int",  # calls of ShowCursor that we must undo
)

# At the real time `real`, the game's clocks read `game`. Since then they run at `percent` speed.
TimeScale = InternalStruct("TimeScale", real=NANOSECONDS, game=NANOSECONDS, percent="int")

# The frame limiter's state.
FrameLimiter = InternalStruct(
    "FrameLimiter",
    period=NANOSECONDS,  # 0 for no limit
    has_vsync=BOOL,  # the setting `enable_vsync`
    has_user_limit=BOOL,  # the player has set a limit, which applies to flips and to every loop
    next_frame_due=NANOSECONDS,  # the game time before which the next frame must not end
    has_drawn=BOOL,  # the game has drawn since the last frame ended
    drawing_thread=DWORD,
    drawn_pixels="int64_t",  # drawn since the last frame ended
    is_whole_frame=BOOL,  # those pixels are more than half of an output window
    message_thread=DWORD,  # the thread that last read a message
    exempt_frames_left="int",  # how many more of its frames respond to input, and are not limited
    strongest_signal="int",  # the strongest FRAME_END sign that the game gives
    ignored_signals="int",  # the number of weaker signs since the strongest last came
    last_message_at=NANOSECONDS,  # when the game last asked for messages
    frame_count=DWORD,
    end_times=Array(NANOSECONDS, FRAME_HISTORY.LENGTH),  # when the last frames ended, in a ring
    is_mid_frame=BOOL,  # the game is in the middle of drawing a frame on the screen
    reports_frame_end=BOOL,  # call `record_finished_frame` when a frame ends
)

# A DC on a surface's memory, with the plane, format and palette that it was created for.
MemoryDc = InternalStruct(
    "MemoryDc",
    memory=win32.D3DKMT_DESTROYDCFROMMEMORY,
    plane=Plane,
    format=DWORD,
    has_palette=BOOL,
    palette=Array(DWORD, 256),
)

# A GDI call of the game's that is being redirected to another DC, or scaled.
GdiCall = InternalStruct(
    "GdiCall",
    original_dc=HANDLE,  # the DC that the game passed
    dc=HANDLE,  # the DC to draw on instead
    source=HANDLE,  # the DC to read from, in a blit
    repeat_on_original_dc=BOOL,
    is_scaled=BOOL,  # `dc` is the original DC, with a scaling transform
    caller_kind="int",  # a MODULE constant
    reads_primary=BOOL,  # `source` is on the primary surface
    is_source_scaled=BOOL,  # `source` is the game's own DC, with a scaling transform
)

# The presenter's copy of one output window's pixels.
Snapshot = InternalStruct(
    "Snapshot",
    rect=RECT,  # the output window's rectangle when the snapshot was taken
    raw=Image,  # the copy, in the primary surface's format
    converted=Plane,  # `raw` as 32-bit pixels; null if those go straight to `target`
    high_res=Plane,  # the high-resolution frame, if there is one
    stale_mask=Plane,  # a byte for each pixel of `raw`, set where `high_res` is out of date
    target=Plane,  # SDL's surface for the window
    viewport=RECT,  # the part of `target` that the image fills
    filter="int",
    colours=ScreenColours,
    is_undrawn=BOOL,  # nothing has been converted yet
    has_editors=BOOL,  # `run_frame_editors` may change any pixel of `converted`
    has_overlays=BOOL,
    changed=RECT,  # the part that differs from `target`
    present_rect=RECT,  # the part that must be presented, changed or not
)

# The global state. `display_lock` guards the variables from `primary` to `counters`.
VARIABLES = {
    "primary": PrimaryImage,
    "screen_colours": ScreenColours,
    "palettes": ScreenPalettes,
    "output_windows": OutputWindows,
    "presentation": Presentation,
    "high_res": HighResFrame,
    "movie": Movie,
    "screen_overlays": ScreenOverlays,
    "counters": BlitCounters,
    "virtual_mode": VirtualMode,
    "game_window": GameWindowState,
    "subclassed": SubclassedWindows,
    "gdi_state": GdiState,
    "hotkey_table": HotkeyTable,
    "mouse": Mouse,
    "message_loop": MessageLoop,
    "limiter": FrameLimiter,
    "exit_state": ExitState,
}

_DC = Pointer(win32.D3DKMT_DESTROYDCFROMMEMORY)

# Compiled functions that Python, or generated C, calls.
COMPILED = [
    Function("void", "update_output_rects"),
    Function("void", "mark_screen_dirty", Pointer(RECT)),
    Function("void", "mark_all_dirty"),
    Function("void", "request_repaint"),
    Function("void", "wait_for_screen_change", "int", Pointer(Pointer(Snapshot)), "int"),
    Function(BOOL, "take_snapshot", Pointer(Snapshot), Pointer(OutputWindow), BOOL),
    Function(
        "void", "draw_snapshot", Pointer(Snapshot), Pointer(OverlayImage), "int", Pointer(RECT)
    ),
    Function("void", "draw_overlay_alone", Pointer(Plane), Pointer(OverlayImage)),
    Function("int", "high_res_scale_of", Pointer(OutputWindow)),
    Function(RECT, "fit_viewport", "int", "int"),
    Function(POINT, "aspect_corrected_size"),
    Function(RECT, "real_client_rect", HANDLE),
    Function(RECT, "real_frame_thickness", HANDLE),
    Function(RECT, "screen_rect_to_real", RECT),
    Function(RECT, "client_rect_to_real", HANDLE, RECT),
    Function(Zoom, "window_zoom", HANDLE),
    Function(RECT, "visible_client_rect", HANDLE),
    Function("int", "scaling_role", HANDLE),
    Function(Pointer(SubclassedWindow), "find_subclassed_window", HANDLE),
    Function("void", "add_update_rect", HANDLE, RECT, BOOL),
    Function("void", "scale_window_region", HANDLE, Zoom),
    Function(Pointer(SubclassedWindow), "subclass_window", HANDLE),
    Function(BOOL, "has_game_defined_class", HANDLE),
    Function("void", "before_new_window"),
    Function("void", "update_cursor_clip"),
    Function("void", "update_mouse_capture"),
    Function("void", "patch_device_vtable", Pointer(Pointer(UINT_PTR))),
    Function("void", "set_screen_image", Image, RECT, DWORD),
    Function("void", "clear_screen_image"),
    Function("void", "end_process", DWORD),
    Function(NANOSECONDS, "real_now"),
    Function(NANOSECONDS, "game_now"),
    Function(NANOSECONDS, "next_blank"),
    Function(DWORD, "real_milliseconds", DWORD),
    Function("void", "set_speed", "int"),
    Function("void", "sleep_until", NANOSECONDS),
    Function("void", "signal_frame_end", "int"),
    Function("void", "note_palette_change", "int"),
    Function("void", "wait_for_frame_end"),
    Function("void", "open_memory_dc", _DC, Pointer(Plane), DWORD, Pointer()),
    Function(BOOL, "begin_gdi_call", Pointer(GdiCall), HANDLE, HANDLE, UINT_PTR),
    Function("int", "draw_dib", Pointer(GdiCall), *["int"] * 11),
    Function("int", "draw_path_filled", Pointer(GdiCall)),
    Function("int", "draw_path_outline", Pointer(GdiCall)),
    Function("int", "draw_path_filled_and_outlined", Pointer(GdiCall)),
    Function("void", "end_gdi_call", Pointer(GdiCall)),
]

# Compiled functions that Windows, or SDL, calls.
SYSTEM_CALLBACKS = [
    Function("LONG", "window_procedure_ansi", *system.MESSAGE),
    Function("LONG", "window_procedure_wide", *system.MESSAGE),
    Function("LONG", "get_message_hook", "int", DWORD, Pointer(win32.MSG)),
    Function("LONG", "cbt_hook", "int", DWORD, Pointer()),
    Function("LONG", "call_wnd_proc_ret_hook", "int", DWORD, Pointer(win32.CWPRETSTRUCT)),
    Function("LONG", "call_wnd_proc_hook", "int", DWORD, Pointer(win32.CWPSTRUCT)),
    Function("LONG", "mouse_hook", "int", DWORD, Pointer(win32.MOUSEHOOKSTRUCT)),
    Function("LONG", "keyboard_hook", "int", DWORD, LONG),
    Function("LONG", "low_level_keyboard_hook", "int", DWORD, Pointer(win32.KBDLLHOOKSTRUCT)),
    Function("LONG", "low_level_mouse_hook", "int", DWORD, Pointer(POINT)),
    Function("LONG", "low_level_mouse_restorer", "int", DWORD, Pointer(POINT)),
    Function("HRESULT", "input_release", UINT_PTR),
    Function("HRESULT", "input_acquire", UINT_PTR),
    Function("HRESULT", "input_unacquire", UINT_PTR),
    Function("HRESULT", "input_get_device_state", UINT_PTR, DWORD, Pointer(BYTE)),
    Function(
        "HRESULT", "input_get_device_data", UINT_PTR, DWORD, Pointer(BYTE), Pointer(DWORD), DWORD
    ),
    Function("HRESULT", "input_set_cooperative_level", UINT_PTR, HANDLE, DWORD),
    Function("void", "game_window_timer", HANDLE, DWORD, UINT_PTR, DWORD),
    Function(BOOL, "collect_monitor", HANDLE, HANDLE, Pointer(RECT), Pointer(HANDLE)),
    Function(HANDLE, "get_dc_for_sdl", HANDLE),
    Function(DWORD, "wait_for_sdl", HANDLE, DWORD, BOOL),
]
