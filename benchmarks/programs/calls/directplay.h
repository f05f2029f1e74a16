/* This fixture hosts a session with two local players and three groups. No other machine joins it. */
#include <initguid.h>
#include "calls.h"
#include <dplay.h>
#include <dplobby.h>

DEFINE_GUID(APPLICATION, 0x7067f0a3, 0x51c3, 0x4b8e, 0x9a, 0x27, 0x3c, 0x5d, 0x0e, 0x61, 0x74, 0x75);

IDirectPlay4A *directplay;
IDirectPlayLobbyA *lobby;
/* `player` is a member of `group`, and `subgroup` is inside it. The other player and group are not. */
DPID player, other_player, group, subgroup, other_group, id, from, to;
BYTE message[64], address[256];
DWORD address_size = sizeof address, values[2] = {1, 2};

/* A wide string is also a valid ANSI string of one letter, so these serve both kinds of interface. */
DPNAME names[2] = {{sizeof(DPNAME), 0, {L"Ann"}, {L"Annabel"}}, {sizeof(DPNAME), 0, {L"Bob"}, {L"Robert"}}};
DPCHAT chat = {sizeof chat, 0, {L"Hello"}};
DPSESSIONDESC2 session = {sizeof session, DPSESSION_DIRECTPLAYPROTOCOL, .lpszSessionName = L"Calls"};
DPLCONNECTION connection = {sizeof connection, DPLCONNECTION_CREATESESSION, &session, names, .lpAddress = address};
DPCOMPOUNDADDRESSELEMENT element = {.dwDataSize = sizeof(GUID), .lpData = (void *)&DPSPGUID_TCPIP};

/* Open a session on a new object, after closing any earlier session. */
void open_session(void)
{
    IDirectPlay *first_version;

    if (directplay)
        CALL(directplay, Close);
    MUST(DirectPlayCreate((GUID *)&DPSPGUID_TCPIP, &first_version, NULL));
    directplay = query(first_version, &IID_IDirectPlay4A);
    CALL(directplay, Open, &session, DPOPEN_CREATE);
    CALL(directplay, CreatePlayer, &player, names, NULL, values, sizeof *values, 0);
    CALL(directplay, CreatePlayer, &other_player, names + 1, NULL, values, sizeof *values, 0);
    CALL(directplay, CreateGroup, &group, names, values, sizeof *values, 0);
    CALL(directplay, CreateGroup, &other_group, names + 1, values, sizeof *values, 0);
    CALL(directplay, CreateGroupInGroup, group, &subgroup, names, values, sizeof *values, 0);
    CALL(directplay, AddPlayerToGroup, group, player);
    settle();
}

void set_up(void)
{
    MUST(DirectPlayLobbyCreateA(NULL, &lobby, NULL, NULL, 0));
    CALL(lobby, CreateAddress, &DPSPGUID_TCPIP, &DPAID_INet, "127.0.0.1", sizeof "127.0.0.1", address, &address_size);
    connection.guidSP = DPSPGUID_TCPIP, connection.dwAddressSize = address_size;
    element.guidDataType = DPAID_ServiceProvider;
    session.guidApplication = APPLICATION;
    open_session();
}

/* Many calls queue a system message for each local player. */
void settle(void)
{
    while (!IDirectPlayX_Receive(directplay, &from, &to, DPRECEIVE_ALL, output, CAPACITY))
        continue;
}
