/* This sample is a tug of war for two, over DirectPlay. Each line of input pulls the rope.

     tug host    begins a game            pulls=N     pulls N times for each line
     tug         finds one, and joins     protocol    hosts with DPSESSION_DIRECTPLAYPROTOCOL
                                          ipx         asks for that provider

   If the host leaves, the other player becomes the host, and a new player can join. */
#include <stdio.h>
#include "sample.h"
#include <initguid.h>
#include <dplay.h>

DEFINE_GUID(TUG, 0x7067f0a1, 0x51c3, 0x4b8e, 0x9a, 0x27, 0x3c, 0x5d, 0x0e, 0x61, 0x74, 0x75);

typedef struct {
    DWORD number; /* The pulls of each line of input are numbered from 1. */
    DWORD total;
} Pull;

static IDirectPlay4A *play;
static DPID player_id;
static HANDLE message_event;
static LONG rope_position;

static BOOL WINAPI choose_provider(const GUID *provider, void *address, DWORD size, const DPNAME *name,
                                   DWORD flags, void *context)
{
    if (!IsEqualGUID(provider, option("ipx", 0) ? &DPSPGUID_IPX : &DPSPGUID_TCPIP))
        return TRUE;
    MUST(IDirectPlayX_InitializeConnection(play, address, 0));
    return FALSE;
}

static BOOL WINAPI choose_session(const DPSESSIONDESC2 *session, DWORD *timeout, DWORD flags, void *instance)
{
    if (flags & DPESC_TIMEDOUT)
        return TRUE; /* Keep searching. */
    printf("found %s\n", session->lpszSessionNameA);
    *(GUID *)instance = session->guidInstance;
    return FALSE;
}

static void open_session(void)
{
    DPSESSIONDESC2 session = {sizeof session, .guidApplication = TUG};

    if (option("host", 0)) {
        session.dwFlags = DPSESSION_MIGRATEHOST | DPSESSION_KEEPALIVE |
                          (option("protocol", 0) ? DPSESSION_DIRECTPLAYPROTOCOL : 0);
        session.dwMaxPlayers = 2;
        session.lpszSessionNameA = "Tug of war";
        MUST(IDirectPlayX_Open(play, &session, DPOPEN_CREATE));
    } else {
        MUST(IDirectPlayX_EnumSessions(play, &session, 500, choose_session, &session.guidInstance, 0));
        MUST(IDirectPlayX_Open(play, &session, DPOPEN_JOIN));
    }
}

static void handle_system_message(const DPMSG_GENERIC *system)
{
    if (system->dwType == DPSYS_CREATEPLAYERORGROUP)
        printf("%s has come\n", ((DPMSG_CREATEPLAYERORGROUP *)system)->dpnName.lpszShortNameA);
    else if (system->dwType == DPSYS_DESTROYPLAYERORGROUP)
        printf("%s has gone\n", ((DPMSG_DESTROYPLAYERORGROUP *)system)->dpnName.lpszShortNameA);
    else if (system->dwType == DPSYS_HOST)
        printf("you are the host\n");
    else if (system->dwType == DPSYS_SESSIONLOST)
        printf("the session is lost\n");
}

static void handle_pull(const Pull *pull)
{
    static DWORD last;

    if (pull->number != last + 1)
        printf("pull %lu came after pull %lu\n", pull->number, last);
    last = pull->number == pull->total ? 0 : pull->number;
    LONG position = InterlockedDecrement(&rope_position);
    if (!last)
        printf("they pulled %lu times: the rope is at %ld\n", pull->total, position);
}

static DWORD WINAPI receive_messages(void *unused)
{
    union { DPMSG_GENERIC system; Pull pull; char buffer[1024]; } message;
    DPID from, to;
    DWORD size;

    while (WaitForSingleObject(message_event, INFINITE) == WAIT_OBJECT_0)
        while (size = sizeof message, IDirectPlayX_Receive(play, &from, &to, DPRECEIVE_ALL, &message, &size) == DP_OK)
            if (from == DPID_SYSMSG)
                handle_system_message(&message.system);
            else
                handle_pull(&message.pull);
    return 0;
}

int main(void)
{
    DPNAME name = {sizeof name, .lpszShortNameA = option("host", 0) ? "Red" : "Blue"};
    char line[80];

    setvbuf(stdout, NULL, _IONBF, 0);
    CoInitialize(NULL);
    MUST(CoCreateInstance(&CLSID_DirectPlay, NULL, CLSCTX_INPROC_SERVER, &IID_IDirectPlay4A, (void **)&play));
    MUST(IDirectPlayX_EnumConnections(play, &TUG, choose_provider, NULL, 0));
    open_session();
    message_event = CreateEventA(NULL, FALSE, FALSE, NULL);
    MUST(IDirectPlayX_CreatePlayer(play, &player_id, &name, message_event, NULL, 0, 0));
    printf("you are %s\n", name.lpszShortNameA);
    CreateThread(NULL, 0, receive_messages, NULL, 0, NULL);

    while (fgets(line, sizeof line, stdin))
        for (Pull pull = {1, option("pulls", 1)}; pull.number <= pull.total; pull.number++) {
            MUST(IDirectPlayX_Send(play, player_id, DPID_ALLPLAYERS, DPSEND_GUARANTEED, &pull, sizeof pull));
            InterlockedIncrement(&rope_position);
        }
    MUST(IDirectPlayX_Close(play));
    return 0;
}
