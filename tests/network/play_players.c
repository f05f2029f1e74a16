/* These cases test players, groups and messages. */
#include "play.h"

CASE(names_and_data_reach_the_other_side_in_its_own_letters)
{
    union { DPNAME name; char text[100]; } received;
    DWORD size = 0, flags;
    Game host, guest;
    DPID player;

    start_session(&host, &guest, SESSION());
    IDirectPlay4 *wide = AS(IDirectPlay4, guest.play);
    OK(host.play, CreatePlayer, &player, NAME("Zo\xeb", "long"), NULL, "data", 5, DPPLAYER_SPECTATOR);
    Message *message = next_message(wide, DPSYS_CREATEPLAYERORGROUP);
    SAME(message->size, sizeof message->created + 5 + sizeof L"Zoe" + sizeof L"long");
    CHECK(message->to == guest.player_id && message->created.dwPlayerType == DPPLAYERTYPE_PLAYER);
    CHECK(!wcscmp(message->created.dpnName.lpszShortName, L"Zo\xeb") && !strcmp(message->created.lpData, "data"));
    CHECK(message->created.dwFlags == DPPLAYER_SPECTATOR && message->created.dwCurrentPlayers == 3);
    OK(host.play, GetPlayerFlags, player, &flags);
    SAME(flags, DPPLAYER_SPECTATOR | DPPLAYER_LOCAL);

    OK(host.play, SetPlayerName, player, NAME(NULL, "new"), DPSET_GUARANTEED);
    CHECK(!strcmp(next_message(guest.play, DPSYS_SETPLAYERORGROUPNAME)->named.dpnName.lpszLongNameA, "new"));
    GIVES(DPERR_BUFFERTOOSMALL, wide, GetPlayerName, player, NULL, &size);
    SAME(size, sizeof(DPNAME) + sizeof L"new");
    OK(wide, GetPlayerName, player, &received, &size);
    CHECK(!received.name.lpszShortName && !wcscmp(received.name.lpszLongName, L"new"));

    OK(host.play, SetPlayerData, player, "shared", 7, DPSET_REMOTE);
    CHECK(!strcmp(next_message(wide, DPSYS_SETPLAYERORGROUPDATA)->data.lpData, "shared"));
    OK(wide, SetPlayerData, player, "mine", 5, DPSET_LOCAL);
    GIVES(DPERR_ACCESSDENIED, wide, SetPlayerData, player, "mine", 5, DPSET_REMOTE);
    OK(wide, GetPlayerData, player, BUFFER_AND_SIZE(received), DPGET_REMOTE);
    CHECK(!strcmp(received.text, "shared"));

    OK(host.play, DestroyPlayer, player);
    message = next_message(guest.play, DPSYS_DESTROYPLAYERORGROUP);
    CHECK(!strcmp(message->destroyed.lpLocalData, "mine") && !strcmp(message->destroyed.lpRemoteData, "shared"));
    GIVES(DPERR_INVALIDPLAYER, wide, GetPlayerFlags, player, &flags);
    CALL(wide, Release);
    end_session(&host, &guest);
}

static BOOL WINAPI append(DPID id, DWORD type, const DPNAME *name, DWORD flags, void *text)
{
    sprintf(strchr(text, 0), "%s:%lx ", name->lpszShortNameA, flags);
    return TRUE;
}

#define EXPECT_LIST(requested, flags, object, ...) do { \
        char text[200] = ""; \
        OK(object, __VA_ARGS__, append, text, flags); \
        if (strcmp(text, requested)) printf("line %d lists \"%s\"\n", __LINE__, text); \
    } while (0)

