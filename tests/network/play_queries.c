/* These cases test that the methods which only read a session see each change, even in a callback. */
#include "play.h"

typedef struct {
    IDirectPlay4A *play;
    GUID instance;
    DPID victim;
    int count;
    char text[200];
} Listing;

static IDirectPlay4A *new_session(void)
{
    IDirectPlay4A *play = new_play();

    OK(play, Open, SESSION(.lpszSessionNameA = "first"), DPOPEN_CREATE);
    return play;
}

static DPID new_player(IDirectPlay4A *play, const char *name)
{
    DPID id;

    OK(play, CreatePlayer, &id, NAME(name, NULL), NULL, NULL, 0, 0);
    return id;
}

static DPID new_group(IDirectPlay4A *play, const char *name)
{
    DPID id;

    OK(play, CreateGroup, &id, NAME(name, NULL), NULL, 0, 0);
    return id;
}

static BOOL WINAPI list_name(DPID id, DWORD type, const DPNAME *name, DWORD flags, void *listing)
{
    strcat(((Listing *)listing)->text, name->lpszShortNameA);
    return TRUE;
}

/* LISTS runs an enumeration, and compares the names that its callback has collected. */
#define LISTS(expected, callback, flags, object, ...) do { \
        listing.play = object, listing.text[0] = 0; \
        OK(object, __VA_ARGS__, callback, &listing, flags); \
        if (strcmp(listing.text, expected)) printf("line %d lists \"%s\"\n", __LINE__, listing.text); \
    } while (0)

CASE(a_second_reading_sees_each_change)
{
    union { DPNAME name; DPSESSIONDESC2 session; char room[200]; } first, second;
    IDirectPlay4A *play = new_session();
    IDirectPlay4 *wide = AS(IDirectPlay4, play);
    DPID a = new_player(play, "a"), group = new_group(play, "g"), inner;
    Listing listing;

    OK(play, GetPlayerName, a, BUFFER_AND_SIZE(first));
    OK(play, GetPlayerName, a, BUFFER_AND_SIZE(second));
    CHECK(first.name.lpszShortNameA == first.room + sizeof(DPNAME) && second.name.lpszShortNameA == second.room + sizeof(DPNAME));
    OK(wide, GetPlayerName, a, BUFFER_AND_SIZE(second));
    OK(play, SetPlayerName, a, NAME("A", "long"), DPSET_LOCAL);
    OK(play, GetPlayerName, a, BUFFER_AND_SIZE(first));
    OK(wide, GetPlayerName, a, BUFFER_AND_SIZE(second));
    CHECK(!strcmp(first.name.lpszLongNameA, "long") && !wcscmp(second.name.lpszShortName, L"A"));

    OK(play, GetSessionDesc, BUFFER_AND_SIZE(first));
    LISTS("A", list_name, 0, play, EnumPlayers, NULL);
    DPID b = new_player(play, "b");
    OK(play, GetSessionDesc, BUFFER_AND_SIZE(second));
    CHECK(first.session.dwCurrentPlayers == 1 && second.session.dwCurrentPlayers == 2);
    OK(play, SetSessionDesc, SESSION(.lpszSessionNameA = "second"), 0);
    OK(play, GetSessionDesc, BUFFER_AND_SIZE(second));
    CHECK(!strcmp(first.session.lpszSessionNameA, "first") && !strcmp(second.session.lpszSessionNameA, "second"));
    LISTS("bA", list_name, 0, play, EnumPlayers, NULL);

    LISTS("", list_name, 0, play, EnumGroupPlayers, group, NULL);
    OK(play, AddPlayerToGroup, group, b);
    OK(play, AddPlayerToGroup, group, a);
    LISTS("Ab", list_name, 0, play, EnumGroupPlayers, group, NULL);
    OK(play, DestroyPlayer, a);
    LISTS("b", list_name, 0, play, EnumGroupPlayers, group, NULL);
    OK(play, GetSessionDesc, BUFFER_AND_SIZE(first));
    SAME(first.session.dwCurrentPlayers, 1);
    LISTS("", list_name, 0, play, EnumGroupsInGroup, group, NULL);
    OK(play, CreateGroupInGroup, group, &inner, NAME("i", NULL), NULL, 0, 0);
    LISTS("i", list_name, 0, play, EnumGroupsInGroup, group, NULL);
    LISTS("g", list_name, 0, play, EnumGroups, NULL);
    OK(play, DestroyGroup, group);
    LISTS("", list_name, 0, play, EnumGroups, NULL);
    GIVES(DPERR_INVALIDGROUP, play, GetGroupName, inner, BUFFER_AND_SIZE(first));

    OK(play, Close);
    GIVES(DPERR_INVALIDPLAYER, play, GetPlayerName, b, BUFFER_AND_SIZE(first));
    GIVES(DPERR_NOSESSIONS, play, GetSessionDesc, BUFFER_AND_SIZE(first));
    GIVES(DPERR_NOSESSIONS, play, EnumPlayers, NULL, list_name, &listing, 0);
    CALL(wide, Release), CALL(play, Release);
}

