import re
from pathlib import PurePosixPath

from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.archives.markdown_export import write_markdown
from campaigns.web.file_names import FileNames
from tests.campaigns.archives.everything import PRIVATE, SECRET, files_in, text_in, written

AWKWARD = ["../../up", "CON", "a.md", "[x]|y#z^", ".", "ａｓｈ", "Session 2", "竜" * 80, "100%"]


def test_every_link_in_the_markdown_folder_leads_to_its_own_file(full):
    for name in AWKWARD:
        full.referee.do("create_card", kind="handout", name=name)
    files = files_in(written(write_markdown, full.referee))
    paths = [PurePosixPath(name) for name in files]
    by_name = {path.name.removesuffix(".md"): path for path in paths}
    assert len({name.casefold() for name in by_name}) == len(files)
    assert all(len(path.parts) <= 3 and ".." not in path.parts for path in paths)

    def leads_from(name):
        text = files[str(by_name[name])].decode()
        return [by_name[to] for to in re.findall(r"(?<!\\)\[\[([^\]|\\]+)", text)]

    notes = [name for name, path in by_name.items() if path.suffix == ".md"]
    reached = {path for name in notes for path in leads_from(name)}
    assert len(set(paths) - reached) == 1, "all but the table of contents"
    # The place and the card share a name.
    assert [path.parent.name for path in leads_from("ASH")] == ["Cards"]
    assert "| [[Wren\\|she]] | Nowhere |" in files[str(by_name["The bell？"])].decode()


def test_a_players_markdown_folder_holds_what_they_know(full):
    text = text_in(written(write_markdown, full.player))
    assert (PRIVATE in text, SECRET in text) == (True, False)
    assert r"A grey \*blade\*." in text
    assert PRIVATE not in text_in(written(write_markdown, full.referee))


def test_the_chronicle_holds_no_secret_whoever_prints_it(full):
    page = full.referee.page("/chronicle")
    chronicle = page[page.index("<main") :]
    assert "paid the toll" in chronicle
    assert "Salt &amp; Ash / #2? &lt;b&gt;" in chronicle
    assert SECRET not in chronicle


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.text(max_size=90) | st.sampled_from([*AWKWARD, "a", "A", "a (2)"]), max_size=8))
def test_any_names_make_distinct_and_portable_file_names(names):
    files = list(map(FileNames().claim, names))
    assert len({file.casefold() for file in files}) == len(names)
    for file in files:
        assert re.fullmatch(r'[^\x00-\x1f\\/:*?"<>|#^\[\]]+', file)
        assert file == file.strip(". ")
        assert len(file.encode()) < 200
