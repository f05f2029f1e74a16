"""This module declares what the desktop package's Python shares with its compiled modules."""

from freedirect.api import system, win32
from freedirect.api.com import BOOL, BYTE, DWORD, HANDLE, LONG, POINT, RECT
from freedirect.api.model import Array, Function, OwnConstants, OwnStruct, Pointer
from freedirect.api.pixels import Effects, Image, Plane

NANOSECONDS = "int64_t"


class TIME(OwnConstants):
    MILLISECOND = 10**6
    SECOND = 10**9


class REFRESH(OwnConstants):
    """The virtual display's refresh rate, in hertz."""

    RATE = 60


class PANES(OwnConstants):
    """The limit on output windows, which are the windows that show a part of the screen."""

    AT_ONCE = 16


class GUESTS(OwnConstants):
    """The limit on the game's windows that we can subclass and scale."""

    AT_ONCE = 1024


class MONITORS(OwnConstants):
    AT_ONCE = 16


class HOTKEYS(OwnConstants):
    AT_ONCE = 16


class HISTORY(OwnConstants):
    """The number of frames whose end times are kept."""

    LENGTH = 128


class FINENESS(OwnConstants):
    """The limits on Direct3D's render scale, and on the size of a high-resolution frame."""

    MOST = 8
    PIXELS = 5_000_000


class SCALING(OwnConstants):
    ASPECT = 0
    INTEGER = 1
    STRETCH = 2


class STAGE(OwnConstants):
    """The style bits that we choose for the game window, whatever the game has set."""

    FRAME = win32.WS.OVERLAPPEDWINDOW | win32.WS.MAXIMIZE


class ROLE(OwnConstants):
    """How a window is scaled."""

    NONE = 0
    PICTURE = 1  # the game draws it into the primary surface
    OWN = 2  # a dialog or popup, which the game draws on a DC that scales
    CONTROL = 3  # Windows draws it, with a larger font


class BEAT(OwnConstants):
    """The signals that can end a frame, weakest first. A stronger signal overrides weaker ones."""

    WAIT = 0  # the game waits for a message
    PALETTE = 1  # the game has changed most of the palette
    LOCK = 2  # the game may have written most of the screen through a pointer
    COPY = 3  # the game has blitted most of the screen
    POLL = 4  # the game has found its message queue empty
    FLIP = 5


class MODULE(OwnConstants):
    """The kinds of module in the process. A module's kind decides which of its calls are hooked."""

    OURS = 1
    DESKTOP = 2  # the window manager, a driver, or another API that needs the real desktop
    CONTROLS = 4  # a library of controls, which work in real pixels
    RUNTIME = 8  # a runtime that runs the game's code on threads that it starts
    LIBRARY = 16  # any other DLL that works for the game
    MOVIES = 32  # a library that plays movies
    GAME = 64
    GAME_THREADS = GAME | RUNTIME
    GAME_WINDOWS = GAME | LIBRARY | MOVIES


class KEYS(OwnConstants):
    """The ways in which a game reads the keyboard. Each tracks the hotkeys separately."""

    MESSAGES = 0
    KEYBOARD_HOOK = 1
    LOW_LEVEL_HOOK = 2
    RAW_INPUT = 3
    ASYNC_STATE = 4
    DEVICE_STATE = 5
    DEVICE_EVENTS = 6
    WAYS = 7


# A window that shows a part of the virtual screen. `dirty` and `drawn` are in client coordinates.
Pane = OwnStruct(
    "Pane",
    window=HANDLE,
    area=RECT,  # the client area, in virtual coordinates
    dirty=RECT,  # drawn since the last snapshot
    drawn=RECT,  # drawn at any time
)

Colours = OwnStruct(
    "Colours",
    palette=Array(DWORD, 256),
    has_gamma=BOOL,
    gamma=Array(BYTE, 3 * 256),  # the gamma ramp and the colour controls, as one table
)

# An overlay shows `source_rect` of an image over `rect` of the virtual screen.
Layer = OwnStruct("Layer", image=Image, source_rect=RECT, area=RECT, effects=Effects)

