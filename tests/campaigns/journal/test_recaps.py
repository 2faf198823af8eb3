import pytest

from campaigns.accounts.commands.membership import join, take_over
from campaigns.engine.selectors.log import log_page
from campaigns.journal.recaps import prose
from campaigns.journal.selectors import sessions
from campaigns.journal.selectors.sessions import timeline
from campaigns.play.demo import demo_members
from campaigns.play.selectors.previously import previously
from rules.clock import Calendar
from rules.games import all_games
from rules.refusal import NotFound, Refusal, Stale
from tests.cast import Person, make_cast
from tests.factories import AccountFactory


@pytest.fixture
def hero(cast):
    made = cast.player.create("Brannoc", faces=[3, 3, 2, 3])
    cast.referee.do("start_session")
    return made


def drafted(cast):
    cast.referee.do("end_session")
    return sessions.recap(cast.referee.viewer, "1").markdown


def on_the_timeline(person):
    chapters = timeline(person.viewer).chapters
    return [text for chapter in chapters for _, told in chapter.days for text in told]


def drop(person, character):
    while person.facts(character).status == "alive":
        person.do("damage", character=character, amount=20)


def test_a_fight_a_close_call_a_find_and_a_goal(cast, hero):
    goal = cast.player.do("add_goal", character=hero, text="Find the bell")["goal"]
    goblins = cast.referee.do("add_foes", monster="goblin", count=2)["foes"]
    cast.referee.do("start_fight")
    drop(cast.referee, goblins[0])
    drop(cast.referee, hero)
    cast.referee.do("end_fight", faces=[1])
    for name in ("Lantern", "Key"):
        card = cast.referee.do("create_card", kind="item", name=name)["card"]
        cast.referee.do("give_card", card=card, character=hero)
    cast.player.do("mark_goal", character=hero, goal=goal)
    cast.player.do("add_gold", character=hero, amount=40)
    cast.referee.do("pass_time", amount=3, unit="day")

    assert drafted(cast) == (
        "It comes to blows with two goblins. Brannoc comes within a breath of death, but pulls "
        "through. It ends with one of them beaten.\n\n"
        "Brannoc comes away with the Lantern and the Key. "
        "Brannoc fulfils an ambition: find the bell.\n\n"
        "All this takes three days. The party is 40 gold richer."
    )


def test_a_death_with_its_last_words_and_a_level_for_the_survivors(cast, hero):
    for name in ("Wren", "Ysolde"):
        cast.other.create(name)
    cast.referee.do("improvise_foes", name="Old Nan")
    cast.referee.do("start_fight")
    drop(cast.referee, hero)
    cast.referee.do("end_fight", faces=[6])
    cast.player.do("last_words", character=hero, words="Ring it for me.")
    cast.referee.do("finish_quest", name="The bell", faces=[2])

    joined, fight, after, closing = drafted(cast).split("\n\n")

    assert joined == "Wren and Ysolde join the party."
    assert fight.startswith("It comes to blows with Old Nan. Brannoc falls, and does not get up.")
    assert "“Ring it for me.”" in fight
    assert after.endswith("Wren and Ysolde rise to level 2.")
    assert closing == "All this takes two months."


def test_secrets_and_what_was_undone_stay_out_and_a_fight_may_be_left_hanging(cast, hero):
    cast.referee.do("add_foes", monster="goblin", count=1)
    cast.referee.do("improvise_foes", name="Lurker", hidden=True)
    cast.referee.do("start_fight")
    cast.referee.do("note", text="The sexton did it", secret=True)
    cast.referee.do("undo", entry=cast.player.do("add_gold", character=hero, amount=9)["entry"])

    assert drafted(cast) == (
        "It comes to blows with a goblin.\n\nAnd there we leave them, with the fight still on."
    )


def test_a_fight_left_hanging_is_taken_up_and_counts_last_weeks_fallen(cast, hero):
    cast.referee.do("add_foes", monster="goblin", count=2)
    cast.referee.do("start_fight")
    first, second = (c.id for c in cast.referee.viewer.table.creatures.values() if c.foe)
    drop(cast.referee, first)
    cast.referee.do("end_session")

    cast.referee.do("start_session")
    drop(cast.referee, second)
    cast.referee.do("end_fight")
    cast.referee.do("end_session")

    told = sessions.recap(cast.referee.viewer, "2").markdown
    assert told.startswith("The evening opens in a fight with two goblins. Both are beaten.")


