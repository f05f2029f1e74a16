/* These cases test providers, sessions and the lobby. */
#include <winsock2.h>
#include "play.h"

static BOOL WINAPI add_provider(GUID *provider, WCHAR *name, DWORD major, DWORD minor, void *seen)
{
    *(int *)seen += IsEqualGUID(provider, &DPSPGUID_TCPIP) && wcsstr(name, L"TCP/IP") ? 1 :
                    IsEqualGUID(provider, &DPSPGUID_IPX) && wcsstr(name, L"IPX") ? 10 : 100;
    return TRUE;
}

static BOOL WINAPI add_connection(const GUID *provider, void *address, DWORD size, const DPNAME *name,
                                  DWORD flags, void *seen)
{
    return add_provider((GUID *)provider, name->lpszShortName, 0, 0, seen);
}

CASE(providers_are_listed_with_none_in_the_registry)
{
    IDirectPlay4 *play;
    int seen = 0;

    RegDeleteTreeA(HKEY_LOCAL_MACHINE, "Software\\Microsoft\\DirectPlay");
    CHECK(RegOpenKeyA(HKEY_LOCAL_MACHINE, "Software\\Microsoft\\DirectPlay\\Service Providers", &(HKEY){0}));
    SAME(DirectPlayEnumerateW(add_provider, &seen), DP_OK);
    SAME(seen, 11);
    CoInitialize(NULL);
    SAME(CoCreateInstance(&CLSID_DirectPlay, NULL, CLSCTX_ALL, &IID_IDirectPlay4, (void **)&play), S_OK);
    OK(play, EnumConnections, NULL, add_connection, &seen, 0);
    SAME(seen, 22);
    GIVES(DPERR_UNINITIALIZED, play, Open, SESSION(), DPOPEN_CREATE);
    SAME(DirectPlayCreate((GUID *)&DPSPGUID_MODEM, &(IDirectPlay *){0}, NULL), DPERR_UNAVAILABLE);
    CALL(play, Release);
}

static BOOL is_port_in_use(int type, int port)
{
    SOCKET probe = socket(AF_INET, type, 0);
    BOOL in_use = bind(probe, (void *)&(struct sockaddr_in){AF_INET, htons(port)}, sizeof(struct sockaddr_in));

    closesocket(probe);
    return !!in_use;
}

CASE(only_a_session_listens)
{
    IDirectPlay4A *play = new_play();

    WSAStartup(0x202, &(WSADATA){0});
    OK(play, GetCaps, &(DPCAPS){sizeof(DPCAPS)}, 0);
    CHECK(!is_port_in_use(SOCK_DGRAM, 47624) && !is_port_in_use(SOCK_DGRAM, 2350));
    OK(play, Open, SESSION(), DPOPEN_CREATE);
    CHECK(is_port_in_use(SOCK_DGRAM, 47624) && is_port_in_use(SOCK_DGRAM, 2350));
    GIVES(DPERR_ALREADYINITIALIZED, play, Open, SESSION(), DPOPEN_CREATE);
    OK(play, Close);
    CHECK(!is_port_in_use(SOCK_DGRAM, 47624) && !is_port_in_use(SOCK_DGRAM, 2350));
    GIVES(DPERR_INVALIDFLAGS, play, Open, SESSION(.dwFlags = DPSESSION_CLIENTSERVER | DPSESSION_MIGRATEHOST), DPOPEN_CREATE);
    GIVES(DPERR_UNSUPPORTED, play, Open, SESSION(.dwFlags = DPSESSION_SECURESERVER), DPOPEN_CREATE);
    CALL(play, Release);
}

static BOOL WINAPI count_sessions(const DPSESSIONDESC2 *session, DWORD *timeout, DWORD flags, void *count)
{
    SAME(!session, flags == DPESC_TIMEDOUT);
    *(int *)count += session && !strcmp(session->lpszSessionNameA, "caf\xe9") && !session->lpszPasswordA;
    return !!session;
}

CASE(an_asynchronous_search_fills_its_list_meanwhile)
{
    IDirectPlay4A *searcher = new_play(), *hosts[] = {new_play(), new_play()};
    int count = 0;

    OK(searcher, EnumSessions, SESSION(), 100, count_sessions, &count, DPENUMSESSIONS_ASYNC);
    SAME(count, 0);
    for (int i = 0; i < 2; i++)
        OK(hosts[i], Open, SESSION(.lpszSessionNameA = "caf\xe9"), DPOPEN_CREATE);
    for (int tries = 0; count < 2 && tries < 1000; tries++, Sleep(20))
        OK(searcher, EnumSessions, SESSION(), 100, count_sessions, (count = 0, &count), DPENUMSESSIONS_ASYNC);
    SAME(count, 2);
    OK(searcher, EnumSessions, SESSION(), 0, count_sessions, &count, DPENUMSESSIONS_STOPASYNC);
    SAME(count, 2);
    CALL(searcher, Release), CALL(hosts[0], Release), CALL(hosts[1], Release);
}