CASE(groups_are_listed_as_on_windows)
{
    IDirectPlay4A *outsider = new_play();
    DPID outer, inner, other, parent;
    Game host, guest;

    start_session(&host, &guest, SESSION());
    OK(guest.play, CreateGroup, &outer, NAME("outer", NULL), NULL, 0, 0);
    OK(guest.play, CreateGroupInGroup, outer, &inner, NAME("inner", NULL), NULL, 0, DPGROUP_HIDDEN);
    OK(guest.play, CreateGroup, &other, NAME("other", NULL), NULL, 0, DPGROUP_STAGINGAREA);
    OK(guest.play, AddGroupToGroup, outer, other);
    OK(guest.play, AddPlayerToGroup, inner, host.player_id);
    SAME(next_message(host.play, DPSYS_CREATEPLAYERORGROUP)->created.dwPlayerType, DPPLAYERTYPE_GROUP);
    SAME(next_message(host.play, DPSYS_CREATEPLAYERORGROUP)->created.dpIdParent, outer);
    SAME(next_message(host.play, DPSYS_CREATEPLAYERORGROUP)->created.dwFlags, DPGROUP_STAGINGAREA);
    SAME(next_message(host.play, DPSYS_ADDGROUPTOGROUP)->nested.dpIdGroup, other);
    SAME(next_message(host.play, DPSYS_ADDPLAYERTOGROUP)->added.dpIdGroup, inner);

    EXPECT_LIST("guest:0 host:0 ", 0, host.play, EnumPlayers, NULL);
    EXPECT_LIST("guest:10 ", DPENUMPLAYERS_REMOTE, host.play, EnumPlayers, NULL);
    EXPECT_LIST("guest:20 host:20 outer:0 other:800 ", DPENUMPLAYERS_GROUP, host.play, EnumPlayers, NULL);
    EXPECT_LIST("other:800 ", DPENUMGROUPS_STAGINGAREA, host.play, EnumGroups, NULL);
    EXPECT_LIST("other:c00 inner:1000 ", 0, host.play, EnumGroupsInGroup, outer, NULL);
    EXPECT_LIST("host:0 ", 0, host.play, EnumGroupPlayers, inner, NULL);
    GUID instance = find_session(outsider, 0);
    EXPECT_LIST("host:80 guest:80 ", DPENUMPLAYERS_SESSION, outsider, EnumPlayers, &instance);
    OK(host.play, GetGroupParent, inner, &parent);
    SAME(parent, outer);

    OK(guest.play, Send, guest.player_id, inner, DPSEND_GUARANTEED, "to the group", 13);
    SAME(next_message(host.play, 0)->to, host.player_id);
    OK(guest.play, SendChatMessage, guest.player_id, inner, DPSEND_GUARANTEED, &(DPCHAT){sizeof(DPCHAT), .lpszMessageA = "hi"});
    DPMSG_CHAT *chat = &next_message(host.play, DPSYS_CHAT)->chat;
    CHECK(chat->idFromPlayer == guest.player_id && chat->idToGroup == inner && !strcmp(chat->lpChat->lpszMessageA, "hi"));
    OK(guest.play, DeletePlayerFromGroup, inner, host.player_id);
    OK(guest.play, DeleteGroupFromGroup, outer, other);
    SAME(next_message(host.play, DPSYS_DELETEPLAYERFROMGROUP)->added.dpIdPlayer, host.player_id);
    SAME(next_message(host.play, DPSYS_DELETEGROUPFROMGROUP)->nested.dpIdParentGroup, outer);
    CALL(outsider, Release);
    end_session(&host, &guest);
}

