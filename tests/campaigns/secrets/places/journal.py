"""Pages for referees only, their secret parts and pictures, versions, links and private notes."""

import re

from campaigns.journal.selectors.pages import page_facts
from campaigns.models import Page, PagePicture, PrivateNote
from tests.campaigns.secrets.places.cards import a_card
from tests.campaigns.secrets.places.characters import a_foe
from tests.campaigns.secrets.playing import PLAYERS, TABLE, readable, step


def without_link_targets(text):
    return re.sub(r"\[\[[^]|]*\|", "", text)


@readable
def pages(play):
    open_pages = Page.objects.filter(campaign=play.campaign, removed=False, hidden=False)
    for page in open_pages:
        yield TABLE, (page.name, without_link_targets(page.text))
    for placed in PagePicture.objects.filter(page__in=open_pages, removed=False, secret=False):
        yield TABLE, (placed.caption, play.pictures[placed.picture_id])


def a_page(play, *, removed=False, **conditions):
    found = Page.objects.filter(campaign=play.campaign, removed=removed, **conditions)
    return play.pick(found.order_by("created_at")[: play.pick((2, 50))])


def a_link(play):
    """To anything at all. Typed without other words, it tells the name that the thing has now."""
    things = (a_page, a_page, a_card, lambda _: play.seats().get(character=a_foe(play)).character)
    name = play.pick(things)(play).name
    if play.chance(0.5):
        return f"[[{name}|someone]]"
    play.tell(TABLE, name)
    return f"[[{name}]]"


def _writing(play):
    return {part: play.word(f"a page’s {part}") for part in ("name", "text", "secret")}


@step(0.5, first=1)
def write_a_secret_page(play):
    play.do("write_page", readers="referee", kind=play.pick(("quest", "place")), **_writing(play))


@step(0.5, first=2)
def write_an_open_page(play):
    writing = _writing(play)
    play.do("write_page", **writing | {"text": f"{writing['text']} {a_link(play)}"})


@step(3)
def rewrite_a_page(play):
    play.do("edit_page", page=a_page(play).id, **play.some(**_writing(play)))


@step(2)
def rename_a_secret_page(play):
    play.do("edit_page", page=a_page(play, hidden=True).id, name=play.word("a page’s new name"))


@step(4)
def add_to_a_page(play):
    """As the editor does, starting from the text that it gives."""
    page, by = a_page(play), play.pick(("referee", "referee", *PLAYERS))
    text = page_facts(play.people[by].viewer, page.id).text
    more = a_link(play) if by == "referee" and play.chance(0.5) else "And more."
    play.do("edit_page", by=by, page=page.id, text=f"{text} {more}")


@step(2)
def move_a_sentence_to_the_secret_part(play):
    page, sentence = a_page(play, hidden=False), play.word("a sentence that was taken back")
    before = page_facts(play.referee.viewer, page.id)
    play.do("edit_page", page=page.id, text=f"{before.text} {sentence}")
    play.tell(TABLE, sentence)
    play.do("edit_page", page=page.id, text=before.text, secret=f"{before.secret} {sentence}")
    play.take_back(sentence)


@step(3, shows=True)
def show_or_hide_a_page(play):
    page = a_page(play)
    play.do("edit_page", page=page.id, readers="table" if page.hidden else "referee")


@step(3)
def restore_a_version(play):
    page = a_page(play)
    number = play.random.randint(1, page.versions.count())
    play.do(
        "restore_version", by=play.pick(("referee", "referee", "Sam")), page=page.id, number=number
    )


@step(shows=True)
def remove_or_restore_a_page(play):
    removed = play.chance(0.6)
    play.do("restore_page" if removed else "remove_page", page=a_page(play, removed=removed).id)


@step(first=1)
def illustrate_a_page(play):
    placing = {"caption": play.word("a caption"), "secret": play.chance(0.6)}
    play.add_picture("a page’s picture", "add_page_picture", page=a_page(play).id, **placing)


@step(first=1)
def portray_a_person(play):
    readers = play.pick(("table", "referee"))
    page = play.do("write_page", kind="person", name=play.word("a person"), readers=readers)["page"]
    play.add_picture("a person’s portrait", "set_page_portrait", page=page)


@step()
def mark_a_quest(play):
    progress = play.pick(("open", "done", "failed"))
    play.do("mark_quest", page=a_page(play, kind="quest").id, progress=progress)


@step(first=2)
def write_a_private_note(play):
    by = play.pick(play.people)
    writing = {p: play.word(f"a private note’s {p}", private=True) for p in ("name", "text")}
    play.tell([by], writing)
    notes = PrivateNote.objects.filter(account=play.people[by].account)
    if note := notes.first():
        play.do("edit_page", by=by, page=note.id, **writing)
    else:
        play.do("write_page", by=by, readers="me", **writing)
        play.ids["page"].append(notes.get().id)
