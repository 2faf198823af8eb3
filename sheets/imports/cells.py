"""A cell's text without its markup, and the apostrophe that escapes a cell."""

import html
import re

from sheets.imports.markup import split_secret, strip_html, strip_markdown
from sheets.imports.text import normalize_text

_ENTITY = re.compile(r"&(?:#[0-9]{1,7}|#x[0-9a-fA-F]{1,6}|[a-zA-Z]{2,8});")
_FOUNDRY_LINK = re.compile(r"@\w+\[[^\[\]]*\]\{([^{}]*)\}")
_EXCEL_TEXT_FORMULA = re.compile(r'="([^"]*)"')
_TOTAL = re.compile(r"(?:grand |sub-?)?(?:totals?|sum|summe|gesamt):?", re.IGNORECASE)
_MAY_HAVE_MARKUP = re.compile(r"[<&*_\[\xa0=]")
_EMPTY_CELLS = frozenset(("-", "--", "---", "–", "—", "−", "n/a", "null", "nan", "\\n"))
_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def public_text(cell: str) -> str:
    """What players may read of a cell."""
    cell = cell.strip()
    return cell[1:] if _is_escaped(cell) else _plain_text(split_secret(cell)[0])


def secret_text(cell: str) -> str:
    """What `public_text` leaves out because the file marks it secret."""
    return "" if _is_escaped(cell.strip()) else _plain_text(split_secret(cell)[1])


def escape_cell(text: str) -> str:
    """Escape against formula injection, in a way that `public_text` undoes."""
    return f"'{text}" if _needs_escape(text) else text


def one_line(text: str) -> str:
    return re.sub(r"[ \t\n]+", " ", text).strip()


def is_heading(cell: str) -> bool:
    """Whether a cell that stands alone in its row is formatted as a heading."""
    return bool(
        re.fullmatch(r"(\*\*|__|<b>|<strong>|<h[1-6]>|#+ ?|//|[-=~]{2,}).+|.+:|\[[^:]+\]", cell)
    )


def is_total(cell: str) -> bool:
    return bool(_TOTAL.fullmatch(cell))


def _is_escaped(cell: str) -> bool:
    return cell.startswith("'") and _needs_escape(cell)


def _needs_escape(text: str) -> bool:
    bare = text.lstrip("'")
    changed = _plain_text(split_secret(bare)[0]) != bare
    return changed or bare.startswith(_FORMULA_STARTS) or is_total(bare)


def _plain_text(cell: str) -> str:
    if _MAY_HAVE_MARKUP.search(cell):
        if whole := _EXCEL_TEXT_FORMULA.fullmatch(cell):
            cell = whole[1]
        if "<" in cell:
            cell = strip_html(cell)
        if "&" in cell:
            cell = normalize_text(_ENTITY.sub(lambda found: html.unescape(found[0]), cell))
        cell = strip_markdown(_FOUNDRY_LINK.sub(r"\1", cell)).replace("\xa0", " ")
    cell = cell.strip()
    return "" if len(cell) < 5 and cell.lower() in _EMPTY_CELLS else cell
