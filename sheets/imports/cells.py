"""A cell's text without its dressing, and the apostrophe that keeps a cell exactly as it is."""

import html
import re

from sheets.imports.secret_text import split_secret
from sheets.imports.text import normalize_text

_TAGS = (
    "a|b|i|u|s|p|em|strong|span|div|font|small|sub|sup|code|ul|ol|li|h[1-6]|blockquote|section"
    "|table|thead|tbody|tr|td|th|br|hr|img"
)
_TAG = re.compile(rf"</?(?:{_TAGS})(?:\s[^<>]*)?/?>", re.IGNORECASE)
# A lone "<b>" is somebody's text. Markup closes its tags, or is one of those that need no closing.
_IS_HTML = re.compile(rf"</(?:{_TAGS})>|<(?:br|hr|img|p)(?:\s[^<>]*)?/?>", re.IGNORECASE)
_BREAK = re.compile(r"<br ?/?>|</(?:p|div|li|tr|h[1-6]|blockquote)>", re.IGNORECASE)
_ENTITY = re.compile(r"&(?:#[0-9]{1,7}|#x[0-9a-fA-F]{1,6}|[a-zA-Z]{2,8});")
_BOLD = re.compile(r"(?<![\w*])(\*{2,3}|__)(?=\S)([^*\n]{1,300}?)(?<=\S)\1(?![\w*])")
_ITALIC = re.compile(r"([*_])([^*_\s][^*_]*)\1")
_LINK = re.compile(r"\[([^\[\]\n]+)\]\((?:https?:|/|#|\.)[^()\s]*\)")
_FOUNDRY_LINK = re.compile(r"@\w+\[[^\[\]]*\]\{([^{}]*)\}")
_KEPT_AS_TEXT = re.compile(r'="([^"]*)"')
_TOTAL = re.compile(r"(?:grand |sub-?)?(?:totals?|sum|summe|gesamt):?", re.IGNORECASE)
_DRESSING = re.compile(r"[<&*_\[\xa0=]")
_NONE = frozenset(("-", "--", "---", "–", "—", "−", "n/a", "null", "nan", "\\n"))
_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def public_text(cell: str) -> str:
    """What players may read of a cell."""
    cell = cell.strip()
    return cell[1:] if _is_escaped(cell) else strip_markup(split_secret(cell)[0])


def secret_text(cell: str) -> str:
    """What `public_text` leaves out because the file marks it secret."""
    return "" if _is_escaped(cell.strip()) else strip_markup(split_secret(cell)[1])


def escape_cell(text: str) -> str:
    """Escape against formula injection, in a way that `public_text` undoes."""
    return f"'{text}" if _needs_escape(text) else text


def one_line(text: str) -> str:
    return re.sub(r"[ \t\n]+", " ", text).strip()


def is_heading(cell: str) -> bool:
    """Whether a cell that stands alone in its row is dressed as a heading."""
    return bool(
        re.fullmatch(r"(\*\*|__|<b>|<strong>|<h[1-6]>|#+ ?|//|[-=~]{2,}).+|.+:|\[[^:]+\]", cell)
    )


def is_total(cell: str) -> bool:
    return bool(_TOTAL.fullmatch(cell))


def _is_escaped(cell: str) -> bool:
    return cell.startswith("'") and _needs_escape(cell)


def _needs_escape(text: str) -> bool:
    bare = text.lstrip("'")
    changed = strip_markup(split_secret(bare)[0]) != bare
    return changed or bare.startswith(_FORMULA_STARTS) or is_total(bare)


def strip_markup(cell: str) -> str:
    if _DRESSING.search(cell):
        if whole := _KEPT_AS_TEXT.fullmatch(cell):
            cell = whole[1]
        if _IS_HTML.search(cell):
            cell = re.sub(r"\n\s*", "\n", _TAG.sub("", _BREAK.sub("\n", cell)))
        if "&" in cell:
            cell = normalize_text(_ENTITY.sub(lambda found: html.unescape(found[0]), cell))
        cell = _BOLD.sub(r"\2", _LINK.sub(r"\1", _FOUNDRY_LINK.sub(r"\1", cell)))
        if whole := _ITALIC.fullmatch(cell):
            cell = whole[2]
        cell = cell.replace("\xa0", " ")
    cell = cell.strip()
    return "" if len(cell) < 5 and cell.lower() in _NONE else cell
