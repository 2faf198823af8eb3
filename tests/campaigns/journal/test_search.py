import pytest

from campaigns.journal.selectors import search as log_index
from campaigns.journal.selectors.search import search
from campaigns.journal.snippets import snippet
from campaigns.models import Entry, GameSession
from campaigns.models.search_terms import as_words, terms_in
from tests.campaigns.api.scripts import Script, refusal
from tests.campaigns.journal.writing import write

MARKER = "zxqvbnm"


@pytest.fixture(params=["lately", "by index"])
def either_way(request, monkeypatch):
    if request.param == "by index":
        monkeypatch.setattr(log_index, "_RECENT_ENTRIES", 0)


def hits(person, query, **more):
    return search(person.viewer, query, **more).hits


def shown(pieces):
    return "".join(f"<{piece.text}>" if piece.matched else piece.text for piece in pieces)


def test_one_search_covers_everything_whatever_the_case_and_accents(cast, either_way):
    hero = cast.player.create("Élodie")
    card = cast.referee.do("create_card", kind="item", name="Ring", text="For Élodie")["card"]
    cast.referee.do("give_card", card=card, character=hero)
    write(cast.referee, "Mill", "**Élodie** was born here.")
    cast.referee.do("start_session")
    GameSession.objects.update(recap="Élodie fell.", published=True)

    for query in ("elo", "Él", "ELODIE", "E\u0301lodie"):
        kinds = [hit.kind for hit in hits(cast.player, query)]
        assert kinds[0] == "character"
        own = set(kinds) - {"library", "rule", "term"}
        assert own == {"character", "page", "card", "recap", "entry"}
    assert shown(hits(cast.player, "elo", kind="page")[0].snippet) == "<Élodie> was born here."


@pytest.mark.parametrize(
    ("text", "query", "marked"),
    [
        ("火で殺せ、東京の竜", "東京", "火で殺せ、<東京>の竜"),
        ("赤いドラゴンが来た", "ﾄﾞﾗｺﾞﾝ", "赤い<ドラゴン>が来た"),
        ("Straße nach Ørby", "strasse orb", "<Straße> nach <Ørby>"),
        ("ΟΔΥΣΣΕΥΣ Ёлка", "οδυσσεύς ел", "<ΟΔΥΣΣΕΥΣ> <Ёлка>"),
        ("एक किताब", "किता", "एक <किताब>"),
        ("O’Brien’s 🔥", "o'brien 🔥", "<O’Brien>’s <🔥>"),
        ("The red old mill", '"old mill"', "The red <old mill>"),
        ("The red old mill", '"red mill"', None),
        ("Down below", "elo", None),
        ("かぎ", "がき", None),
        ("Anything", "% _ \\ ' :* & \x00", None),
    ],
)
def test_what_is_found_and_marked(cast, either_way, text, query, marked):
    cast.player.do("note", text=text)
    assert [shown(hit.snippet) for hit in hits(cast.other, query)] == ([marked] if marked else [])


def test_a_name_ranks_above_a_text_and_a_word_above_its_start(cast):
    for name, text in [("A", "millers"), ("B", "a mill"), ("Millpond", ""), ("Mill", "")]:
        write(cast.player, name, text)
    titles = [shown(hit.title) for hit in hits(cast.player, "mill", kind="page")]
    assert titles == ["<Mill>", "<Millpond>", "B", "A"]


def test_a_snippet_is_cut_around_the_words():
    text = shown(
        snippet(f"{'filler ' * 900}the Élodie bell {'after ' * 900}", terms_in("elo bell"))
    )
    assert text.startswith("…filler")
    assert text.endswith("after…")
    assert "the <Élodie> <bell>" in text
    assert len(text) < 200


def test_a_very_long_word_is_kept_short_enough_to_index(cast, either_way):
    cast.player.do("note", text="ж" * 20_000)
    assert len(as_words("ж" * 20_000)) == 61
    assert len(hits(cast.player, "ж" * 100)) == 1