CASE(a_session_can_be_joined_after_the_search_is_stopped)
{
    IDirectPlay4A *host = new_play(), *guest = new_play();

    OK(host, Open, SESSION(), DPOPEN_CREATE);
    GUID instance = find_session(guest, 0);
    OK(guest, EnumSessions, SESSION(), 0, count_sessions, &(int){0}, DPENUMSESSIONS_STOPASYNC);
    OK(guest, Open, SESSION(.guidInstance = instance), DPOPEN_JOIN);
    CALL(guest, Release), CALL(host, Release);
}

CASE(a_session_closed_by_its_description_stays_closed)
{
    IDirectPlay4A *late = new_play();
    Game host, guest;
    DPID player;

    start_session(&host, &guest, SESSION(.lpszPasswordA = "word"));
    GUID instance = find_session(late, DPENUMSESSIONS_PASSWORDREQUIRED);
    DPSESSIONDESC2 *requested = SESSION(.guidInstance = instance, .lpszPasswordA = "word");
    GIVES(DPERR_INVALIDPASSWORD, late, Open, SESSION(.guidInstance = instance), DPOPEN_JOIN);

    OK(host.play, SetSessionDesc, SESSION(.dwFlags = DPSESSION_JOINDISABLED, .lpszSessionNameA = "Begun"), 0);
    Message *received = next_message(guest.play, DPSYS_SETSESSIONDESC);
    SAME(received->size, sizeof received->described + sizeof "Begun");
    CHECK(!strcmp(received->described.dpDesc.lpszSessionNameA, "Begun") && received->described.dpDesc.dwCurrentPlayers == 2);
    GIVES(DPERR_NONEWPLAYERS, late, Open, requested, DPOPEN_JOIN);
    OK(guest.play, CreatePlayer, &player, NULL, NULL, NULL, 0, 0);

    OK(host.play, SetSessionDesc, SESSION(.dwFlags = DPSESSION_NEWPLAYERSDISABLED), 0);
    GIVES(DPERR_NONEWPLAYERS, late, Open, requested, DPOPEN_JOIN);
    GIVES(DPERR_NONEWPLAYERS, guest.play, CreatePlayer, &player, NULL, NULL, NULL, 0, 0);
    GIVES(DPERR_CANTCREATEPLAYER, host.play, CreatePlayer, &player, NULL, NULL, NULL, 0, 0);
    GIVES(DPERR_ACCESSDENIED, guest.play, SetSessionDesc, SESSION(), 0);

    OK(host.play, SetSessionDesc, SESSION(), 0);
    OK(late, Open, requested, DPOPEN_JOIN);
    CALL(late, Release);
    end_session(&host, &guest);
}

CASE(the_host_goes)
{
    for (int migrates = 0; migrates < 2; migrates++) {
        DPCAPS caps = {sizeof caps};
        Game host, guest;

        start_session(&host, &guest, SESSION(.dwFlags = migrates ? DPSESSION_MIGRATEHOST : 0));
        OK(host.play, Close);
        SAME(next_message(guest.play, DPSYS_DESTROYPLAYERORGROUP)->destroyed.dpId, host.player_id);
        SAME(next_message(guest.play, migrates ? DPSYS_HOST : DPSYS_SESSIONLOST)->size, 4);
        OK(guest.play, GetCaps, &caps, 0);
        SAME(caps.dwFlags & DPCAPS_ISHOST, migrates * DPCAPS_ISHOST);
        end_session(&host, &guest);
    }
}

static BOOL WINAPI find_host_name(REFGUID kind, DWORD size, const void *data, void *name)
{
    if (IsEqualGUID(kind, &DPAID_INet))
        memcpy(name, data, size);
    return TRUE;
}

