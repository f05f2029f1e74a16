/* This program times messages between two processes: `messages KIND echo` replies, and `messages KIND N` sends.

   KIND is udp or tcp (plain Winsock, which sleeps in recv), or else unguaranteed, guaranteed or
   protocol (DirectPlay, which sleeps on the player's event). The sender prints the median round trip in
   microseconds, and the messages per second in bursts that each end with one reply. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <winsock2.h>
#include <initguid.h>
#include <dplay.h>

DEFINE_GUID(APPLICATION_GUID, 0x7067f0a2, 0x51c3, 0x4b8e, 0x9a, 0x27, 0x3c, 0x5d, 0x0e, 0x61, 0x74, 0x75);

enum { MESSAGE_SIZE = 64, BURST = 100, WARM_UP = 50, PORT = 5000 };
enum { REPLY, NO_REPLY, STOP };

static const char *kind;
static BOOL is_echo, is_guaranteed;
static SOCKET plain_socket;
static IDirectPlay4A *directplay;
static DPID player;
static HANDLE message_event;

static void require(BOOL condition, const char *what)
{
    if (!condition) {
        fprintf(stderr, "%s failed\n", what);
        exit(1);
    }
}

static void open_socket(BOOL is_stream)
{
    struct sockaddr_in own = {AF_INET, htons(PORT + is_echo)}, other = {AF_INET, htons(PORT + !is_echo)};

    own.sin_addr.s_addr = other.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    WSAStartup(0x202, &(WSADATA){0});
    plain_socket = socket(AF_INET, is_stream ? SOCK_STREAM : SOCK_DGRAM, 0);
    setsockopt(plain_socket, SOL_SOCKET, SO_REUSEADDR, (char *)&(int){1}, sizeof(int));
    if (is_echo || !is_stream)
        require(!bind(plain_socket, (void *)&own, sizeof own), "bind");
    if (is_echo && is_stream)
        listen(plain_socket, 1);
    else
        require(!connect(plain_socket, (void *)&other, sizeof other), "connect");
    if (is_echo)
        puts("ready");
    if (is_echo && is_stream)
        plain_socket = accept(plain_socket, NULL, NULL);
    if (is_stream)
        setsockopt(plain_socket, IPPROTO_TCP, TCP_NODELAY, (char *)&(int){1}, sizeof(int));
}

static BOOL WINAPI on_session_found(const DPSESSIONDESC2 *session, DWORD *timeout, DWORD flags, void *instance)
{
    if (session)
        *(GUID *)instance = session->guidInstance;
    return !session;
}

static void open_session(void)
{
    DPSESSIONDESC2 session = {sizeof session, strcmp(kind, "protocol") ? 0 : DPSESSION_DIRECTPLAYPROTOCOL,
                              .guidApplication = APPLICATION_GUID};
    IDirectPlay *version1;

    require(!DirectPlayCreate((GUID *)&DPSPGUID_TCPIP, &version1, NULL), "DirectPlayCreate");
    IDirectPlay_QueryInterface(version1, &IID_IDirectPlay4A, (void **)&directplay);
    if (!is_echo)
        IDirectPlayX_EnumSessions(directplay, &session, 200, on_session_found, &session.guidInstance, 0);
    require(!IDirectPlayX_Open(directplay, &session, is_echo ? DPOPEN_CREATE : DPOPEN_JOIN), "Open");
    message_event = CreateEventA(NULL, FALSE, FALSE, NULL);
    require(!IDirectPlayX_CreatePlayer(directplay, &player, NULL, message_event, NULL, 0, 0), "CreatePlayer");
    if (is_echo)
        puts("ready");
}

static void send_message(char command)
{
    static int sent;
    char message[MESSAGE_SIZE] = {command};
    /* The first message is always guaranteed, so that it cannot overtake the announcement of our player. */
    DWORD flags = !sent++ || is_guaranteed ? DPSEND_GUARANTEED : 0;

    if (directplay)
        require(!IDirectPlayX_Send(directplay, player, DPID_ALLPLAYERS, flags, message, MESSAGE_SIZE), "Send");
    else
        require(send(plain_socket, message, MESSAGE_SIZE, 0) == MESSAGE_SIZE, "send");
}

/* Return the next message's command. With `expect_more`, which is set during a burst, try to receive before waiting. */
static char receive_message(BOOL expect_more)
{
    char message[256];
    DPID from, to;

    for (int received = 0, size; !directplay; ) {
        require((size = recv(plain_socket, message + received, MESSAGE_SIZE - received, 0)) > 0, "recv");
        if ((received += size) == MESSAGE_SIZE)
            return message[0];
    }
    for (;;) {
        if (!expect_more)
            require(WaitForSingleObject(message_event, 120000) == WAIT_OBJECT_0, "waiting");
        expect_more = !IDirectPlayX_Receive(directplay, &from, &to, DPRECEIVE_ALL, message, &(DWORD){sizeof message});
        if (expect_more && from != DPID_SYSMSG)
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

static int compare_doubles(const void *a, const void *b)
{
    return (*(double *)a > *(double *)b) - (*(double *)a < *(double *)b);
}

static void measure(int count)
{
    double *round_trips = calloc(count, sizeof *round_trips), start;
    int bursts = (count + BURST - 1) / BURST;

    for (int trip = -WARM_UP; trip < count; trip++) {
        start = microseconds();
        send_message(REPLY);
        receive_message(FALSE);
        round_trips[max(trip, 0)] = microseconds() - start;
    }
    qsort(round_trips, count, sizeof *round_trips, compare_doubles);
    start = microseconds();
    for (int burst = 0; burst < bursts; burst++) {
        for (int left = BURST; left--;)
            send_message(left ? NO_REPLY : REPLY);
        receive_message(FALSE);
    }
    printf("%.0f %.0f\n", round_trips[count / 2], bursts * BURST * 1e6 / (microseconds() - start));
    send_message(STOP);
}

int main(int count, char **arguments)
{
    require(count == 3, "reading the arguments");
    setvbuf(stdout, NULL, _IONBF, 0);
    kind = arguments[1];
    is_guaranteed = strcmp(kind, "unguaranteed");
    is_echo = !strcmp(arguments[2], "echo");
    if (!strcmp(kind, "udp") || !strcmp(kind, "tcp"))
        open_socket(!strcmp(kind, "tcp"));
    else
        open_session();
    if (!is_echo)
        measure(atoi(arguments[2]));
    for (char command = REPLY; is_echo && (command = receive_message(command == NO_REPLY)) != STOP;)
        if (command == REPLY)
            send_message(REPLY);
    if (directplay)
        IDirectPlayX_Close(directplay);
    return 0;
}
