/* Times messages between two processes: `messages KIND echo` is one, and `messages KIND N` the other.

   KIND is udp or tcp (plain Winsock, which sleeps in recv), or else unguaranteed, guaranteed or
   protocol (DirectPlay, which sleeps on the player's event). It prints the median round trip in
   microseconds, and the messages a second of bursts that each wait for one answer. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <winsock2.h>
#include <initguid.h>
#include <dplay.h>

DEFINE_GUID(GAME, 0x7067f0a2, 0x51c3, 0x4b8e, 0x9a, 0x27, 0x3c, 0x5d, 0x0e, 0x61, 0x74, 0x75);

enum { LENGTH = 64, BURST = 100, WARM_UP = 50, PORT = 5000 };
enum { ANSWER, KEEP, STOP };

static const char *kind;
static BOOL echoes, is_guaranteed;
static SOCKET plain;
static IDirectPlay4A *play;
static DPID me;
static HANDLE arrived;

static void need(BOOL condition, const char *what)
{
    if (!condition) {
        fprintf(stderr, "%s failed\n", what);
        exit(1);
    }
}

static void open_socket(BOOL is_stream)
{
    struct sockaddr_in own = {AF_INET, htons(PORT + echoes)}, other = {AF_INET, htons(PORT + !echoes)};

    own.sin_addr.s_addr = other.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    WSAStartup(0x202, &(WSADATA){0});
    plain = socket(AF_INET, is_stream ? SOCK_STREAM : SOCK_DGRAM, 0);
    setsockopt(plain, SOL_SOCKET, SO_REUSEADDR, (char *)&(int){1}, sizeof(int));
    if (echoes || !is_stream)
        need(!bind(plain, (void *)&own, sizeof own), "bind");
    if (echoes && is_stream)
        listen(plain, 1);
    else
        need(!connect(plain, (void *)&other, sizeof other), "connect");
    if (echoes)
        puts("ready");
    if (echoes && is_stream)
        plain = accept(plain, NULL, NULL);
    if (is_stream)
        setsockopt(plain, IPPROTO_TCP, TCP_NODELAY, (char *)&(int){1}, sizeof(int));
}

static BOOL WINAPI found(const DPSESSIONDESC2 *session, DWORD *timeout, DWORD flags, void *instance)
{
    if (session)
        *(GUID *)instance = session->guidInstance;
    return !session;
}

static void open_session(void)
{
    DPSESSIONDESC2 session = {sizeof session, strcmp(kind, "protocol") ? 0 : DPSESSION_DIRECTPLAYPROTOCOL,
                              .guidApplication = GAME};
    IDirectPlay *first;

    need(!DirectPlayCreate((GUID *)&DPSPGUID_TCPIP, &first, NULL), "DirectPlayCreate");
    IDirectPlay_QueryInterface(first, &IID_IDirectPlay4A, (void **)&play);
    if (!echoes)
        IDirectPlayX_EnumSessions(play, &session, 200, found, &session.guidInstance, 0);
    need(!IDirectPlayX_Open(play, &session, echoes ? DPOPEN_CREATE : DPOPEN_JOIN), "Open");
    arrived = CreateEventA(NULL, FALSE, FALSE, NULL);
    need(!IDirectPlayX_CreatePlayer(play, &me, NULL, arrived, NULL, 0, 0), "CreatePlayer");
    if (echoes)
        puts("ready");
}

static void put(char command)
{
    static int sent;
    char message[LENGTH] = {command};
    /* The first is guaranteed anyway, or it might pass the news of our player. */
    DWORD flags = !sent++ || is_guaranteed ? DPSEND_GUARANTEED : 0;

    if (play)
        need(!IDirectPlayX_Send(play, me, DPID_ALLPLAYERS, flags, message, LENGTH), "Send");
    else
        need(send(plain, message, LENGTH, 0) == LENGTH, "send");
}

/* `is_due` if the last message promised another, which then needs no waiting. */
static char get(BOOL is_due)
{
    char message[256];
    DPID from, to;

    for (int got = 0, more; !play; ) {
        need((more = recv(plain, message + got, LENGTH - got, 0)) > 0, "recv");
        if ((got += more) == LENGTH)
            return message[0];
    }
    for (;;) {
        if (!is_due)
            need(WaitForSingleObject(arrived, 120000) == WAIT_OBJECT_0, "waiting");
        is_due = !IDirectPlayX_Receive(play, &from, &to, DPRECEIVE_ALL, message, &(DWORD){sizeof message});
        if (is_due && from != DPID_SYSMSG)
            return message[0];
    }
}

static double microseconds(void)
{
    LARGE_INTEGER count, frequency;

    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&frequency);
    return count.QuadPart * 1e6 / frequency.QuadPart;
}

static int by_size(const void *a, const void *b)
{
    return (*(double *)a > *(double *)b) - (*(double *)a < *(double *)b);
}

static void measure(int count)
{
    double *trips = calloc(count, sizeof *trips), start;
    int bursts = (count + BURST - 1) / BURST;

    for (int trip = -WARM_UP; trip < count; trip++) {
        start = microseconds();
        put(ANSWER);
        get(FALSE);
        trips[max(trip, 0)] = microseconds() - start;
    }
    qsort(trips, count, sizeof *trips, by_size);
    start = microseconds();
    for (int burst = 0; burst < bursts; burst++) {
        for (int left = BURST; left--;)
            put(left ? KEEP : ANSWER);
        get(FALSE);
    }
    printf("%.0f %.0f\n", trips[count / 2], bursts * BURST * 1e6 / (microseconds() - start));
    put(STOP);
}

int main(int count, char **arguments)
{
    need(count == 3, "reading the arguments");
    setvbuf(stdout, NULL, _IONBF, 0);
    kind = arguments[1];
    is_guaranteed = strcmp(kind, "unguaranteed");
    echoes = !strcmp(arguments[2], "echo");
    if (!strcmp(kind, "udp") || !strcmp(kind, "tcp"))
        open_socket(!strcmp(kind, "tcp"));
    else
        open_session();
    if (!echoes)
        measure(atoi(arguments[2]));
    for (char command = ANSWER; echoes && (command = get(command == KEEP)) != STOP;)
        if (command == ANSWER)
            put(ANSWER);
    if (play)
        IDirectPlayX_Close(play);
    return 0;
}
