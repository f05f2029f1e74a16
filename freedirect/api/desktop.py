"""What the desktop's Python shares with its compiled modules."""

from freedirect.api import system, win32
from freedirect.api.com import BOOL, BYTE, DWORD, HANDLE, LONG, POINT, RECT
from freedirect.api.model import Array, Function, OwnConstants, OwnStruct, Pointer
from freedirect.api.pixels import Effects, Image, Plane

NANOSECONDS = "int64_t"


class TIME(OwnConstants):
    MILLISECOND = 10**6
    SECOND = 10**9


class REFRESH(OwnConstants):
    """Of the monitor that the game believes in, in hertz."""

    RATE = 60


class PANES(OwnConstants):
    """How many windows can show parts of the screen at once."""

    AT_ONCE = 16


class GUESTS(OwnConstants):
    """How many of the game's windows can be scaled with the picture at once."""

    AT_ONCE = 1024


class MONITORS(OwnConstants):
    AT_ONCE = 16


class HOTKEYS(OwnConstants):
    AT_ONCE = 16


class HISTORY(OwnConstants):
    """How many frames' times are kept."""

    LENGTH = 128


class FINENESS(OwnConstants):
    """The limits of drawing Direct3D finer than the game asks."""

    MOST = 8
    PIXELS = 5_000_000


class SCALING(OwnConstants):
    ASPECT = 0
    INTEGER = 1
    STRETCH = 2


class STAGE(OwnConstants):
    """The style bits that are ours to choose on the window that shows the picture."""

    FRAME = win32.WS.OVERLAPPEDWINDOW | win32.WS.MAXIMIZE


class ROLE(OwnConstants):
    """How a window is scaled."""

    NONE = 0
    PICTURE = 1  # the game draws it into the primary surface
    OWN = 2  # a dialog or popup, which the game draws on a DC that scales
    CONTROL = 3  # Windows draws it, with a larger font


class BEAT(OwnConstants):
    """What can end a frame. While a game gives one of these signs, the lower ones do not count."""

    WAIT = 0  # it waits for a message
    PALETTE = 1  # it has changed most of the palette
    LOCK = 2  # it may have written most of the picture through a pointer
    COPY = 3  # it has blitted most of the picture
    POLL = 4  # it has found no message
    FLIP = 5


class MODULE(OwnConstants):
    """The kinds of module in the process. A module's kind decides which of its calls are hooked."""

    OURS = 1
    DESKTOP = 2  # the window manager, a driver, or another API that needs the real desktop
    CONTROLS = 4  # it implements controls, which work in real pixels
    RUNTIME = 8  # it runs the game's code on threads that it starts
    LIBRARY = 16  # it works for the game
    MOVIES = 32  # a library that plays movies
    GAME = 64
    GAME_THREADS = GAME | RUNTIME
    GAME_WINDOWS = GAME | LIBRARY | MOVIES


class KEYS(OwnConstants):
    """The ways in which a game reads the keyboard. Each one follows the hotkeys by itself."""

    MESSAGES = 0
    KEYBOARD_HOOK = 1
    LOW_LEVEL_HOOK = 2
    RAW_INPUT = 3
    ASYNC_STATE = 4
    DEVICE_STATE = 5
    DEVICE_EVENTS = 6
    WAYS = 7


# A window onto the screen. `area` is in screen coordinates; the other two start at its corner.
Pane = OwnStruct(
    "Pane",
    window=HANDLE,
    area=RECT,
    dirty=RECT,  # drawn since the last snapshot
    drawn=RECT,  # drawn at any time
)

Colours = OwnStruct(
    "Colours",
    palette=Array(DWORD, 256),
    toned=BOOL,
    tone=Array(BYTE, 3 * 256),  # the gamma ramp and the colour controls, as one table
)

# An overlay: the part `taken` of an image, over `area` of the screen.
Layer = OwnStruct("Layer", image=Image, taken=RECT, area=RECT, effects=Effects)

