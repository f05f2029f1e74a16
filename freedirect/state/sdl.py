"""This module lists what we use of SDL, and the imports that we replace in our copy."""

# Given a window, SDL subclasses it, restyles it and sends it messages. That changes what the game
# sees, and hangs unless the game is reading messages. So in our copy of SDL these imports do
# nothing. Each entry has the function's name, its number of arguments, and the result to return.
DISABLED_IMPORTS = [
    ("SetWindowLongW", 3, 0),
    ("GetWindowTextLengthW", 1, 0),
    ("GetWindowTextW", 3, 0),
    ("SetPropW", 3, 1),
    ("RemovePropW", 2, 0),
    ("RegisterClassExW", 1, 1),  # a game's own SDL needs the class name "SDL_app"
    ("DragAcceptFiles", 2, 0),
]
# These imports go to our compiled functions instead.
REPLACED_IMPORTS = {"GetDC": "get_dc_for_sdl", "WaitForSingleObjectEx": "wait_for_sdl"}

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
    "SDL_DisableScreenSaver",
    "SDL_FreeSurface",
    "SDL_GetCurrentVideoDriver",
    "SDL_GetError",
    "SDL_GetWindowSurface",
    "SDL_HINT_OVERRIDE",
    "SDL_PIXELFORMAT_RGB888",
    "SDL_SetHintWithPriority",
    "SDL_UpdateWindowSurfaceRects",
    "SDL_UpperBlit",
    "SDL_VideoInit",
]
