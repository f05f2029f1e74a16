/* What DirectPlay's cases share. Their expectations are from the DirectX 7 SDK's documentation, and
   from what Wine's tests record of Windows. */
#pragma once
#include "../abi/harness.h"
#include <dplay.h>
#include <dplobby.h>

typedef struct {
    IDirectPlay4A *play;
    DPID me;
    HANDLE event;
} Game;

typedef struct {
    DPID from, to;
    DWORD size;
    union {
        DWORD type;
        char text[512];
        DPMSG_CREATEPLAYERORGROUP created;
        DPMSG_DESTROYPLAYERORGROUP destroyed;
        DPMSG_ADDPLAYERTOGROUP added;
        DPMSG_ADDGROUPTOGROUP nested;
        DPMSG_SETPLAYERORGROUPDATA data;
        DPMSG_SETPLAYERORGROUPNAME named;
        DPMSG_SETSESSIONDESC described;
        DPMSG_CHAT chat;
        DPMSG_SENDCOMPLETE sent;
    };
} Message;

#define APPLICATION {0x7e57}
#define SESSION(...) (&(DPSESSIONDESC2){sizeof(DPSESSIONDESC2), .guidApplication = APPLICATION, __VA_ARGS__})
#define NAME(short, long) (&(DPNAME){sizeof(DPNAME), 0, {(void *)short}, {(void *)long}})
#define ROOM(buffer) &(buffer), &(DWORD){sizeof(buffer)}

IDirectPlay4A *new_play(void);
/* Searches until a session answers. */
GUID find(IDirectPlay4A *play, DWORD flags);
void add_player(Game *game, const char *name);
/* Each has a player, and nothing left to receive. */
void meet(Game *host, Game *guest, DPSESSIONDESC2 *session);
/* Waits for the next message, which must be a system message of this type unless that is 0. */
Message *next(IDirectPlay4A *play, DWORD type);
void part(Game *host, Game *guest);
