/* The program in which a recording is replayed. It only starts the runtime that lies beside it. */
#include <windows.h>

int main(void)
{
    FARPROC any_export = GetProcAddress(LoadLibraryA("ddraw.dll"), "DllCanUnloadNow");

    if (any_export)
        any_export();
    FARPROC replay = GetProcAddress(GetModuleHandleA("freedirect-core.dll"), "replay_recording");
    return !replay || !replay();
}