CASE(receiving_filters_and_peeks)
{
    DWORD count, size = 2;
    DPID second, from, to;
    Game host, guest;
    char text[20];

    start_session(&host, &guest, SESSION());
    OK(host.play, CreatePlayer, &second, NULL, NULL, NULL, 0, 0);
    next_message(host.play, DPSYS_CREATEPLAYERORGROUP);
    next_message(guest.play, DPSYS_CREATEPLAYERORGROUP);
    OK(host.play, Send, host.player_id, second, 0, "local", 6);
    ResetEvent(host.event);
    OK(guest.play, Send, guest.player_id, host.player_id, 0, "remote", 7);
    SAME(WaitForSingleObject(host.event, 30000), WAIT_OBJECT_0);
    OK(host.play, GetMessageCount, second, &count);
    SAME(count, 1);
    OK(host.play, GetMessageQueue, 0, 0, DPMESSAGEQUEUE_RECEIVE, &count, &size);
    CHECK(count == 2 && size == 13);

    size = 2, from = guest.player_id;
    GIVES(DPERR_BUFFERTOOSMALL, host.play, Receive, &from, &to, DPRECEIVE_FROMPLAYER, text, &size);
    SAME(size, 7);
    OK(host.play, Receive, &from, &to, DPRECEIVE_FROMPLAYER | DPRECEIVE_PEEK, BUFFER_AND_SIZE(text));
    CHECK(to == host.player_id && !strcmp(text, "remote"));
    GIVES(DPERR_INVALIDPARAMS, host.play, Receive, &from, &to, DPRECEIVE_TOPLAYER, WILD, &size);
    OK(host.play, Receive, &from, &to, DPRECEIVE_TOPLAYER, BUFFER_AND_SIZE(text));
    GIVES(DPERR_NOMESSAGES, host.play, Receive, &from, &to, DPRECEIVE_TOPLAYER, BUFFER_AND_SIZE(text));
    CHECK(!strcmp(next_message(host.play, 0)->text, "local"));
    GIVES(DPERR_ACCESSDENIED, host.play, Send, guest.player_id, host.player_id, 0, "x", 1);
    GIVES(DPERR_INVALIDPARAMS, host.play, Send, host.player_id, guest.player_id, 0, WILD, 1);
    end_session(&host, &guest);
}

CASE(an_asynchronous_send_reports_its_end)
{
    for (int protocol = 0; protocol < 2; protocol++) {
        DWORD flags = DPSEND_ASYNC | DPSEND_GUARANTEED, number = 0, count = 9;
        DPCAPS caps = {sizeof caps};
        Game host, guest;

        start_session(&host, &guest, SESSION(.dwFlags = protocol * DPSESSION_DIRECTPLAYPROTOCOL));
        OK(guest.play, GetCaps, &caps, DPGETCAPS_GUARANTEED);
        CHECK(caps.dwMaxBufferSize == 1048547 && !!(caps.dwFlags & DPCAPS_SENDPRIORITYSUPPORTED) == protocol);
        if (!protocol)
            GIVES(DPERR_UNSUPPORTED, guest.play, SendEx, guest.player_id, host.player_id, flags, "x", 2, 7, 0, NULL, NULL);
        GIVES(DPERR_INVALIDPRIORITY, guest.play, SendEx, guest.player_id, host.player_id, flags, "x", 2, 65536, 0, NULL, NULL);
        GIVES(DPERR_PENDING, guest.play, SendEx, guest.player_id, host.player_id, flags, "x", 2, 7 * protocol, 0, WILD, &number);
        DPMSG_SENDCOMPLETE *sent = &next_message(guest.play, DPSYS_SENDCOMPLETE)->sent;
        CHECK(sent->idFrom == guest.player_id && sent->idTo == host.player_id && sent->dwFlags == flags && sent->hr == DP_OK);
        CHECK(sent->dwPriority == 7 * protocol && sent->lpvContext == WILD && number && sent->dwMsgID == number);
        CHECK(!strcmp(next_message(host.play, 0)->text, "x"));
        OK(guest.play, GetMessageQueue, guest.player_id, 0, DPMESSAGEQUEUE_SEND, &count, NULL);
        SAME(count, 0);
        GIVES(protocol ? DPERR_UNKNOWNMESSAGE : DPERR_UNSUPPORTED, guest.play, CancelMessage, number, 0);
        GIVES(protocol ? DP_OK : DPERR_UNSUPPORTED, guest.play, CancelPriority, 0, 100, 0);
        end_session(&host, &guest);
    }
}
