/* This header declares the helpers of the DirectPlay cases. The cases' expectations come from the
   DirectX 7 SDK's documentation, and from what Wine's tests record of Windows. */
#pragma once
#include "../abi/harness.h"
#include <dplay.h>
#include <dplobby.h>

typedef struct {
    IDirectPlay4A *play;
    DPID player_id;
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
#define BUFFER_AND_SIZE(buffer) &(buffer), &(DWORD){sizeof(buffer)}

IDirectPlay4A *new_play(void);
/* Search until a session replies, and return its GUID. */
GUID find_session(IDirectPlay4A *play, DWORD flags);
void add_player(Game *game, const char *name);
/* Open a session between two games, each with a player and an empty inbox. */
void start_session(Game *host, Game *guest, DPSESSIONDESC2 *session);
/* Wait for the next message, which must be a system message of this type unless that is 0. */
Message *next_message(IDirectPlay4A *play, DWORD type);
void end_session(Game *host, Game *guest);
