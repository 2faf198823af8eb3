"""Whispers, unseen rolls, random tables and draft recaps, and undoing anything at all."""

from campaigns.journal.selectors import sessions
from tests.campaigns.secrets.places.journal import a_link, without_link_targets
from tests.campaigns.secrets.playing import PLAYERS, TABLE, readable, step


def _told(play, answer, viewers, words):
    play.tell(viewers, words)
    play.notes["to reveal"][answer["entry"]] = words


@step(3, first=2)
def write_a_note(play):
    by, player, word = play.pick(play.people), play.pick(PLAYERS), play.word("a note")
    ways = [({}, TABLE), ({"secret": True}, [by])]
    if by == "referee":
        ways.append(({"to": play.people[player].member.id}, [player]))
    args, viewers = play.pick(ways)
    _told(play, play.do("note", by=by, text=word, **args), viewers, word)


@step(2, first=2)
def roll(play):
    by, word = play.pick(play.people), play.word("the comment on a roll")
    audience = play.pick(("private", "secret" if by == "referee" else "blind"))
    # Whoever rolls blind has still typed it.
    _told(play, play.do("roll", by=by, expression=f"d6 # {word}", audience=audience), [by], word)


@step(0.5, first=1)
def save_a_roll(play):
    by, word = play.pick(play.people), play.word("a saved roll", private=True)
    play.tell([by], word)
    play.do("save_roll", by=by, expression=f"d6 # {word}")


@step(2, shows=True)
def reveal(play):
    unseen = play.campaign.entries.filter(is_roll=True) | play.campaign.entries.filter(
        command="note"
    )
    entry = play.pick(unseen.exclude(audience="table").order_by("number"))
    play.do("reveal", entry=entry.id)
    play.tell(TABLE, play.notes["to reveal"].get(entry.id, ""))
    # The referee reads what Reveal will show: the lines that are not marked as theirs alone.
    if entry.command in ("study_card", "follow_clue"):
        play.tell(TABLE, [beat for beat in entry.beats if not beat.get("secret")])


@step(0.5, first=1)
def write_a_table(play):
    lines = [f"{play.word('a result')} [card: {play.word('a reward')}] [gold: 3]" for _ in range(3)]
    name, notes = play.word("a table’s name"), play.word("a table’s notes")
    table = play.do("save_table", name=name, notes=notes, lines="\n".join(lines))["table"]
    play.notes["tables"][table] = name


@step(2, shows=True)
def roll_on_a_table(play):
    table, audience = play.pick(play.notes["tables"]), play.pick(("table", "secret", "secret"))
    to = play.pick(("", "loot", *play.ids["character"]))
    answer = play.do("roll_table", table=table, to=to, audience=audience)
    words = (play.notes["tables"][table], answer.get("result"))
    _told(play, answer, TABLE if audience == "table" else (), words)


@readable
def recaps(play):
    for session in play.campaign.sessions.filter(removed=False, published=True):
        yield TABLE, without_link_targets(session.recap)


def _a_session(play):
    return play.pick(play.campaign.sessions.filter(removed=False).order_by("number"))


def _check_the_draft(play, session):
    """It is written for the table, and the referee may publish it unread."""
    play.got("TV", "a recap’s draft", play.campaign.sessions.get(id=session).recap)


@step(first=1)
def start_a_session(play):
    play.do("start_session")


@step(0.7)
def end_and_start_again(play):
    written = play.campaign.sessions.filter(ended_at=None).exclude(recap="").exists()
    session = play.do("end_session")["session"]
    if not written:
        _check_the_draft(play, session)
    play.do("start_session")


@step()
def draft_again(play):
    session = _a_session(play)
    play.do("redraft_recap", session=session.id)
    if not session.published:
        _check_the_draft(play, session.id)


@step(2, first=1)
def add_to_a_recap(play):
    session = _a_session(play)
    text = sessions.recap(play.referee.viewer, str(session.number)).editor.inputs[0].value
    play.do("write_recap", session=session.id, text=f"{text} {play.word('a recap')} {a_link(play)}")


@step(shows=True)
def publish_or_withdraw_a_recap(play):
    session = _a_session(play)
    play.do("write_recap", session=session.id, published=not session.published)


@step(2)
def star(play):
    play.do("star", entry=play.pick(list(play.entries)[-8:]))


@step(10)
def undo(play):
    """To undo a showing or a hiding is meant to show or hide things. No other undo is."""
    entry = play.pick(list(play.entries)[-play.pick((3, 10, 100)) :])
    play.shows = play.entries[entry]
    play.do("undo", by="referee" if play.chance(0.8) else play.pick(PLAYERS), entry=entry)
