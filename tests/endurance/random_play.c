/* This case fuzzes DirectPlay. DirectPlay broadcasts, so run it only on a machine whose only network
   interface is loopback. */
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
SAMPLE(Receive_sender) { return MUTATED(DWORD, handle()); }
SAMPLE(Receive_to) { return MUTATED(DWORD, handle()); }
SAMPLE(dplay_flags) { return ONE_IN(2) ? 0 : ONE_IN(8) ? number() : 1 << below(12) | below(4); }
SAMPLE(Open_flags) { return ONE_IN(4) ? number() : ONE_OF(DPOPEN_CREATE, DPOPEN_JOIN); }
SAMPLE(EnumSessions_timeout) { return 1 + below(3); }
SAMPLE(dplay_event) { return or_null(buffer()); }
SAMPLE(dplay_caps) { return random_struct(sizeof(DPCAPS), TRUE, FALSE); }
SAMPLE(dplay_buffer) { return buffer(); }
SAMPLE(dplay_data) { return buffer(); }
SAMPLE(dplay_number) { return or_null(buffer()); }
SAMPLE(messages) { return buffer(); }
SAMPLE(short) { return any_text(); }
SAMPLE(long) { return any_text(); }
SAMPLE(GetPlayerName_short) { return buffer(); }
SAMPLE(GetPlayerName_long) { return buffer(); }
SAMPLE(buffer_size) { return MUTATED(DWORD, ONE_OF(0, 20, 4096, 4096)); }
SAMPLE(instance) { return ONE_IN(8) ? MUTATED(GUID, instance.Data1) : 0; }
SAMPLE(name) { return MUTATED(DPNAME, sizeof(DPNAME), 0, {(void *)any_text()}, {(void *)any_text()}); }
SAMPLE(chat) { return MUTATED(DPCHAT, sizeof(DPCHAT), 0, {(void *)any_text()}); }
SAMPLE(provider) { return ONE_IN(4) ? guid() : (DWORD)&DPSPGUID_TCPIP; }
SAMPLE(elements) { return MUTATED(DPCOMPOUNDADDRESSELEMENT, DPAID_INet, 10, "127.0.0.1"); }

SAMPLE(description)
{
    return MUTATED(DPSESSIONDESC2, sizeof(DPSESSIONDESC2), ONE_IN(2) ? 0 : 1 << below(18), instance, SESSION()->guidApplication, below(9), 0,
                   {(void *)any_text()}, {ONE_IN(4) ? (void *)any_text() : NULL});
}

/* DirectPlay 1 has a different, longer session description. */
SAMPLE(first_description)
{
    struct { DWORD size; GUID game; DWORD session, max_players, players, flags, rest[22]; } desc = {
        sizeof desc, SESSION()->guidApplication, number(), below(9), 0, ONE_OF(DPOPEN_CREATE, DPOPEN_CREATE, DPOPEN_CREATE, 0)};

    return or_bad((DWORD)mutated_copy(&desc, sizeof desc));
}

SAMPLE(settings)
{
    DPLCONNECTION *settings = mutated_copy(&(DPLCONNECTION){sizeof *settings, DPLCONNECTION_CREATESESSION, (void *)sample_description(),
                                                            (void *)sample_name(), DPSPGUID_TCPIP}, sizeof *settings);

    /* Never ask to join, because Connect would then wait many seconds for a host, as it should. */
    settings->dwFlags = (settings->dwFlags & ~DPLCONNECTION_JOINSESSION) | DPLCONNECTION_CREATESESSION;
    return or_bad((DWORD)settings);
}

SAMPLE(address)
{
    typedef struct { DPADDRESS total; DWORD size; DPADDRESS provider; GUID tcpip; } Address;

    return MUTATED(Address, {DPAID_TotalSize, 4}, sizeof(Address), {DPAID_ServiceProvider, 16}, DPSPGUID_TCPIP);
}

static void add_player_and_group(IDirectPlay4A *play)
{
    const IID *versions[] = {&IID_IDirectPlay, &IID_IDirectPlay2, &IID_IDirectPlay2A, &IID_IDirectPlay3, &IID_IDirectPlay3A, &IID_IDirectPlay4};
    DPID id;

    keep(query((IUnknown *)play, versions[below(ARRAYSIZE(versions))]));
    OK(play, CreatePlayer, &id, NULL, NULL, NULL, 0, 0);
    keep((void *)id);
    OK(play, CreateGroup, &id, NULL, NULL, 0, 0);
    keep((void *)id);
}

static void begin_directplay(void)
{
    const IID *versions[] = {&IID_IDirectPlayLobby, &IID_IDirectPlayLobby2, &IID_IDirectPlayLobby2A, &IID_IDirectPlayLobby3, &IID_IDirectPlayLobby3A};
    IDirectPlay4A *host = keep(new_play());
    IDirectPlayLobbyA *lobby;

    SAME(DirectPlayLobbyCreateA(NULL, &lobby, NULL, NULL, 0), DP_OK);
    keep(query(keep(lobby), versions[below(ARRAYSIZE(versions))]));
    OK(host, Open, SESSION(.dwFlags = FLAGS(DPSESSION_MIGRATEHOST, DPSESSION_DIRECTPLAYPROTOCOL) & (DPSESSION_MIGRATEHOST | DPSESSION_DIRECTPLAYPROTOCOL)), DPOPEN_CREATE);
    add_player_and_group(host);
    if (ONE_IN(2)) {
        IDirectPlay4A *guest = keep(new_play());
        instance = find_session(guest, 0);
        OK(guest, Open, SESSION(.guidInstance = instance), DPOPEN_JOIN);
        add_player_and_group(guest);
    }
}

CASE(random_directplay)
{
    call_at_random(DIRECTPLAY, begin_directplay, 1500);
}
