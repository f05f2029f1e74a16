"""This module declares each of the user's settings once.

The commented `freedirect.ini`, the manual's table, `freedirect config` and the environment
variables are all derived from the `Settings` class.
"""

from __future__ import annotations

from freedirect.settings.keys import Hotkey
from freedirect.settings.kinds import (
    Choice,
    Factor,
    Folder,
    Host,
    Integer,
    Keyword,
    Name,
    NewFile,
    Plugins,
    Sizes,
    Switch,
)
from freedirect.settings.loading import SettingsBase


class Settings(SettingsBase):
    window = Keyword(
        "auto fullscreen windowed",
        "auto",
        "Fullscreen is a borderless window. Windowed can be resized, and scales the picture. "
        "Auto does as the game asks.",
        borderless="fullscreen",
        window="windowed",
    )
    scaling = Keyword(
        "aspect integer stretch",
        "aspect",
        "How the picture fills the window: keeping its shape, in whole multiples, or to the edges. "
        "Aspect shows 320x200 and 640x400 at 4:3.",
    )
    filter = Keyword(
        "nearest linear sharp pixel_art crt",
        "nearest",
        "How pixels are enlarged. Sharp is sharp bilinear.",
    )
    monitor = Integer(
        {"auto": 0},
        16,
        "auto",
        "The monitor for fullscreen. 1 is the primary, and the others count from left to right. "
        "Auto is the one that the window is on.",
    )
    confine_pointer = Switch("on", "Whether the mouse pointer is kept inside the picture.")
    run_in_background = Switch("off", "When on, the game is not told that it has lost the focus.")

    enable_vsync = Switch("on", "Whether Flip limits the game to 60 frames a second.")
    frame_limit: Integer[int | None] = Integer(
        {"auto": None, "off": 0, "0": 0},
        1000,
        "auto",
        "The most frames a second. Auto limits whole frames to 60, unless enable_vsync is off. "
        "A number also limits a game that draws only small parts, and may slow its loading.",
    )
    speed = Factor(0.25, 8, "1", "How fast the game runs. 2x, 0,5 and 50% are understood too.")
    single_core = Switch(
        "on",
        "Whether the game's own threads all run on one processor core, as they did in its day.",
    )

    desktop_depth = Choice(
        {"auto": 0, "8": 8, "16": 16, "24": 24, "32": 32},
        "auto",
        "The bits a pixel that the desktop seems to have. "
        "A game that sets a palette in a window needs 8.",
    )
    high_colour = Choice(
        {"565": 565, "555": 555},
        "565",
        "The bits of red, green and blue in 16-bit modes. "
        "Try 555 if such a game looks green or purple.",
    )
    mode_list = Keyword(
        "usual short",
        "usual",
        "How many display modes the game is offered: 64, or 32 without the large and wide ones. "
        "Try short if a game crashes when it starts or opens its video options.",
    )
    extra_modes = Sizes("none", "More display modes to offer the game, besides those of mode_list.")

    renderer = Name(
        "auto",
        "What draws Direct3D: software or opengl. Auto takes OpenGL if there is a graphics card.",
    )
    resolution = Keyword(
        "window game",
        "window",
        "Whether OpenGL draws Direct3D at the window's resolution, or at the game's own.",
    )
    table_fog = Keyword(
        "auto w z",
        "auto",
        "The depth that table fog uses when the game sets no perspective matrix: the distance from "
        "the eye (w), or the depth buffer's value (z). Auto chooses by the range of the fog.",
    )
    clamp_depth = Switch(
        "on",
        "Whether vertices that the game has projected beyond the far plane are drawn at that "
        "plane. Off clips them.",
    )

    install_dsound = Switch(
        "on",
        "Whether install and run place dsound.dll. Off leaves sound to another or the system's.",
    )
    volume = Integer({"0": 0, "off": 0}, 100, "100", "How loud all sound is, in percent.")
    sound_device = Name(
        "auto", "A part of the name of the device to play on. Auto follows the system's default."
    )
    sound_latency = Integer(
        {"auto": 0},
        300,
        "auto",
        "Milliseconds of sound that wait to be played, from 20 up. "
        "Auto is the least that the device takes. Try 100 if it crackles.",
    )
    sound_in_background = Switch("off", "Whether the game is heard while it lacks the focus.")

    install_dplay: Choice[bool | None] = Choice(
        {"auto": None, **Switch.WORDS},
        "auto",
        "Whether install and run place dplayx.dll and dplay.dll. "
        "Auto does if a program or DLL in the game's folder names DirectPlay.",
    )
    address = Host(
        "auto", "A machine to ask for DirectPlay sessions, as well as the local network."
    )

    show_overlay = Switch("off", "Whether the frame rate and a graph of frame times are shown.")
    screenshot_folder = Folder("screenshots", "Where screenshots go, from the game's folder.")

    trace = Switch("off", "Whether each DirectX call is written to a new file beside the game.")
    trace_limit: Integer[int] = Integer({}, 2000, "64", "The megabytes at which a trace ends.")
    record = NewFile("off", "A new file for a recording of the picture, from the game's folder.")
    diagnostics = Switch("off", "Whether the log gets a heartbeat each second, and leaks at exit.")
    debug_ddraw = Switch("off", "Whether the log reports modes, surfaces and palettes.")
    debug_presentation = Switch("off", "Whether the log reports each frame that is shown.")
    debug_colorkey = Switch("off", "Whether the log reports colour keys, and what they skip.")
    debug_perf = Switch("off", "Whether the log gets the frame rate each second.")
    debug_primary_clear = Switch("off", "Whether magenta shows wherever the picture is black.")
    debug_dsound_format = Switch("off", "Whether the log reports sound formats, and the device.")

    plugins = Plugins(
        "dump replace colour_blindness",
        "none",
        "Python that gets the game's frames, surfaces and sounds. Name only files that you trust.",
    )
    colour_vision = Keyword(
        "deutan protan tritan",
        "deutan",
        "For the plug-in colour_blindness: whether green, red or blue is hard to see.",
        deuteranopia="deutan",
        protanopia="protan",
        tritanopia="tritan",
    )

    key_fullscreen = Hotkey("Alt+Enter", "Switches between fullscreen and a window.")
    key_screenshot = Hotkey("Ctrl+Shift+S", "Saves a screenshot.")
    key_overlay = Hotkey("Ctrl+Shift+O", "Shows or hides the HUD, which has the frame rate.")
    key_filter = Hotkey("Ctrl+Shift+F", "Changes to the next filter.")
    key_pointer = Hotkey(
        "Ctrl+Shift+M", "Releases the pointer. A click in the picture captures it again."
    )
    key_faster = Hotkey("Ctrl+Shift+PageUp", "Speeds the game up.")
    key_slower = Hotkey("Ctrl+Shift+PageDown", "Slows the game down.")
    key_normal_speed = Hotkey("Ctrl+Shift+Home", "Returns to normal speed.")


settings = Settings()