def test_a_hidden_foe_keeps_the_name_that_the_table_last_saw(cast, hero):
    do = cast.referee.do
    (foe,) = do("improvise_foes", name="Begar")["foes"]
    do("rename_character", character=foe, name="Beggar")
    do("hide_foe", character=foe)
    do("rename_character", character=foe, name="Prince")
    assert on_the_timeline(cast.player) == ["It comes to blows with Beggar."]
    assert drafted(cast).startswith("It comes to blows with Beggar.")

    revealing = do("reveal_foe", character=foe)["entry"]
    assert on_the_timeline(cast.player) == ["It comes to blows with Prince."]

    do("undo", entry=revealing)
    assert on_the_timeline(cast.player) == ["It comes to blows with Beggar."]


def test_undoing_a_rename_tells_the_table_no_name_of_a_hidden_foe(cast, hero):
    do = cast.referee.do
    (foe,) = do("improvise_foes", name="Prince", hidden=True)["foes"]
    disguise = do("rename_character", character=foe, name="Beggar")["entry"]
    do("reveal_foe", character=foe)
    slip = do("rename_character", character=foe, name="Heir")["entry"]
    do("hide_foe", character=foe)

    for entry in (slip, disguise):
        do("undo", entry=entry)
        assert on_the_timeline(cast.player) == ["It comes to blows with Beggar."]


def test_a_foe_that_lay_hidden_through_a_fight_is_not_written_into_it_later(cast, hero):
    fight = next(
        key
        for key, one in cast.referee.viewer.table.library["fights"].items()
        if any(group.monster == "dart-wall" for group in one.groups)
    )
    cast.referee.do("start_fight", fight=fight)
    cast.referee.do("end_session")
    before = on_the_timeline(cast.player)

    (trap,) = (c.id for c in cast.referee.viewer.table.creatures.values() if c.hidden)
    cast.referee.do("reveal_foe", character=trap)

    assert on_the_timeline(cast.player) == before == ["It comes to blows with three skeletons."]


def test_a_card_keeps_its_moment_under_the_name_that_the_table_heard(cast, hero):
    wren = cast.other.create("Wren")
    card = cast.referee.do("create_card", kind="item", name="Lantern")["card"]
    cast.referee.do("give_card", card=card, character=hero)
    cast.referee.do("edit_card", card=card, name="Lamp")
    cast.player.do("give_card", card=card, character=wren)
    cast.referee.do("edit_card", card=card, name="Soul jar", kind="ritual")

    moments = ["Brannoc comes away with the Lantern.", "Lamp passes from Brannoc to Wren."]
    assert on_the_timeline(cast.player)[1:] == moments
    assert drafted(cast).endswith(" ".join(moments))


def test_a_restored_character_returns_and_does_not_join_again(cast, hero):
    wren = cast.other.create("Wren")
    for character in (wren, hero):
        cast.referee.do("remove_character", character=character)
    cast.referee.do("restore_character", removed=wren)
    assert drafted(cast) == "Wren joins the party."

    cast.referee.do("start_session")
    cast.referee.do("restore_character", removed=hero)
    assert on_the_timeline(cast.player)[1:] == ["Brannoc returns to the party."]


def test_starred_moments_are_told_and_names_stay_text(cast, hero):
    said = cast.player.do("note", text="We ring *all* the <bells>")["entry"]
    cast.player.do("note", text="Pass the crisps")
    cast.referee.do("star", entry=said)
    with pytest.raises(Refusal, match="only what the table knows"):
        cast.referee.do("star", entry=cast.referee.do("note", text="Hush", secret=True)["entry"])

    drafted(cast)

    html = sessions.recap(cast.referee.viewer, "1").html
    assert html.strip() == "<p>As Sam puts it: “We ring *all* the &lt;bells&gt;”.</p>"
    assert [entry.starred for entry in log_page(cast.player.viewer).entries] == [None] * 7


