#include "../abi/harness.h"
#include <initguid.h>
#include "play.h"

IDirectPlay4A *new_play(void)
{
    IDirectPlay *first;

    SAME(DirectPlayCreate((GUID *)&DPSPGUID_TCPIP, &first, NULL), DP_OK);
    IDirectPlay4A *play = AS(IDirectPlay4A, first);
    CALL(first, Release);
    return play;
}

static BOOL WINAPI take_first(const DPSESSIONDESC2 *session, DWORD *timeout, DWORD flags, void *instance)
{
    if (session)
        *(GUID *)instance = session->guidInstance;
    return !session;
}

GUID find(IDirectPlay4A *play, DWORD flags)
{
    GUID instance;

    OK(play, EnumSessions, SESSION(), 100, take_first, &instance, flags);
    return instance;
}

void add_player(Game *game, const char *name)
{
    game->event = CreateEventA(NULL, FALSE, FALSE, NULL);
    OK(game->play, CreatePlayer, &game->me, NAME(name, NULL), game->event, NULL, 0, 0);
}

void meet(Game *host, Game *guest, DPSESSIONDESC2 *session)
{
    host->play = new_play(), guest->play = new_play();
    OK(host->play, Open, session, DPOPEN_CREATE);
    add_player(host, "host");
    GUID instance = find(guest->play, DPENUMSESSIONS_PASSWORDREQUIRED);
    OK(guest->play, Open, SESSION(.guidInstance = instance, .lpszPasswordA = session->lpszPasswordA), DPOPEN_JOIN);
    add_player(guest, "guest");
    SAME(WaitForSingleObject(host->event, 30000), WAIT_OBJECT_0);
    SAME(next(host->play, DPSYS_CREATEPLAYERORGROUP)->created.dpId, guest->me);
}

Message *next(IDirectPlay4A *play, DWORD type)
{
    static Message got;
    HRESULT result = DPERR_NOMESSAGES;

    for (int tries = 0; result == DPERR_NOMESSAGES && tries < 3000; Sleep(tries++ ? 10 : 0)) {
        got.size = sizeof got.text;
        result = CALL(play, Receive, &got.from, &got.to, DPRECEIVE_ALL, got.text, &got.size);
    }
    SAME(result, DP_OK);
    SAME(got.from == DPID_SYSMSG ? got.type : 0, type);
    return &got;
}

void part(Game *host, Game *guest)
{
    SAME(CALL(guest->play, Release), 0);
    SAME(CALL(host->play, Release), 0);
}
