"""Turning the Markdown that Google Docs and the Homebrewery write into the plain kind."""

import re
from base64 import b64decode
from collections.abc import Iterator

from rules.refusal import Refusal

_EMBEDDED = re.compile(
    r"^\[([^\[\]\n]{1,80})\]: <?data:image/[\w+.-]+;base64,([\w+/=]*)>?[ \t]*$", re.MULTILINE
)
_BY_REFERENCE = re.compile(r"!\[([^\[\]\n]*)\]\[([^\[\]\n]+)\]")
_HEADING_IN_A_LIST = re.compile(r"^(\d{1,4}[.)]) +(#{1,6}) +", re.MULTILINE)
_PAGE_BREAK = re.compile(r"\\(?:page|column)(?:break)?|:+")
_BLOCK = re.compile(r"\{\{([^\s{}]*) *")


def embedded_pictures(text: str) -> tuple[str, dict[str, bytes]]:
    """The text without the pictures that are written into it, and those by their names."""
    try:
        files = {name: b64decode(data) for name, data in _EMBEDDED.findall(text)}
    except ValueError as error:
        raise Refusal("A picture inside that file is cut short. Export it again.") from error
    text = _BY_REFERENCE.sub(lambda m: f"![{m[1]}]({m[2]})" if m[2] in files else m[0], text)
    return _EMBEDDED.sub("", text).rstrip(), files


def as_plain_markdown(text: str) -> str:
    text = _HEADING_IN_A_LIST.sub(r"\2 \1 ", text)
    return "\n".join(_without_blocks(text.split("\n")))


def _without_blocks(lines: list[str]) -> Iterator[str]:
    """A `{{descriptive` block is boxed text. In a monster or a note, a heading is only bold."""
    blocks: list[list[str]] = []
    for line in lines:
        if opened := _BLOCK.fullmatch(line):
            blocks.append(opened[1].split(","))
            yield ""
        elif blocks and line.strip() == "}}":
            blocks.pop()
            yield ""
        elif _PAGE_BREAK.fullmatch(line.strip()):
            yield ""
        elif blocks and "descriptive" in blocks[-1]:
            yield f"> {line}"
        elif blocks and {"monster", "note"}.intersection(blocks[-1]):
            yield re.sub(r"^#+ +(.*\S)", r"**\1**", line)
        else:
            yield line