# What Direct3D drew in one output window, at a higher resolution than the primary surface's.
Detail = OwnStruct(
    "Detail",
    wanted=BOOL,  # the setting asks for it, and the renderer supports it
    window=HANDLE,
    render_scale="int",  # 0 while there is no frame
    colours=Plane,  # 0xAARRGGBB; its allocation also holds the next two planes
    low_res=Plane,  # the primary surface's pixels that `colours` corresponds to
    stale_mask=Plane,  # a byte for each pixel of `low_res`, set where `colours` is out of date
)

# What a system library has drawn over an 8-bit screen, in true colour. Usually that is a movie.
Movie = OwnStruct("Movie", image=Image, area=RECT, window=HANDLE)

# The screen as the game believes it to be. `display_lock` guards it.
Screen = OwnStruct(
    "Screen",
    picture=Image,
    reach=RECT,
    gdi_format=DWORD,
    colours=Colours,
    system_palette=Array(DWORD, 256),
    exclusive=BOOL,
    has_palette=BOOL,  # of DirectDraw's, which GDI's palettes leave alone
    primary_palette=Pointer(DWORD),  # the entries of the first primary's, if it has one
    locked=BOOL,
    unfinished=BOOL,  # the game is in the middle of drawing a frame on it
    announces_frames=BOOL,  # by `frame_finished`
    blits=DWORD,  # so far, to any surface
    sdl_dc=HANDLE,  # the one that SDL asked for last
    pending=BOOL,  # there is something new to present
    watched=BOOL,  # the game holds a pointer to the picture, and may write at any time
    homeless=RECT,  # drawn while there was no pane
    wake=DWORD,  # a signal
    flipped=BOOL,  # at a vertical blank, and the presenter has not taken that frame yet
    flip_signal=DWORD,
    pane_count="int",
    panes=Array(Pane, PANES.AT_ONCE),
    detail=Detail,
    movie=Movie,
)

# A window's real coordinates are its virtual ones * numerator / denominator + offset.
Zoom = OwnStruct("Zoom", over=POINT, under=POINT, corner=POINT)

# A window whose procedure we have replaced.
Guest = OwnStruct(
    "Guest",
    window=HANDLE,
    procedure=HANDLE,
    role="int",
    place=RECT,  # in virtual coordinates, relative to the parent
    zoom=Zoom,
    font=HANDLE,  # a control's font, as the game set it
    is_printed=BOOL,  # a transparent control, which draws into the primary surface
    damaged=RECT,  # the bounds of the update region that the game expects
)

# A message on its way to a window's own procedure.
Call = OwnStruct(
    "Call", wide=BOOL, procedure=HANDLE, window=HANDLE, message=DWORD, wparam=DWORD, lparam=LONG
)

# The desktop as the game believes it to be, and the stage: the window that shows it, scaled.
World = OwnStruct(
    "World",
    replaced=BOOL,  # the game has set a mode
    width="int",
    height="int",
    bits="int",  # zero: the desktop's own
    green_bits="int",  # at 16 bits
    window=HANDLE,  # the stage, if there is one
    exclusive=BOOL,  # it stands for the whole screen
    window_area=RECT,  # where the game believes it to be
    frame=DWORD,  # and with which of the STAGE.FRAME styles
    shown=RECT,  # the part of the game's screen that it shows
    viewport=RECT,  # where in the window that is
    scaling="int",
    framed=BOOL,  # a resizable window; or else it covers `monitor`
    monitor=RECT,
    restyling=BOOL,  # by us
    tracking="int",  # Windows is reading the mouse itself, for a menu or the frame
    always_active=BOOL,  # the game is not told when another program comes in front
    exposed=BOOL,  # Windows has asked for it to be painted
    painting_dc=HANDLE,
    painting_area=RECT,
    guest_count="int",
    guests=Array(Guest, GUESTS.AT_ONCE),
    hotkeys=Array(DWORD, HOTKEYS.AT_ONCE),  # modifiers << 8 | key
    hotkey_scan_codes=Array(BYTE, HOTKEYS.AT_ONCE),
    pumped_at=DWORD,  # GetTickCount when the game last asked for a message
    path_dc=HANDLE,  # the DC in which the game is building a path
    watches_exit=BOOL,  # by `process_ends`
)

