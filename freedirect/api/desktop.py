"""What the desktop's Python shares with its compiled modules, and the calls that we intercept."""

from freedirect.api import win32
from freedirect.api.com import BOOL, BYTE, DWORD, HANDLE, RECT
from freedirect.api.model import Array, Function, OwnConstants, OwnStruct, Pointer
from freedirect.api.pixels import Effects, Image, Plane


class REFRESH(OwnConstants):
    """Of the monitor that the game believes in, in hertz."""

    RATE = 60


class PANES(OwnConstants):
    """How many windows can show parts of the screen at once."""

    AT_ONCE = 16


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

# The screen as the game believes it to be. `display_lock` guards it.
Screen = OwnStruct(
    "Screen",
    picture=Image,
    reach=RECT,
    colours=Colours,
    system_palette=Array(DWORD, 256),
    exclusive=BOOL,
    pending=BOOL,  # there is something new to present
    watched=BOOL,  # the game holds a pointer to the picture, and may write at any time
    homeless=RECT,  # drawn while there was no pane
    wake=HANDLE,  # a condition variable
    pane_count="int",
    panes=Array(Pane, PANES.AT_ONCE),
)

# The display mode as the game believes it to be.
World = OwnStruct(
    "World",
    window=HANDLE,  # the fullscreen window, if there is one
    window_area=RECT,  # where the game believes that window to be
    replaced=BOOL,  # the game has set a mode
    width="int",
    height="int",
    bits="int",  # zero: the desktop's own
    green_bits="int",  # at 16 bits
    desktop=RECT,
    viewport=RECT,  # where on the desktop the picture is
    exposed=BOOL,  # Windows has asked for the fullscreen window to be painted
)

# The presenter's copy of one pane.
Snapshot = OwnStruct(
    "Snapshot",
    area=RECT,  # the pane's, when it was taken
    shadow=Image,
    frame=Plane,  # the shadow in the canvas's format; only there if the picture is scaled
    canvas=Plane,
    viewport=RECT,
    filter="int",
    colours=Colours,
    fresh=BOOL,  # nothing has been converted yet
    layered=BOOL,  # overlays were drawn on it
    changed=RECT,  # differs from what the canvas has
    shown=RECT,  # must go to the window, changed or not
)

VARIABLES = {"screen": Screen, "world": World}

COMPILED = [
    Function("void", "screen_follow_windows"),
    Function("void", "screen_touch", Pointer(RECT)),
    Function("void", "screen_refresh"),
    Function("void", "screen_watch"),
    Function(BOOL, "snapshot_take", Pointer(Snapshot), Pointer(Pane), BOOL),
    Function("void", "snapshot_draw", Pointer(Snapshot), Pointer(Layer), "int", Pointer(RECT)),
]

# Compiled functions that Windows calls.
CALLBACKS = [
    Function("LONG", "window_procedure_ansi", *win32.MESSAGE),
    Function("LONG", "window_procedure_wide", *win32.MESSAGE),
    Function("LONG", "message_hook", "int", "DWORD", Pointer(win32.MSG)),
]

# The game's imports that go to `hook_<name>` instead.
HOOKS = {
    "ClipCursor": "user32",
    "CreateBitmap": "gdi32",
    "EnumDisplaySettingsA": "user32",
    "EnumDisplaySettingsW": "user32",
    "GetClientRect": "user32",
    "GetClipCursor": "user32",
    "GetCursorPos": "user32",
    "GetDeviceCaps": "gdi32",
    "GetSystemMetrics": "user32",
    "GetSystemPaletteEntries": "gdi32",
    "GetWindowRect": "user32",
    "MoveWindow": "user32",
    "SetCursorPos": "user32",
    "SetWindowPos": "user32",
}
# Games ask these before their first DirectX call, so they start the runtime themselves.
EARLY_HOOKS = ["GetDeviceCaps"]

# Given a window, SDL subclasses it, restyles it and sends it messages. That changes what the game
# sees, and hangs unless the game is reading messages. So in our copy of SDL these imports do
# nothing: (DLL, name, arguments, result).
WITHHELD_FROM_SDL = [
    ("user32", "SetWindowLongW", 3, 0),
    ("user32", "GetWindowTextLengthW", 1, 0),
    ("user32", "GetWindowTextW", 3, 0),
    ("user32", "SetPropW", 3, 1),
    ("user32", "RemovePropW", 2, 0),
    ("user32", "RegisterClassExW", 1, 1),  # a game's own SDL needs the class name "SDL_app"
    ("shell32", "DragAcceptFiles", 2, 0),
]

# What we use of SDL. The build takes their declarations from PySDL2.
SDL_NAMES = [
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