CASE(local_data_is_kept_apart_and_survives_bad_arguments)
{
    IDirectPlay4A *play = new_session();
    DPID player = new_player(play, "a"), group = new_group(play, "g");
    DWORD size = 99;
    char text[20];

    OK(play, GetPlayerData, player, NULL, &size, DPGET_LOCAL);
    SAME(size, 0);
    OK(play, SetPlayerData, player, "shared", 7, DPSET_GUARANTEED);
    OK(play, SetPlayerData, player, "one", 4, DPSET_LOCAL);
    OK(play, SetPlayerData, player, "longer", 7, DPSET_LOCAL);
    OK(play, SetGroupData, group, "group", 6, DPSET_LOCAL);
    GIVES(DPERR_INVALIDPARAMS, play, SetPlayerData, player, WILD, 7, DPSET_LOCAL);
    GIVES(DPERR_INVALIDPARAMS, play, SetPlayerData, player, NULL, 7, DPSET_REMOTE);
    GIVES(DPERR_INVALIDPARAMS, play, SetPlayerData, player, "x", -1, DPSET_LOCAL);
    GIVES(DPERR_INVALIDPARAMS, play, SetPlayerData, player, "x", 2, DPSET_LOCAL | DPSET_GUARANTEED);
    GIVES(DPERR_INVALIDPLAYER, play, SetPlayerData, group, "x", 2, DPSET_LOCAL);
    GIVES(DPERR_INVALIDGROUP, play, GetGroupData, player, BUFFER_AND_SIZE(text), 0);
    GIVES(DPERR_INVALIDPARAMS, play, GetPlayerData, player, text, NULL, DPGET_LOCAL);
    GIVES(DPERR_INVALIDPARAMS, play, GetPlayerData, player, WILD, &(DWORD){99}, DPGET_LOCAL);
    GIVES(DPERR_BUFFERTOOSMALL, play, GetPlayerData, player, text, (size = 6, &size), DPGET_LOCAL);
    OK(play, GetPlayerData, player, text, &size, DPGET_LOCAL);
    CHECK(size == 7 && !strcmp(text, "longer"));
    OK(play, GetGroupData, group, BUFFER_AND_SIZE(text), DPGET_LOCAL);
    CHECK(!strcmp(text, "group"));
    OK(play, SetPlayerData, player, NULL, 0, DPSET_LOCAL);
    OK(play, GetPlayerData, player, text, &size, DPGET_LOCAL);
    SAME(size, 0);
    OK(play, GetPlayerData, player, BUFFER_AND_SIZE(text), DPGET_REMOTE);
    CHECK(!strcmp(text, "shared"));
    CALL(play, Release);
}

/* Destroy the victim and the listed entry, and create another. The name must outlive its entry. */
static BOOL WINAPI replace_entry(DPID id, DWORD type, const DPNAME *name, DWORD flags, void *context)
{
    Listing *listing = context;

    if (type == DPPLAYERTYPE_PLAYER) {
        CALL(listing->play, DestroyPlayer, listing->victim);
        OK(listing->play, DestroyPlayer, id);
        new_player(listing->play, "N");
    } else {
        CALL(listing->play, DestroyGroup, listing->victim);
        OK(listing->play, DestroyGroup, id);
        new_group(listing->play, "N");
    }
    return list_name(id, type, name, flags, listing);
}

static BOOL WINAPI close_session(DPID id, DWORD type, const DPNAME *name, DWORD flags, void *listing)
{
    OK(((Listing *)listing)->play, Close);
    return list_name(id, type, name, flags, listing);
}

static BOOL WINAPI release_object(DPID id, DWORD type, const DPNAME *name, DWORD flags, void *listing)
{
    SAME(CALL(((Listing *)listing)->play, Release), 0);
    return list_name(id, type, name, flags, listing);
}