Mouse = OwnStruct(
    "Mouse",
    confines=BOOL,  # the `confine_pointer` setting
    active=BOOL,  # the game window is the active window
    freed=BOOL,  # the player has released the pointer from the game
    clipped=BOOL,  # we have called ClipCursor
    wish=RECT,  # the game's ClipCursor rectangle, or empty
    parked=POINT,  # the game's SetCursorPos while the pointer was released
    parked_until=NANOSECONDS,
    last_seen=POINT,  # the position last reported while the game window was active
    exclusive=BOOL,  # DirectInput has acquired the mouse, and confines it
    is_read_by_device=BOOL,  # the game reads the mouse's motion from DirectInput
    revealed="int",  # calls of ShowCursor that we must undo
)

# At the real time `real`, the game's clocks read `game`. Since then they run at `percent` speed.
Warp = OwnStruct("Warp", real=NANOSECONDS, game=NANOSECONDS, percent="int")

# The frame limiter's state.
Pace = OwnStruct(
    "Pace",
    period=NANOSECONDS,  # 0 for no limit
    limits_all=BOOL,  # the player has set a limit, so it applies to flips and to every loop
    due=NANOSECONDS,  # the game time before which the next frame must not end
    drawn=BOOL,  # the game has drawn since the last frame ended
    drawer=DWORD,
    pixels="int64_t",  # drawn since the last frame ended
    is_whole=BOOL,  # those pixels are more than half of an output window
    answerer=DWORD,  # the thread that last read a message
    answers="int",  # how many more of that thread's blits count as a response to input
    beat="int",  # the strongest frame-end signal that the game gives
    doubts="int",  # weaker signals since the strongest last came
    looped=NANOSECONDS,  # when the game last asked for messages
    frames=DWORD,
    history=Array(NANOSECONDS, HISTORY.LENGTH),  # when the last frames ended, in a ring
)

# A DC on a surface's memory, with the plane, format and palette that it was created for.
Easel = OwnStruct(
    "Easel",
    memory=win32.D3DKMT_DESTROYDCFROMMEMORY,
    plane=Plane,
    format=DWORD,
    has_palette=BOOL,
    palette=Array(DWORD, 256),
)

# A GDI call of the game's that is being redirected to another DC, or scaled.
Stroke = OwnStruct(
    "Stroke",
    named=HANDLE,
    dc=HANDLE,
    source=HANDLE,
    doubled=BOOL,  # the call is made on the original DC too
    is_magnified=BOOL,  # `dc` is the original DC, with a scaling transform
    caller="int",  # a MODULE constant
    reads_screen=BOOL,  # `source` is on the primary surface
    scaled_source=BOOL,  # `source` is the original DC, with a scaling transform
)

# The presenter's copy of one output window's pixels.
Snapshot = OwnStruct(
    "Snapshot",
    area=RECT,  # the output window's rectangle when the snapshot was taken
    shadow=Image,  # the copy, in the primary surface's format
    frame=Plane,  # `shadow` as 32-bit pixels; null if those go straight to `target`
    high_res=Plane,  # the high-resolution frame, if there is one
    stale_mask=Plane,  # a byte for each pixel of `frame`, set where `high_res` is out of date
    target=Plane,  # the window surface
    viewport=RECT,
    filter="int",
    colours=Colours,
    is_fresh=BOOL,  # nothing has been converted yet
    is_edited=BOOL,  # `frame_converted` may change any pixel of the frame
    has_overlays=BOOL,
    changed=RECT,  # the part that differs from `target`
    shown=RECT,  # the part that must be presented, changed or not
)

VARIABLES = {"screen": Screen, "world": World, "mouse": Mouse, "pace": Pace}

_DC = Pointer(win32.D3DKMT_DESTROYDCFROMMEMORY)

