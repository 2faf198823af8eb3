"""Shorthand for the journal's tests."""

import re

from campaigns.journal.selectors.page_contents import page_draft, page_view
from campaigns.journal.selectors.pages import private_notes


def write(person, name, text="", **more):
    answer = person.do("write_page", name=name, text=text, **more)
    return answer.get("page") or next(n.id for n in private_notes(person.viewer) if n.name == name)


def view(person, page):
    return page_view(person.viewer, page)


def typed(person, page):
    return page_draft(person.viewer, page)


def links(person, page):
    """The words of each link, with the last part of its address."""
    found = re.findall(r'<a href="([^"]*)"[^>]*>(.*?)</a>', view(person, page).html)
    return [(words, address.rpartition("/")[2]) for address, words in found]