/* The SDK does not say what these enumerations list. docs/network.md gives our rule. */
CASE(a_callback_may_change_or_end_the_session)
{
    IDirectPlay4A *play = new_session();
    Listing listing;

    new_player(play, "a"), listing.victim = new_player(play, "b"), new_player(play, "c"), new_player(play, "d");
    LISTS("dca", replace_entry, 0, play, EnumPlayers, NULL);
    new_group(play, "e"), new_group(play, "f"), listing.victim = new_group(play, "g"), new_group(play, "h");
    LISTS("efh", replace_entry, 0, play, EnumGroups, NULL);
    LISTS("NNNNNN", list_name, DPENUMPLAYERS_GROUP, play, EnumPlayers, NULL);
    LISTS("N", close_session, DPENUMPLAYERS_GROUP, play, EnumPlayers, NULL);
    OK(play, Open, SESSION(), DPOPEN_CREATE);
    new_player(play, "a"), new_player(play, "b"), new_group(play, "c");
    LISTS("b", release_object, DPENUMPLAYERS_GROUP, play, EnumPlayers, NULL);
}

static BOOL WINAPI list_members(DPID id, DWORD type, const DPNAME *name, DWORD flags, void *context)
{
    Listing *listing = context;

    list_name(id, type, name, flags, listing);
    OK(listing->play, EnumGroupPlayers, id, &listing->instance, list_name, listing, DPENUMPLAYERS_SESSION);
    return TRUE;
}

CASE(enumerations_of_another_session_may_nest)
{
    IDirectPlay4A *host = new_session(), *outsider = new_play();
    Listing listing;

    OK(host, AddPlayerToGroup, new_group(host, "G"), new_player(host, "a"));
    OK(host, AddPlayerToGroup, new_group(host, "H"), new_player(host, "b"));
    listing.instance = find_session(outsider, 0);
    LISTS("GaHb", list_members, DPENUMGROUPS_SESSION, outsider, EnumGroups, &listing.instance);
    LISTS("GaHb", list_members, DPENUMGROUPS_SESSION, host, EnumGroups, &listing.instance);
    GIVES(DPERR_INVALIDPARAMS, outsider, EnumGroups, NULL, list_name, &listing, DPENUMGROUPS_SESSION);
    GIVES(DPERR_INVALIDPARAMS, host, EnumGroups, NULL, NULL, &listing, 0);
    LISTS("G", release_object, DPENUMGROUPS_SESSION, outsider, EnumGroups, &listing.instance);
    CALL(host, Release);
}

static BOOL WINAPI count_entry(DPID id, DWORD type, const DPNAME *name, DWORD flags, void *listing)
{
    return ++((Listing *)listing)->count;
}

CASE(each_of_many_groups_is_found_until_it_is_destroyed)
{
    static DPID groups[600];
    IDirectPlay4A *play = new_session();
    Listing listing = {0};
    DWORD value;

    for (DWORD i = 0; i < ARRAYSIZE(groups); i++)
        OK(play, CreateGroup, &groups[i], NULL, &i, sizeof i, 0);
    for (DWORD i = 0; i < ARRAYSIZE(groups); i++)
        if (i % 3)
            OK(play, DestroyGroup, groups[i]);
    for (DWORD i = 0; i < ARRAYSIZE(groups); i++) {
        GIVES(i % 3 ? DPERR_INVALIDGROUP : DP_OK, play, GetGroupData, groups[i], BUFFER_AND_SIZE(value), 0);
        CHECK(i % 3 || value == i);
    }
    OK(play, EnumGroups, NULL, count_entry, &listing, 0);
    SAME(listing.count, ARRAYSIZE(groups) / 3);
    CALL(play, Release);
}

CASE(queued_messages_are_counted_for_each_player)
{
    IDirectPlay4A *play = new_session();
    DPID a = new_player(play, "a"), b = new_player(play, "b");
    DWORD count, size, number = 0;

    OK(play, GetMessageQueue, 0, a, DPMESSAGEQUEUE_RECEIVE, &count, &size);
    CHECK(count == 1 && size == sizeof(DPMSG_CREATEPLAYERORGROUP) + sizeof L"b");
    next_message(play, DPSYS_CREATEPLAYERORGROUP);
    OK(play, Send, a, b, DPSEND_ASYNC, "x", 2);
    GIVES(DPERR_PENDING, play, SendEx, a, b, DPSEND_ASYNC | DPSEND_NOSENDCOMPLETEMSG, "y", 2, 0, 0, NULL, &number);
    GIVES(DPERR_INVALIDPARAMS, play, SendEx, a, b, DPSEND_NOSENDCOMPLETEMSG, "z", 2, 0, 0, NULL, NULL);
    OK(play, GetMessageCount, a, &count);
    CHECK(number && count == 0);
    OK(play, DestroyPlayer, b);
    for (int left = 2; left; left--, next_message(play, 0)) {
        OK(play, GetMessageCount, b, &count);
        SAME(count, left);
    }
    GIVES(DPERR_INVALIDPLAYER, play, GetMessageCount, b, &count);
    CALL(play, Release);
}