# Compiled functions that Python, or generated C, calls.
COMPILED = [
    Function("void", "screen_follow_windows"),
    Function("void", "screen_touch", Pointer(RECT)),
    Function("void", "screen_refresh"),
    Function("void", "screen_expose"),
    Function(BOOL, "snapshot_take", Pointer(Snapshot), Pointer(Pane), BOOL),
    Function("void", "snapshot_draw", Pointer(Snapshot), Pointer(Layer), "int", Pointer(RECT)),
    Function("void", "draw_layer_alone", Pointer(Plane), Pointer(Layer)),
    Function("int", "detail_in", Pointer(Pane)),
    Function("void", "free_detail"),
    Function(RECT, "viewport_in", "int", "int"),
    Function(POINT, "picture_shape"),
    Function(RECT, "real_inside", HANDLE),
    Function(RECT, "real_frame", HANDLE),
    Function(RECT, "area_to_desktop", RECT),
    Function(RECT, "area_to_window", HANDLE, RECT),
    Function(Zoom, "zoom_of", HANDLE),
    Function(RECT, "client_area", HANDLE),
    Function("int", "role_of", HANDLE),
    Function(Pointer(Guest), "guest_of", HANDLE),
    Function("void", "damage", HANDLE, RECT, BOOL),
    Function(HANDLE, "visible_region", HANDLE),
    Function("void", "scale_window_region", HANDLE, Zoom),
    Function(Pointer(Guest), "subclass_window", HANDLE),
    Function(BOOL, "has_games_class", HANDLE),
    Function("void", "before_new_window"),
    Function("void", "confine_pointer"),
    Function("void", "follow_pointer_release"),
    Function("void", "patch_device_vtable", Pointer(Pointer(HANDLE))),
    Function("void", "drop_movie"),
    Function("void", "end_process", DWORD),
    Function(NANOSECONDS, "real_now"),
    Function(NANOSECONDS, "game_now"),
    Function(DWORD, "real_milliseconds", DWORD),
    Function("void", "set_speed", "int"),
    Function("void", "sleep_until", NANOSECONDS),
    Function("void", "frame_ends", "int"),
    Function("void", "palette_changed", "int"),
    Function("void", "frame_flipped", BOOL),
    Function("void", "await_whole_frame"),
    Function("void", "open_memory_dc", _DC, Pointer(Plane), DWORD, Pointer()),
    Function("void", "close_easels"),
    Function(BOOL, "stroke_begin", Pointer(Stroke), HANDLE, HANDLE, HANDLE),
    Function("int", "draw_dib", Pointer(Stroke), *["int"] * 11),
    Function("int", "draw_path_filled", Pointer(Stroke)),
    Function("int", "draw_path_outline", Pointer(Stroke)),
    Function("int", "draw_path_filled_and_outlined", Pointer(Stroke)),
    Function("void", "stroke_end", Pointer(Stroke)),
]

# Compiled functions that Windows, or SDL, calls.
CALLBACKS = [
    Function("LONG", "window_procedure_ansi", *system.MESSAGE),
    Function("LONG", "window_procedure_wide", *system.MESSAGE),
    Function("LONG", "queue_hook", "int", DWORD, Pointer(win32.MSG)),
    Function("LONG", "creation_hook", "int", DWORD, Pointer()),
    Function("LONG", "returned_hook", "int", DWORD, Pointer(win32.CWPRETSTRUCT)),
    Function("LONG", "sent_hook", "int", DWORD, Pointer(win32.CWPSTRUCT)),
    Function("LONG", "mouse_hook", "int", DWORD, Pointer(win32.MOUSEHOOKSTRUCT)),
    Function("LONG", "keyboard_hook", "int", DWORD, LONG),
    Function("LONG", "low_level_keyboard_hook", "int", DWORD, Pointer(win32.KBDLLHOOKSTRUCT)),
    Function("LONG", "low_level_mouse_hook", "int", DWORD, Pointer(POINT)),
    Function("LONG", "low_level_mouse_restorer", "int", DWORD, Pointer(POINT)),
    Function("HRESULT", "input_release", HANDLE),
    Function("HRESULT", "input_acquire", HANDLE),
    Function("HRESULT", "input_unacquire", HANDLE),
    Function("HRESULT", "input_get_state", HANDLE, DWORD, Pointer(BYTE)),
    Function("HRESULT", "input_get_data", HANDLE, DWORD, Pointer(BYTE), Pointer(DWORD), DWORD),
    Function("HRESULT", "input_set_level", HANDLE, HANDLE, DWORD),
    Function("void", "cue_timer", HANDLE, DWORD, HANDLE, DWORD),
    Function(BOOL, "collect_monitor", HANDLE, HANDLE, Pointer(RECT), Pointer(HANDLE)),
    Function(HANDLE, "dc_for_sdl", HANDLE),
    Function(DWORD, "wait_for_sdl", HANDLE, DWORD, BOOL),
]

