/* Random calls of DirectPlay. It broadcasts, so run this only on a machine with nothing but loopback. */
#include "random.h"
#include "../network/play.h"

static GUID instance;

static DWORD any_text(void)
{
    return or_bad(ONE_OF((DWORD)"", (DWORD)"Ann\0\0", (DWORD)L"Bob", (DWORD)"\xff\xfe\x81\0\0", (DWORD)L"\xd800 alone"));
}

SAMPLE(player) { return handle(); }
SAMPLE(dplay_group) { return handle(); }
SAMPLE(parent) { return handle(); }
SAMPLE(Send_sender) { return handle(); }
SAMPLE(Send_to) { return or_null(handle()); }
SAMPLE(Receive_sender) { return SPOILED(DWORD, handle()); }
SAMPLE(Receive_to) { return SPOILED(DWORD, handle()); }
SAMPLE(dplay_flags) { return ONE_IN(2) ? 0 : ONE_IN(8) ? number() : 1 << below(12) | below(4); }
SAMPLE(Open_flags) { return ONE_IN(4) ? number() : ONE_OF(DPOPEN_CREATE, DPOPEN_JOIN); }
SAMPLE(EnumSessions_timeout) { return 1 + below(3); }
SAMPLE(dplay_event) { return or_null(buffer()); }
SAMPLE(dplay_caps) { return struct_of(sizeof(DPCAPS), TRUE, FALSE); }
SAMPLE(dplay_buffer) { return buffer(); }
SAMPLE(dplay_data) { return buffer(); }
SAMPLE(dplay_number) { return or_null(buffer()); }
SAMPLE(messages) { return buffer(); }
SAMPLE(short) { return any_text(); }
SAMPLE(long) { return any_text(); }
SAMPLE(GetPlayerName_short) { return buffer(); }
SAMPLE(GetPlayerName_long) { return buffer(); }
SAMPLE(room) { return SPOILED(DWORD, ONE_OF(0, 20, 4096, 4096)); }
SAMPLE(instance) { return ONE_IN(8) ? SPOILED(GUID, instance.Data1) : 0; }
SAMPLE(name) { return SPOILED(DPNAME, sizeof(DPNAME), 0, {(void *)any_text()}, {(void *)any_text()}); }
SAMPLE(chat) { return SPOILED(DPCHAT, sizeof(DPCHAT), 0, {(void *)any_text()}); }
SAMPLE(provider) { return ONE_IN(4) ? guid() : (DWORD)&DPSPGUID_TCPIP; }
SAMPLE(elements) { return SPOILED(DPCOMPOUNDADDRESSELEMENT, DPAID_INet, 10, "127.0.0.1"); }

SAMPLE(description)
{
    return SPOILED(DPSESSIONDESC2, sizeof(DPSESSIONDESC2), ONE_IN(2) ? 0 : 1 << below(18), instance, SESSION()->guidApplication, below(9), 0,
                   {(void *)any_text()}, {ONE_IN(4) ? (void *)any_text() : NULL});
}

/* The first version's description is longer. */
SAMPLE(first_description)
{
    struct { DWORD size; GUID game; DWORD session, most, players, flags, rest[22]; } wanted = {
        sizeof wanted, SESSION()->guidApplication, number(), below(9), 0, ONE_OF(DPOPEN_CREATE, DPOPEN_CREATE, DPOPEN_CREATE, 0)};

    return or_bad((DWORD)spoiled(&wanted, sizeof wanted));
}

SAMPLE(settings)
{
    DPLCONNECTION *settings = spoiled(&(DPLCONNECTION){sizeof *settings, DPLCONNECTION_CREATESESSION, (void *)sample_description(),
                                                       (void *)sample_name(), DPSPGUID_TCPIP}, sizeof *settings);

    /* Connect would rightly wait many seconds for a host. */
    settings->dwFlags = (settings->dwFlags & ~DPLCONNECTION_JOINSESSION) | DPLCONNECTION_CREATESESSION;
    return or_bad((DWORD)settings);
}

SAMPLE(address)
{
    typedef struct { DPADDRESS total; DWORD size; DPADDRESS provider; GUID tcpip; } Address;

    return SPOILED(Address, {DPAID_TotalSize, 4}, sizeof(Address), {DPAID_ServiceProvider, 16}, DPSPGUID_TCPIP);
}

static void fill_session(IDirectPlay4A *play)
{
    const IID *versions[] = {&IID_IDirectPlay, &IID_IDirectPlay2, &IID_IDirectPlay2A, &IID_IDirectPlay3, &IID_IDirectPlay3A, &IID_IDirectPlay4};
    DPID made;

    keep(query((IUnknown *)play, versions[below(ARRAYSIZE(versions))]));
    OK(play, CreatePlayer, &made, NULL, NULL, NULL, 0, 0);
    keep((void *)made);
    OK(play, CreateGroup, &made, NULL, NULL, 0, 0);
    keep((void *)made);
}

static void begin_directplay(void)
{
    const IID *versions[] = {&IID_IDirectPlayLobby, &IID_IDirectPlayLobby2, &IID_IDirectPlayLobby2A, &IID_IDirectPlayLobby3, &IID_IDirectPlayLobby3A};
    IDirectPlay4A *host = keep(new_play());
    IDirectPlayLobbyA *lobby;

    SAME(DirectPlayLobbyCreateA(NULL, &lobby, NULL, NULL, 0), DP_OK);
    keep(query(keep(lobby), versions[below(ARRAYSIZE(versions))]));
    OK(host, Open, SESSION(.dwFlags = FLAGS(DPSESSION_MIGRATEHOST, DPSESSION_DIRECTPLAYPROTOCOL) & (DPSESSION_MIGRATEHOST | DPSESSION_DIRECTPLAYPROTOCOL)), DPOPEN_CREATE);
    fill_session(host);
    if (ONE_IN(2)) {
        IDirectPlay4A *guest = keep(new_play());
        instance = find(guest, 0);
        OK(guest, Open, SESSION(.guidInstance = instance), DPOPEN_JOIN);
        fill_session(guest);
    }
}

CASE(random_directplay)
{
    call_at_random(DIRECTPLAY, begin_directplay, 1500);
}