# What Direct3D drew in one pane, finer than the primary surface can hold it.
Detail = OwnStruct(
    "Detail",
    wanted=BOOL,  # by the setting, and the renderer can draw it
    window=HANDLE,
    fineness="int",  # zero while there is none
    colours=Plane,  # 0xAARRGGBB; its memory, from malloc, holds the next two as well
    expected=Plane,  # the primary's pixels that the colours stand for
    covered=Plane,  # a byte for each of those, which is set where the colours are out of date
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

# A window is `over / under` times as large as the game thinks, from `corner` on.
Zoom = OwnStruct("Zoom", over=POINT, under=POINT, corner=POINT)

# A window whose procedure we have replaced.
Guest = OwnStruct(
    "Guest",
    window=HANDLE,
    procedure=HANDLE,
    role="int",
    place=RECT,  # in the game's pixels, within its parent
    zoom=Zoom,
    font=HANDLE,  # a control's, as the game gave it
    is_printed=BOOL,  # a transparent control, which we ask to draw itself into the picture
    damaged=RECT,  # what the game itself expects to paint again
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
    confines=BOOL,  # the setting
    active=BOOL,  # the stage is the active window
    freed=BOOL,  # by the player
    clipped=BOOL,  # by us
    wish=RECT,  # where the game wants it kept, if anywhere
    parked=POINT,  # where the game has tried to put it while it was free
    parked_until=NANOSECONDS,
    last_seen=POINT,  # where the game last found it while the stage was active
    exclusive=BOOL,  # DirectInput has taken it, and confines it
    is_read_by_device=BOOL,  # the game reads its motion from DirectInput
    revealed="int",  # calls of ShowCursor that we must take back
)

# From the moment `real` on, the game's clocks read `game`, and run at this speed.
Warp = OwnStruct("Warp", real=NANOSECONDS, game=NANOSECONDS, percent="int")

Pace = OwnStruct(
    "Pace",
    period=NANOSECONDS,  # zero: no limit
    limits_all=BOOL,  # the player has named a limit, so it applies to flips and to every loop
    due=NANOSECONDS,
    drawn=BOOL,  # since the last frame ended
    drawer=DWORD,  # by this thread
    pixels="int64_t",  # drawn since the last frame ended
    is_whole=BOOL,  # those are more than half of the picture
    answerer=DWORD,  # a thread whose last message came from the player
    answers="int",  # how many more of that thread's blits count as its answer to the message
    beat="int",  # the surest sign that it gives
    doubts="int",  # lesser signs since then
    looped=NANOSECONDS,  # when it last asked for messages
    frames=DWORD,
    history=Array(NANOSECONDS, HISTORY.LENGTH),  # when the last frames ended, in a ring
)

# A DC on a surface's memory, and what it was made for.
Easel = OwnStruct(
    "Easel",
    memory=win32.D3DKMT_DESTROYDCFROMMEMORY,
    plane=Plane,
    format=DWORD,
    has_palette=BOOL,
    palette=Array(DWORD, 256),
)

# One GDI call of the game's, on its way to another DC than it named.
Stroke = OwnStruct(
    "Stroke",
    named=HANDLE,
    dc=HANDLE,
    source=HANDLE,
    doubled=BOOL,  # it goes to the named DC as well
    is_magnified=BOOL,  # `dc` is the named one, with a transform that scales
    caller="int",  # its kind of MODULE
    reads_screen=BOOL,  # `source` is on the primary surface
    scaled_source=BOOL,  # `source` is the named one, with a transform that scales
)

# The presenter's copy of one pane.
Snapshot = OwnStruct(
    "Snapshot",
    area=RECT,  # the pane's, when it was taken
    shadow=Image,
    frame=Plane,  # the shadow in the canvas's format; only there if the picture is scaled
    fine=Plane,  # the frame with its detail, if it has any
    coarse=Plane,  # a byte for each pixel of the frame, which is set where it has none
    canvas=Plane,
    viewport=RECT,
    filter="int",
    colours=Colours,
    fresh=BOOL,  # nothing has been converted yet
    retouched=BOOL,  # `frame_converted` may change any of its pixels
    layered=BOOL,  # overlays were drawn on it
    changed=RECT,  # differs from what the canvas has
    shown=RECT,  # must go to the window, changed or not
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

# What the core's hand-written C offers.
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

# What freedirect-hooks.dll offers.
HOOKS_DLL = [
    Function(LONG, "module_kind", HANDLE),  # of the module that an address lies in
    Function(LONG, "thread_kind", HANDLE),  # of the module in which a thread has started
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

# What we use of SDL. The build takes their declarations from PySDL2.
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