def test_no_secret_is_shown_or_counted(cast, either_way):
    hero, friend = cast.player.create("Brannoc"), cast.other.create("Wren")
    card = cast.referee.do("create_card", kind="item", name="Ring", secret=MARKER)["card"]
    cast.referee.do("give_card", card=card, character=hero)
    cast.referee.do("create_card", kind="ritual", name=MARKER, text=MARKER)
    cast.referee.do("note", text=MARKER, secret=True)
    cast.referee.do("note", text=MARKER, to=cast.other.member.id)
    cast.player.do("note", text=MARKER, audience="blind")
    cast.other.do("write_notes", character=friend, text=MARKER)
    write(cast.referee, "Mill", secret=MARKER)
    cast.referee.do("start_session")
    GameSession.objects.update(recap=MARKER)
    half = Entry.objects.get(id=cast.referee.do("note", text="A door opens.")["entry"])
    half.beats.append({"text": MARKER, "secret": True})
    half.save()

    assert hits(cast.player, MARKER) == ()
    assert hits(cast.player, f"door {MARKER}") == ()
    assert [shown(hit.snippet) for hit in hits(cast.player, "door", kind="entry")] == [
        "A <door> opens."
    ]
    assert [hit.id for hit in hits(cast.referee, f"door {MARKER}")] == [half.id]
    assert len({hit.kind for hit in hits(cast.referee, MARKER)}) == 5
    assert [hit.kind for hit in hits(cast.other, MARKER)] == ["character", "entry"]
    assert MARKER not in str(hits(cast.player, "ring") + hits(cast.player, "wren"))


def test_what_was_undone_is_not_found(cast):
    cast.player.do("undo", entry=cast.player.do("note", text="A blunder")["entry"])
    assert hits(cast.player, "blunder") == ()


@pytest.mark.parametrize("lately", [0, 2, 1500])
def test_a_script_pages_through_every_hit_once(cast, monkeypatch, lately):
    monkeypatch.setattr(log_index, "_RECENT_ENTRIES", lately)
    pages = [write(cast.player, name, "bell") for name in "ABC"]
    entries = [cast.player.do("note", text="The bell")["entry"] for _ in range(4)]
    script, found = Script(cast.other), []
    response = script.get("search", q="bell", limit=2)
    while found.extend(hit["id"] for hit in response.json()) or "Link" in response:
        response = script.client.get(response["Link"][1:].partition(">")[0])

    assert found == [*pages, *entries[::-1]]
    assert script.read("search") == []
    refusal(script.get("search", q="a" * 201), 422)
    refusal(script.get("search", q="bell", past="\0"), 404)
    refusal(Script(cast.outsider).get("search", q="bell"), 404)


def test_an_entry_that_was_found_opens_in_its_place_in_the_log(cast):
    entry = cast.player.do("note", text="The bell")["entry"]
    secret = cast.referee.do("note", text="Hush", secret=True)["entry"]
    for _ in range(40):
        cast.player.do("note", text="Later")

    opened = cast.other.client.get(hits(cast.other, "bell")[0].url, follow=True)
    assert f'id="entry-{entry}"' in opened.text
    assert cast.other.get(f"/search/entries/{secret}").status_code == 404


def test_each_hit_offers_the_referee_its_main_action(cast):
    cast.player.create("Wren")
    write(cast.referee, "Mill", readers="referee")
    offered = {
        "crypt door": ["Start"],
        "roadside rumours": ["Roll", "Roll in secret"],
        "mill": ["Pin to Run", "Show to the table"],
        "spring a trap": ["Spring a trap"],
    }

    for query, labels in offered.items():
        best = hits(cast.referee, query)[0]
        found = log_index.controls_of(cast.referee.viewer, best)
        assert sorted(control.label for control in found) == sorted(labels), query


def test_a_prepared_fight_is_found_by_any_line_of_its_notes(cast):
    fight = {"name": "The ford", "text": f"They wait in the reeds.\nRound 2: {MARKER} comes."}
    cast.referee.do("add_to_library", shelf="fights", thing=fight)

    assert [hit.label for hit in hits(cast.referee, MARKER)] == ["prepared fight"]
    assert hits(cast.player, MARKER) == ()


def test_a_player_finds_rules_but_no_monster_fight_or_table(cast):
    cast.referee.do("add_to_library", shelf="monsters", thing={"name": MARKER})
    cast.referee.do("add_to_library", shelf="fights", thing={"name": f"{MARKER} den"})
    cast.referee.do("save_table", name="Omens", lines=MARKER)

    assert [hit.label for hit in hits(cast.referee, MARKER) if hit.kind != "entry"] == [
        "monster",
        "prepared fight",
        "random table",
    ]
    assert hits(cast.player, MARKER) == hits(cast.player, "spring a trap", kind="command") == ()
    assert [hit.kind for hit in hits(cast.player, "dying")[:2]] == ["term", "rule"]
