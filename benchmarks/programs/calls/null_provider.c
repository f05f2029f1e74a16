/* This DLL is a DirectPlay service provider that succeeds and does nothing. It replaces Wine 8's dpwsockx.dll,
   which cannot open a session, so that Wine's dplayx.dll has players and groups to work on. */
#include <windows.h>

/* These are the numbers of the callbacks that take no argument, and the total. */
enum { CLOSE = 4, SHUTDOWN = 14, CALLBACKS = 22 };

typedef struct { DWORD size, version; void *functions[CALLBACKS]; } Callbacks;

static HRESULT WINAPI succeed(void *data)
{
    return S_OK;
}

/* The argument is an SPINITDATA, which begins with the address of the callbacks. */
HRESULT WINAPI SPInit(Callbacks **callbacks)
{
    for (int i = 0; i < CALLBACKS; i++)
        (*callbacks)->functions[i] = i == CLOSE || i == SHUTDOWN ? NULL : succeed;
    return S_OK;
}
