/* This file implements the helpers that play.h declares. */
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

GUID find_session(IDirectPlay4A *play, DWORD flags)
{
    GUID instance;

    OK(play, EnumSessions, SESSION(), 100, take_first, &instance, flags);
    return instance;
}

void add_player(Game *game, const char *name)
{
    game->event = CreateEventA(NULL, FALSE, FALSE, NULL);
    OK(game->play, CreatePlayer, &game->player_id, NAME(name, NULL), game->event, NULL, 0, 0);
}

void start_session(Game *host, Game *guest, DPSESSIONDESC2 *session)
{
    host->play = new_play(), guest->play = new_play();
    OK(host->play, Open, session, DPOPEN_CREATE);
    add_player(host, "host");
    GUID instance = find_session(guest->play, DPENUMSESSIONS_PASSWORDREQUIRED);
    OK(guest->play, Open, SESSION(.guidInstance = instance, .lpszPasswordA = session->lpszPasswordA), DPOPEN_JOIN);
    add_player(guest, "guest");
    SAME(WaitForSingleObject(host->event, 30000), WAIT_OBJECT_0);
    SAME(next_message(host->play, DPSYS_CREATEPLAYERORGROUP)->created.dpId, guest->player_id);
}

Message *next_message(IDirectPlay4A *play, DWORD type)
{
    static Message received;
    HRESULT result = DPERR_NOMESSAGES;

    for (int tries = 0; result == DPERR_NOMESSAGES && tries < 3000; Sleep(tries++ ? 10 : 0)) {
        received.size = sizeof received.text;
        result = CALL(play, Receive, &received.from, &received.to, DPRECEIVE_ALL, received.text, &received.size);
    }
    SAME(result, DP_OK);
    SAME(received.from == DPID_SYSMSG ? received.type : 0, type);
    return &received;
}

void end_session(Game *host, Game *guest)
{
    SAME(CALL(guest->play, Release), 0);
    SAME(CALL(host->play, Release), 0);
}