def test_players_read_a_recap_only_once_it_is_published(cast, hero):
    session = cast.referee.do("end_session")["session"]
    cast.referee.do("write_recap", session=session, text="[[Brannoc]] rang the bell.")
    assert "rang the bell" not in cast.player.page("/sessions/1")
    with pytest.raises(Stale):
        cast.referee.do("write_recap", session=session, text="Another", version="old")

    cast.referee.do("write_recap", session=session, published=True)
    cast.player.do("rename_character", character=hero, name="Bran")

    assert sessions.recap(cast.player.viewer, "1").markdown == "[[Bran]] rang the bell."


def test_a_session_knows_who_came_and_which_days_it_took(cast, hero):
    cast.player.do("roll", expression="d6")
    cast.referee.do("pass_time", amount=2, unit="day")
    session = cast.referee.do("end_session")["session"]

    recap = sessions.recap(cast.other.viewer, "1")
    assert recap.attendance == (cast.referee.account.name, "Sam")
    assert recap.session.days == "month 1, days 1 to 3"

    cast.referee.do("set_attendance", session=session, members=[cast.other.member.id])
    assert sessions.recap(cast.other.viewer, "1").attendance == ("Noor",)


def test_the_next_session_opens_on_what_each_reader_knows(cast, hero):
    cast.player.do("add_goal", character=hero, text="Find the bell")
    cast.referee.do("note", text="You smell smoke", to=cast.player.member.id)
    cast.referee.do("start_fight", faces=[6, 5, 4])
    assert previously(cast.player.viewer) is None
    cast.referee.do("write_recap", session=cast.referee.do("end_session")["session"], text="Draft")

    cast.referee.do("start_session")

    mine, theirs = previously(cast.player.viewer), previously(cast.other.viewer)
    assert (mine.private_lines, theirs.private_lines, mine.recap.html) == (
        ("You smell smoke",),
        (),
        "",
    )
    assert [held.die.face for held in mine.characters[0].dice[0].dice] == [6, 5, 4]
    assert (mine.characters[0].goals, theirs.characters) == (("Find the bell",), ())
    assert mine.fight
    assert "Draft" in previously(cast.referee.viewer).recap.html
    cast.player.do("attend")
    cast.other.do("roll", expression="d6")
    assert previously(cast.player.viewer) is previously(cast.other.viewer) is None


def play_an_evening(cast):
    cast.player.do("roll", expression="d6")
    session = cast.referee.do("end_session")["session"]
    cast.referee.do("write_recap", session=session, text="The bell rang.", published=True)


def test_taking_a_seat_does_not_put_previously_away(cast, hero):
    play_an_evening(cast)
    cast.referee.do("start_session")
    newcomer = Person(AccountFactory(), cast.campaign)

    take_over(cast.player.member, cast.outsider.account)
    join(cast.campaign, newcomer.account, name="Ida")

    for person in (cast.outsider, newcomer):
        assert previously(person.viewer).recap.markdown == "The bell rang."
    assert sessions.recap(cast.other.viewer, "2").attendance == ("Sam", "Ida")


def test_previously_has_a_whisper_from_between_sessions_once(cast, hero):
    play_an_evening(cast)
    cast.referee.do("note", text="A letter comes", to=cast.player.member.id)
    cast.referee.do("start_session")
    assert previously(cast.player.viewer).private_lines == ("A letter comes",)

    play_an_evening(cast)
    cast.referee.do("start_session")
    assert previously(cast.player.viewer).private_lines == ()


def test_previously_passes_over_a_session_with_no_play(cast, hero):
    cast.referee.do("note", text="You smell smoke", to=cast.player.member.id)
    play_an_evening(cast)
    cast.referee.do("start_session")
    cast.player.do("attend")
    cast.referee.do("create_card", kind="item", name="For next time")
    cast.referee.do("end_session")

    cast.referee.do("start_session")

    told = previously(cast.player.viewer)
    assert (told.recap.markdown, told.private_lines) == ("The bell rang.", ("You smell smoke",))


@pytest.mark.parametrize("game", all_games())
def test_every_game_has_a_record(db, game):
    cast = make_cast(game)
    cast.referee.do("start_session")
    cast.player.create("Wren")

    assert drafted(cast).startswith("Wren joins the party.")
    cast.referee.do("start_session")
    assert "Play on" in cast.player.page()
    assert "Wren joins the party." in cast.player.page("/timeline")


