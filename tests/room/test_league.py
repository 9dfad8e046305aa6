import random
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shadowbox.game.rules import Rules
from shadowbox.room import attendance, transitions
from shadowbox.room.contest import FormatName, Progression
from shadowbox.room.duration import expected_minutes
from shadowbox.room.formats.table import FORMATS, PARTY_FORMATS, new_contest
from tests.support.night import NAMES, Night
from tests.support.random_play import longest_wait, random_party


def play_out(night):
    for _ in range(80):
        if None not in night.ring:
            night.beat(max(night.ring))
    return night


def bouts_each(bouts):
    return Counter(name for bout in bouts for name in bout)


@pytest.mark.parametrize(
    ("size", "repeats", "wait"), [(3, 2, 1), (4, 2, 2), (5, 0, 2), (6, 0, 3), (7, 0, 3), (8, 0, 4)]
)
def test_everyone_meets_four_others_with_short_waits(size, repeats, wait):
    *group, _ = play_out(Night(FormatName.LEAGUE, size)).bouts
    assert bouts_each(group) == dict.fromkeys(NAMES[:size], min(4, size - 1))
    assert len(set(map(frozenset, group))) == len(group)
    assert sum(bool(set(a) & set(b)) for a, b in pairwise(group)) == repeats
    assert longest_wait(group) == wait


def test_hits_break_a_tie_and_only_the_final_decides_the_title():
    night = Night(FormatName.LEAGUE, 3)
    contest = night.contest.with_standing(night.id("A"), taken=2)
    night.step(night.room.with_roster(contest=contest.with_standing(night.id("C"), landed=1)))
    for loser in "BAC":
        night.beat(loser)
    assert (sorted(night.ring), night.room.roster.at_the_final) == (["B", "C"], True)
    night.beat("C")
    assert [night.name(standing.person) for standing in night.contest.ranked] == list("BCA")


def test_a_newcomer_gets_four_bouts_and_nobody_else_gets_a_fifth():
    night = Night(FormatName.LEAGUE, 6)
    night.match(0)
    night.begin()
    night.arrive(6)
    night.lose(0)
    night.wait()
    assert bouts_each(play_out(night).bouts[:-1]) == dict.fromkeys(NAMES[:7], 4)


def test_a_league_goes_on_without_somebody_who_sits_out_and_gives_no_free_wins():
    night = Night(FormatName.LEAGUE, 5)
    night.step(attendance.sit_out(night.room, night.id("A"), True))
    play_out(night)
    assert (night.champion, "A" in bouts_each(night.bouts)) == ("B", False)
    assert sum(standing.wins for standing in night.contest.standings) == len(night.bouts)


def test_an_absent_finalist_is_awaited_until_the_host_calls_the_next_best():
    night = Night(FormatName.LEAGUE, 4)
    for _ in range(6):
        night.beat(max(night.ring))
    night.go_away("A")
    assert night.contest.awaited == (night.id("A"),)
    night.step(transitions.skip(night.room, night.id("A")))
    assert (sorted(night.ring), night.champion) == (["B", "C"], None)


@pytest.mark.parametrize("kind", PARTY_FORMATS)
@pytest.mark.parametrize("size", range(3, 9))
def test_everyone_has_fought_before_there_is_a_champion_and_the_estimate_is_fair(kind, size):
    rng = random.Random(size)
    nights = [random_party(kind, size, rng) for _ in range(12)]
    assert all(len(bouts_each(night.bouts)) == size for night in nights)
    matches = mean(len(night.bouts) for night in nights)
    assert FORMATS[kind].expected_matches(size, 3) == pytest.approx(matches, rel=0.3)


def test_winner_stays_on_does_not_end_in_a_tie():
    night = Night(FormatName.STAY, 3, target=1)
    night.beat("B")
    night.beat("A")
    assert night.champion is None
    night.beat("B")
    assert night.champion == "C"


@pytest.mark.parametrize("kind", [FormatName.LEAGUE, FormatName.STAY])
def test_the_format_changes_with_nobody_leaving_and_whoever_fought_least_goes_first(kind):
    night = Night(FormatName.STAY, 4)
    for loser in "BCD":
        night.beat(loser)
    room = transitions.start_contest(transitions.gather(night.room, kind, 3), new_contest(kind))
    assert sorted(map(room.roster.name, room.roster.ring)) == ["B", "C"]


def test_removing_a_fighter_is_their_forfeit_and_leaves_their_computer_in_the_room():
    night = Night(FormatName.STAY, 3)
    night.step(attendance.add_latecomer(night.room, 1, "Late", 1))
    night.begin()
    night.step(*transitions.remove_person(night.room, night.id("A")))
    assert (night.standing("B").wins, night.room.roster.name_of(1)) == (1, "Late")


def test_the_time_is_estimated_from_the_rules():
    rules = Rules(wins=1, overtime=True)
    assert expected_minutes(FormatName.LEAGUE, 8, 3, rules) == 30
    assert expected_minutes(FormatName.LEAGUE, 8, 3, replace(rules, wins=2)) == 65


ACTIONS = ["arrive", "depart", "begin", "lose", "wait", "skip", "match", "rest", "unrest", "doze"]


@settings(max_examples=150)
@given(
    st.sampled_from(PARTY_FORMATS),
    st.integers(3, 8),
    st.lists(st.tuples(st.sampled_from(ACTIONS), st.integers(0, 9)), max_size=40),
)
def test_whatever_people_do_a_party_can_be_finished(kind, size, actions):
    night = Night(kind, size)
    for action, index in actions:
        people = night.room.roster.players
        if action.endswith("rest") and people:
            person = people[index % len(people)].id
            night.step(attendance.sit_out(night.room, person, action == "rest"))
        elif action == "doze":
            night.go_away(NAMES[index])
        elif action == "arrive":
            night.step(attendance.come_back(night.room, index + 1))
            night.arrive(index)
        elif not action.endswith("rest"):
            getattr(night, action)(index)
    night.lose(0)
    for _ in range(100):
        night.wait()
        if None not in night.ring:
            night.beat(max(night.ring))
        elif night.contest.awaited:
            night.step(transitions.skip(night.room, night.contest.awaited[0]))
    too_few = len(night.room.roster.available) < 2
    assert night.contest.progression is Progression.FINISHED or too_few


def test_both_sides_of_the_next_bout_are_next():
    night = Night(FormatName.LEAGUE, 6)
    places = [night.room.roster.place_in_queue(night.id(name)) for name in "ACDE"]
    assert places == [None, 1, 1, 3]
