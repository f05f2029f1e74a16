/* This program replays a recording. It only starts the runtime in its own folder. */
#include <windows.h>

int main(void)
{
    FARPROC any_export = GetProcAddress(LoadLibraryA("ddraw.dll"), "DllCanUnloadNow");

    if (any_export)
        any_export(); /* the first call starts the runtime */
    FARPROC replay = GetProcAddress(GetModuleHandleA("freedirect-core.dll"), "replay_recording");
    return !replay || !replay();
}