def test_the_log_filters_by_session_character_and_kind(cast, hero):
    wren = cast.other.create("Wren")
    cast.player.do("add_gold", character=hero, amount=5)
    cast.player.do("check", character=hero, trait="body")
    cast.other.do("add_gold", character=wren, amount=7)
    (lurker,) = cast.referee.do("improvise_foes", name="Lurker", hidden=True)["foes"]

    def commands(**filters):
        return [entry.command for entry in log_page(cast.other.viewer, **filters).entries]

    assert commands(character=hero) == ["check", "add_gold", "create_character"]
    assert commands(character=hero, kind="changes") == ["add_gold"]
    assert commands(character=hero, kind="rolls") == ["check", "create_character"]
    assert commands(kind="gold") == ["add_gold", "add_gold"]
    with pytest.raises(NotFound):
        commands(character=lurker)
    page = cast.other.page(f"/log?session=1&character={hero}&kind=changes")
    assert "gains 5 gold" in page
    assert "joins the party" not in page


def test_a_player_cannot_tell_a_foe_that_hid_from_one_that_left(cast):
    for command in ("remove_foe", "hide_foe"):
        (foe,) = cast.referee.do("improvise_foes", name="Shade")["foes"]
        cast.referee.do(command, character=foe)

    hid, _, left = log_page(cast.player.viewer).entries[:3]

    assert (left.command, left.beats, left.about) == (hid.command, hid.beats, hid.about)


def test_the_sample_campaign_has_three_published_recaps_and_a_timeline(db):
    member = demo_members()["Player"]
    viewer = Person(member.account, member.campaign).viewer

    recaps = [sessions.recap(viewer, number).markdown for number in "1234"]

    assert "three goblins" in recaps[0]
    assert "Wren comes within a breath of death" in recaps[1]
    assert "opened the sluice" in recaps[2]
    assert recaps[3] == ""
    assert [chapter.days[0][0] for chapter in timeline(viewer).chapters][:2] == [
        "month 1, day 1",
        "month 1, day 3",
    ]


@pytest.mark.parametrize(
    ("names", "spoken"),
    [
        (["Wolf 1", "Wolf 2", "Ogre"], "two wolves and an ogre"),
        (["Harpy 1", "Harpy 2", "Harpy 3", "Old Nan"], "three harpies and Old Nan"),
        (["Lich 1", "Lich 2"], "two liches"),
    ],
)
def test_foes_are_counted_as_one_would_say_them(names, spoken):
    assert prose.foes(names, {"Ogre"}) == spoken


def test_a_monster_with_a_proper_name_keeps_it(cast):
    do = cast.referee.do
    cast.player.create("Wren")
    thing = {"name": "Grukk the Salt King", "appearing": 1}
    grukk = do("add_to_library", shelf="monsters", thing=thing)["id"]
    do("start_session")
    do("add_foes", monster=grukk)
    do("start_fight")
    do("end_session")

    assert "with Grukk the Salt King." in cast.campaign.sessions.get().recap


def test_days_across_months():
    assert Calendar().format_days(29 * 1440, 31 * 1440) == "month 1, day 30 to month 2, day 2"


def test_an_opening_is_short_but_keeps_a_long_first_sentence_whole():
    short, long = "It is dark.", "It goes on" + " and on" * 18 + "."

    assert prose.opening(f"{short} {long}") == short
    assert prose.opening(f"{long} {long}") == long


def test_starting_gold_is_no_winnings(cast, hero):
    made = {"race": "human", "character_class": "soldier"}
    cast.other.create("Oak", kit=True, **made)
    ivy = cast.other.do("begin_character", name="Ivy")["character"]
    cast.other.do("roll_traits", character=ivy)
    cast.other.do("choose_race", character=ivy, race="human")
    cast.other.do("choose_class", character=ivy, character_class="soldier")
    cast.other.do("take_kit", character=ivy)
    cast.player.do("add_gold", character=hero, amount=7)

    assert "The party is 7 gold richer." in drafted(cast)