# Functions of the core DLL's hand-written C.
LOADER = [
    Function(BOOL, "can_access", HANDLE, "size_t", BOOL),
    Function(DWORD, "mask_floats"),
    Function("void", "restore_floats", DWORD),
    Function("void", "enter_lock", Pointer()),
    Function("void", "exit_lock", Pointer()),
    Function(BOOL, "try_lock", Pointer()),
    Function("int", "leave_lock", Pointer()),
    Function("void", "return_to_lock", Pointer(), "int"),
    Function("int", "times_entered", Pointer()),
    Function("void", "await_signal", Pointer(DWORD), Pointer(), DWORD),
    Function("void", "send_signal", Pointer(DWORD)),
    Function(BOOL, "can_stop", DWORD),
    Function(BOOL, "request_stop", DWORD),
    Function(BOOL, "call_game", HANDLE, Pointer(HANDLE), "int", Pointer(LONG)),
    Function("void", "install_hooks"),
    Function("void", "overwrite", Pointer(HANDLE), HANDLE),
    Function("void", "set_tracing", BOOL),
    Function("void", "watch_slot", "int"),
    Function("void", "record_blit_slot", "int", "int"),
    Function(HANDLE, "code_of_slot", "int"),
    Function("void", "fail_to_start", Pointer("wchar_t")),
]

# Functions of freedirect-hooks.dll.
HOOKS_DLL = [
    Function(LONG, "module_kind", HANDLE),  # the MODULE kind that an address lies in
    Function(LONG, "thread_kind", HANDLE),  # the MODULE kind in which a thread started
    Function("void", "set_game_affinity", HANDLE),  # for the game's threads that start later
]

# Given a window, SDL subclasses it, restyles it and sends it messages. That changes what the game
# sees, and hangs unless the game is reading messages. So in our copy of SDL these imports do
# nothing: (name, arguments, result).
WITHHELD_FROM_SDL = [
    ("SetWindowLongW", 3, 0),
    ("GetWindowTextLengthW", 1, 0),
    ("GetWindowTextW", 3, 0),
    ("SetPropW", 3, 1),
    ("RemovePropW", 2, 0),
    ("RegisterClassExW", 1, 1),  # a game's own SDL needs the class name "SDL_app"
    ("DragAcceptFiles", 2, 0),
]
REPLACED_FOR_SDL = {"GetDC": "dc_for_sdl", "WaitForSingleObjectEx": "wait_for_sdl"}

# These are the SDL names that we use. The build takes their declarations from PySDL2.
SDL_NAMES = [
    "AUDIO_F32LSB",
    "AUDIO_S16LSB",
    "AUDIO_S32LSB",
    "AUDIO_U8",
    "SDL_AUDIO_ALLOW_SAMPLES_CHANGE",
    "SDL_AUDIO_STOPPED",
    "SDL_AudioInit",
    "SDL_CloseAudioDevice",
    "SDL_GetAudioDeviceName",
    "SDL_GetAudioDeviceStatus",
    "SDL_GetCurrentAudioDriver",
    "SDL_GetNumAudioDevices",
    "SDL_OpenAudioDevice",
    "SDL_PauseAudioDevice",
    "SDL_CreateRGBSurfaceWithFormat",
    "SDL_CreateWindowFrom",
    "SDL_DestroyWindow",
    "SDL_FreeSurface",
    "SDL_GetError",
    "SDL_GetWindowSurface",
    "SDL_HINT_OVERRIDE",
    "SDL_PIXELFORMAT_RGB888",
    "SDL_SetHintWithPriority",
    "SDL_UpdateWindowSurfaceRects",
    "SDL_UpperBlit",
    "SDL_VideoInit",
]
