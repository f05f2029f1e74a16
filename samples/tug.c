/* Tug of war for two, over DirectPlay. Each line of input pulls the rope.

     tug host    begins a game            pulls=N     pulls N times for each line
     tug         finds one, and joins     protocol    hosts with DPSESSION_DIRECTPLAYPROTOCOL
                                          ipx         asks for that provider

   If the host goes, the other player hosts, and a new one can join. */
#include <stdio.h>
#include "sample.h"
#include <initguid.h>
#include <dplay.h>

DEFINE_GUID(TUG, 0x7067f0a1, 0x51c3, 0x4b8e, 0x9a, 0x27, 0x3c, 0x5d, 0x0e, 0x61, 0x74, 0x75);

typedef struct {
    DWORD number; /* from 1, in each line's pulls */
    DWORD of;
} Pull;

static IDirectPlay4A *play;
static DPID me;
static HANDLE arrived;
static LONG rope;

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
        return TRUE; /* look on */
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

static void take_news(const DPMSG_GENERIC *news)
{
    if (news->dwType == DPSYS_CREATEPLAYERORGROUP)
        printf("%s has come\n", ((DPMSG_CREATEPLAYERORGROUP *)news)->dpnName.lpszShortNameA);
    else if (news->dwType == DPSYS_DESTROYPLAYERORGROUP)
        printf("%s has gone\n", ((DPMSG_DESTROYPLAYERORGROUP *)news)->dpnName.lpszShortNameA);
    else if (news->dwType == DPSYS_HOST)
        printf("you are the host\n");
    else if (news->dwType == DPSYS_SESSIONLOST)
        printf("the session is lost\n");
}

static void take_pull(const Pull *pull)
{
    static DWORD last;

    if (pull->number != last + 1)
        printf("pull %lu came after pull %lu\n", pull->number, last);
    last = pull->number == pull->of ? 0 : pull->number;
    LONG place = InterlockedDecrement(&rope);
    if (!last)
        printf("they pulled %lu times: the rope is at %ld\n", pull->of, place);
}

static DWORD WINAPI listen_to_them(void *unused)
{
    union { DPMSG_GENERIC news; Pull pull; char room[1024]; } message;
    DPID from, to;
    DWORD size;

    while (WaitForSingleObject(arrived, INFINITE) == WAIT_OBJECT_0)
        while (size = sizeof message, IDirectPlayX_Receive(play, &from, &to, DPRECEIVE_ALL, &message, &size) == DP_OK)
            if (from == DPID_SYSMSG)
                take_news(&message.news);
            else
                take_pull(&message.pull);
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
    arrived = CreateEventA(NULL, FALSE, FALSE, NULL);
    MUST(IDirectPlayX_CreatePlayer(play, &me, &name, arrived, NULL, 0, 0));
    printf("you are %s\n", name.lpszShortNameA);
    CreateThread(NULL, 0, listen_to_them, NULL, 0, NULL);

    while (fgets(line, sizeof line, stdin))
        for (Pull pull = {1, option("pulls", 1)}; pull.number <= pull.of; pull.number++) {
            MUST(IDirectPlayX_Send(play, me, DPID_ALLPLAYERS, DPSEND_GUARANTEED, &pull, sizeof pull));
            InterlockedIncrement(&rope);
        }
    MUST(IDirectPlayX_Close(play));
    return 0;
}