CASE(a_send_can_be_counted_and_cancelled_while_it_waits)
{
    static char filler[1000000];
    DWORD flags = DPSEND_ASYNC | DPSEND_GUARANTEED | DPSEND_NOSENDCOMPLETEMSG, numbers[30], count, size;
    Game host, guest;

    start_session(&host, &guest, SESSION(.dwFlags = DPSESSION_DIRECTPLAYPROTOCOL));
    /* A machine whose inbox is full acknowledges nothing, so only the first 24 messages start. */
    DPID second = new_player(guest.play, "second");
    while (CALL(guest.play, Send, second, guest.player_id, DPSEND_GUARANTEED, filler, sizeof filler) == DP_OK)
        continue;
    for (int i = 0; i < ARRAYSIZE(numbers); i++)
        GIVES(DPERR_PENDING, host.play, SendEx, host.player_id, guest.player_id, flags, "x", 2, i >= 27, 0, NULL, &numbers[i]);
    OK(host.play, GetMessageQueue, host.player_id, guest.player_id, DPMESSAGEQUEUE_SEND, &count, &size);
    CHECK(count == 30 && size == 60);
    GIVES(DPERR_CANCELFAILED, host.play, CancelMessage, numbers[0], 0);
    OK(host.play, CancelMessage, numbers[26], 0);
    GIVES(DPERR_UNKNOWNMESSAGE, host.play, CancelMessage, numbers[26], 0);
    OK(host.play, CancelPriority, 1, 1, 0);
    OK(host.play, GetMessageQueue, 0, 0, DPMESSAGEQUEUE_SEND, &count, NULL);
    SAME(count, 26);
    end_session(&host, &guest);
}

static BOOL WINAPI list_v1_names(DPID id, char *short_name, char *long_name, DWORD flags, void *text)
{
    sprintf(strchr(text, 0), "%s,%s:%lx ", short_name, long_name, flags);
    return TRUE;
}

CASE(the_first_interface_reads_the_same_players)
{
    IDirectPlay4A *play = new_session();
    IDirectPlay *first = AS(IDirectPlay, play);
    DPID player = new_player(play, "Ann");
    DWORD short_size = 3, long_size = 9;
    char short_name[9], long_name[9] = "?", text[40] = "";

    new_group(play, "Red");
    GIVES(DPERR_BUFFERTOOSMALL, first, GetPlayerName, player, short_name, &short_size, long_name, &long_size);
    CHECK(short_size == 4 && long_size == 1 && !*long_name);
    OK(first, GetPlayerName, player, short_name, &short_size, NULL, NULL);
    CHECK(!strcmp(short_name, "Ann"));
    OK(first, EnumPlayers, 0, list_v1_names, text, DPENUMPLAYERS_GROUP);
    CHECK(!strcmp(text, "Ann,:8 Red,:28 "));
    CALL(first, Release), CALL(play, Release);
}

static BOOL WINAPI count_chunk(REFGUID kind, DWORD size, const void *data, void *count)
{
    return ++*(int *)count;
}

CASE(an_address_that_is_cut_short_is_refused)
{
    IDirectPlayLobby *lobby;
    char address[200];
    DWORD size = sizeof address;
    int count = 0;

    SAME(DirectPlayLobbyCreateW(NULL, &lobby, NULL, NULL, 0), DP_OK);
    GIVES(DPERR_INVALIDPARAMS, lobby, CreateAddress, &DPSPGUID_TCPIP, &DPAID_INet, "far", -4, address, &size);
    OK(lobby, CreateAddress, &DPSPGUID_TCPIP, &DPAID_INet, "far", 4, address, &size);
    SAME(size, 3 * sizeof(DPADDRESS) + sizeof(DWORD) + sizeof(GUID) + 4);
    GIVES(DPERR_INVALIDPARAMS, lobby, EnumAddress, count_chunk, address, size - 1, &count);
    GIVES(DPERR_INVALIDPARAMS, lobby, EnumAddress, count_chunk, address, size - 5, &count);
    OK(lobby, EnumAddress, count_chunk, address, size, &count);
    SAME(count, 3);
    CALL(lobby, Release);
}