CASE(a_game_connects_itself_through_the_lobby)
{
    DPCOMPOUNDADDRESSELEMENT elements[] = {
        {DPAID_ServiceProvider, sizeof(GUID), (void *)&DPSPGUID_TCPIP},
        {DPAID_INetW, sizeof L"localhost", L"localhost"},
        {DPAID_INetPort, sizeof(WORD), &(WORD){6073}}};
    union { DPLCONNECTION settings; char room[600]; } received;
    char address[200], name[20] = "";
    DWORD size = 0;
    IDirectPlayLobby *first;
    IDirectPlay2 *host;
    Game guest;

    SAME(DirectPlayLobbyCreateA(NULL, &first, NULL, NULL, 0), DP_OK);
    IDirectPlayLobby3A *lobby = AS(IDirectPlayLobby3A, first);
    IDirectPlayLobby3 *wide = AS(IDirectPlayLobby3, first);
    GIVES(DPERR_NOTLOBBIED, lobby, GetConnectionSettings, 0, BUFFER_AND_SIZE(received));
    GIVES(DPERR_NOTLOBBIED, lobby, Connect, 0, &host, NULL);
    GIVES(DPERR_BUFFERTOOSMALL, lobby, CreateCompoundAddress, elements, 3, NULL, &size);
    SAME(size, 4 * sizeof(DPADDRESS) + 4 + 16 + 20 + 2);
    OK(lobby, CreateCompoundAddress, elements, 3, address, &size);

    DPLCONNECTION settings = {sizeof settings, DPLCONNECTION_CREATESESSION, SESSION(.lpszSessionNameA = "room"),
                              NAME("me", NULL), DPSPGUID_TCPIP, address, size};
    OK(lobby, SetConnectionSettings, 0, 0, &settings);
    OK(wide, GetConnectionSettings, 0, BUFFER_AND_SIZE(received));
    CHECK(!wcscmp(received.settings.lpSessionDesc->lpszSessionName, L"room"));
    CHECK(!wcscmp(received.settings.lpPlayerName->lpszShortName, L"me") && !memcmp(received.settings.lpAddress, address, size));
    OK(lobby, Connect, 0, &host, NULL);
    CHECK(is_port_in_use(SOCK_DGRAM, 6073));
    DPID player;
    OK(host, CreatePlayer, &player, NULL, NULL, NULL, 0, 0);

    settings.dwFlags = DPLCONNECTION_JOINSESSION;
    OK(lobby, SetConnectionSettings, 0, 0, &settings);
    OK(lobby, ConnectEx, 0, &IID_IDirectPlay4A, (void **)&guest.play, NULL);
    size = sizeof address;
    OK(guest.play, GetPlayerAddress, player, address, &size);
    OK(lobby, EnumAddress, find_host_name, address, size, name);
    CHECK(size == 130 && !strcmp(name, "127.0.0.1"));

    OK(lobby, CreateAddress, &DPSPGUID_TCPIP, &DPAID_INet, "far", 4, address, &size);
    OK(lobby, EnumAddress, find_host_name, address, size, name);
    CHECK(!strcmp(name, "far"));
    CALL(guest.play, Release), CALL(host, Release);
}

static void call_with(void *object, int slot, DWORD word)
{
    void *method = (*(void ***)object)[slot];

    /* The method pops as many words as it takes, so the stack is put back by hand. */
    __asm__ volatile("mov %%esp, %%esi; .rept 9; push %2; .endr; push %0; call *%1; mov %%esi, %%esp"
                     : "+c"(object), "+a"(method), "+d"(word) : : "esi", "memory", "cc");
}

/* test_calls.py compares the log's list of missing methods with docs/status.md. */
CASE(every_method_takes_nonsense)
{
    static const DWORD words[] = {0, 1, 0xffffffff, (DWORD)WILD};
    IDirectPlayLobby *lobby;
    Game host, guest;

    start_session(&host, &guest, SESSION());
    SAME(DirectPlayLobbyCreateW(NULL, &lobby, NULL, NULL, 0), DP_OK);
#define SLOTS(interface, object) {AS(interface, object), sizeof(interface##Vtbl) / 4}
    struct { void *object; int slots; } objects[] = {
        SLOTS(IDirectPlay4, host.play), SLOTS(IDirectPlay, guest.play), SLOTS(IDirectPlayLobby3, lobby)};

    for (int i = 0; i < ARRAYSIZE(objects); i++) {
        for (int slot = objects[i].slots; --slot >= 3;) /* Close comes almost last */
            for (int word = 0; word < ARRAYSIZE(words); word++)
                call_with(objects[i].object, slot, words[word]);
        CALL((IUnknown *)objects[i].object, Release);
    }
    end_session(&host, &guest);
    GIVES(DPERR_INVALIDOBJECT, host.play, Close);
}
