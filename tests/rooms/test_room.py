"""The clocks of a room, which read only the times in its log."""

from boxnight.core.chance import UNPREDICTABLE
from boxnight.core.game import Skip
from boxnight.games import TABLES
from boxnight.rooms.model import events, requests, seating, setting_up
from boxnight.rooms.model.room import Entry, Room
from tests.rooms.playing import WHATS

ANN, BO, PHONE = 2, 3, 6


def waiting_for_bo_since_10():
    room = Room.opened(setting_up.table_for(TABLES[WHATS].game, {}), 0, TABLES, UNPREDICTABLE)
    for name in ("Ann", "Bo"):
        room = room.after(seating.arrive(room, name, name), 0)
    for request in ({"do": "start"}, {"do": "hide"}):
        room = room.after(requests.decide(room, ANN, request), 10)
    return room.after(seating.arrive(room, "Bo again", "token"), 20)


def test_other_peoples_doings_do_not_restart_a_players_clock():
    assert waiting_for_bo_since_10().waited_since == {1: 10}


def test_a_lone_guesser_who_is_skipped_gets_a_whole_new_turn():
    assert waiting_for_bo_since_10().after(Entry(None, Skip(1)), 30).waited_since == {1: 30}


def test_a_new_phone_gets_a_whole_new_turn():
    given = Entry(ANN, events.GiveSeat(BO, PHONE))
    assert waiting_for_bo_since_10().after(given, 30).waited_since == {1: 30}
