/* This DirectX 2 style game imports dplay.dll by ordinal, and plays against itself. */
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>
#include <dplay.h>

#define OK(call) ((call) == DP_OK || (printf("%s failed\n", #call), exit(1), 0))

HRESULT WINAPI create(GUID *, IDirectPlay **, IUnknown *) __asm__("_DirectPlayCreate");
HRESULT WINAPI enumerate(LPDPENUMDPCALLBACKA, void *) __asm__("_DirectPlayEnumerate");

/* This struct is from the DirectX 2 SDK's dplay.h. */
typedef struct {
    DWORD dwType, dwPlayerType, dpId;
    char szLongName[52], szShortName[20];
    DWORD dwCurrentPlayers;
} DPMSG_ADDPLAYER;

static BOOL WINAPI take_provider(GUID *provider, char *name, DWORD major, DWORD minor, void *chosen)
{
    *(GUID **)chosen = provider;
    return !strstr(name, "IPX");
}

static BOOL WINAPI take_session(DPSESSIONDESC *session, void *number, DWORD *timeout, DWORD flags)
{
    if (session && !strcmp(session->szSessionName, "Old times") && session->dwUser3 == 3)
        *(DWORD *)number = session->dwSession;
    return !session;
}

static BOOL WINAPI take_remote(DPID player, char *friendly, char *formal, DWORD flags, void *found)
{
    if (flags & DPENUMPLAYERS_REMOTE && !strcmp(friendly, "Ann") && !strcmp(formal, ""))
        *(DPID *)found = player;
    return TRUE;
}

static DWORD receive(IDirectPlay *play, HANDLE event, void *message)
{
    DPID from, to;
    DWORD size;

    while (size = 200, IDirectPlay_Receive(play, &from, &to, DPRECEIVE_ALL, message, &size))
        OK(WaitForSingleObject(event, 30000));
    return size;
}

int main(void)
{
    DPSESSIONDESC hosted = {sizeof hosted, {1996}, .dwMaxPlayers = 4, .dwFlags = DPOPEN_CREATE,
                          .szSessionName = "Old times", .szPassword = "word", .dwUser3 = 3};
    DPSESSIONDESC requested = {sizeof requested, {1996}, .dwFlags = DPOPEN_JOIN, .szPassword = "word"};
    union { DPMSG_ADDPLAYER added; DWORD words[50]; char text[200]; } message;
    IDirectPlay *host, *guest;
    HANDLE for_ann, for_bob;
    DPID ann, bob, seen = 0;
    GUID *provider;
    char name[20];
    DPCAPS caps = {28, .dwMaxLocalPlayers = 7}; /* DirectX 2's DPCAPS ends before this field */

    setvbuf(stdout, NULL, _IONBF, 0);
    OK(enumerate(take_provider, &provider));
    OK(create(provider, &host, NULL));
    OK(create(provider, &guest, NULL));
    OK(IDirectPlay_Open(host, &hosted));
    OK(IDirectPlay_CreatePlayer(host, &ann, "Ann", NULL, &for_ann));
    OK(IDirectPlay_GetCaps(host, &caps));
    OK(IDirectPlay_GetPlayerCaps(host, ann, &caps));
    OK(!caps.dwMaxBufferSize || caps.dwSize != 28 || caps.dwMaxLocalPlayers != 7);
    OK(IDirectPlay_EnumSessions(guest, &requested, 200, take_session, &requested.dwSession, DPENUMSESSIONS_AVAILABLE));
    OK(IDirectPlay_EnableNewPlayers(host, FALSE));
    OK(IDirectPlay_Open(guest, &requested) - DPERR_NONEWPLAYERS);
    OK(IDirectPlay_EnableNewPlayers(host, TRUE));
    OK(IDirectPlay_Open(guest, &requested));
    OK(IDirectPlay_CreatePlayer(guest, &bob, "Bob", "Robert", &for_bob));
    OK(IDirectPlay_EnumPlayers(guest, 0, take_remote, &seen, 0));
    OK(IDirectPlay_GetPlayerName(guest, seen, name, &(DWORD){sizeof name}, NULL, NULL));
    OK(IDirectPlay_Send(guest, bob, seen, DPSEND_GUARANTEED, "hello", 6));

    if (receive(host, for_ann, &message) == sizeof message.added && message.added.dpId == bob)
        printf("%s sees %s (%s) come\n", name, message.added.szShortName, message.added.szLongName);
    receive(host, for_ann, &message);
    printf("Ann hears %s\n", message.text);
    IDirectPlay_Release(host);
    if (receive(guest, for_bob, &message) == 8 && message.words[0] == 5 && message.words[1] == ann)
        printf("Bob sees the host go\n");
    OK(IDirectPlay_Send(guest, bob, 0, DPSEND_GUARANTEED, "alone", 6));
    return IDirectPlay_Release(guest);
}
