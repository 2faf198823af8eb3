"""Comments, which a referee writes as `%% … %%` or `<!-- … -->` and the table is never told."""

import re

_COMMENT = re.compile(r"%%.*?(?:(%%)|\Z)|<!--.*?(?:(-->)|\Z)", re.DOTALL)


def without_comments(text: str, *, unclosed_too: bool = True) -> str:
    """Every line keeps its number."""

    def line_ends(found: re.Match[str]) -> str:
        return "\n" * found[0].count("\n") if unclosed_too or found.lastindex else found[0]

    return _COMMENT.sub(line_ends, text)
