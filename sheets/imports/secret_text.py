"""What a file marks as the referee's own: comments, and Foundry's secret blocks."""

import re
from html.parser import HTMLParser

# Obsidian and browsers both let a comment that is never closed run to the end.
_COMMENT = re.compile(r"%%(.*?)(?:%%|\Z)|<!--(.*?)(?:-->|\Z)", re.DOTALL)
_ATTRIBUTE = re.compile(r"class\s*=|data-visibility", re.IGNORECASE)


def split_secret(text: str) -> tuple[str, str]:
    """The open part and the secret part, each with its markup."""
    secrets: list[str] = []
    if _ATTRIBUTE.search(text):
        splitter = _Splitter()
        splitter.feed(text)
        splitter.close()
        if splitter.secret:
            text, secrets = "".join(splitter.open), ["".join(splitter.secret)]
    if "%%" in text or "<!--" in text:
        secrets += [(found[1] or found[2] or "").strip() for found in _COMMENT.finditer(text)]
        text = _COMMENT.sub("", text)
    return text, "\n".join(filter(None, secrets))


def flatten_comments(text: str) -> str:
    """With each comment on one line and free of pipes, so that it stays within one cell."""
    return _COMMENT.sub(lambda found: re.sub(r"[\n|]", " ", found[0]), text)


class _Splitter(HTMLParser):
    def __init__(self) -> None:
        super().__init__(convert_charrefs=False)
        self.open: list[str] = []
        self.secret: list[str] = []
        self._secret_tag = ""
        self._depth = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = {name: (value or "").lower().split() for name, value in attrs}
        marked = "secret" in values.get("class", ()) or (
            values.get("data-visibility", ["all"]) != ["all"]
        )
        if marked and not self._depth:
            self._secret_tag = tag
            self._depth = 1
            self.handle_data("<br>" if self.secret else " ")
        elif self._depth and tag == self._secret_tag:
            self._depth += 1
        self.handle_data(f"<{tag}>")

    def handle_endtag(self, tag: str) -> None:
        self.handle_data(f"</{tag}>")
        if self._depth and tag == self._secret_tag:
            self._depth -= 1

    def handle_data(self, data: str) -> None:
        (self.secret if self._depth else self.open).append(data)

    def handle_entityref(self, name: str) -> None:
        self.handle_data(f"&{name};")

    def handle_charref(self, name: str) -> None:
        self.handle_data(f"&#{name};")

    def handle_comment(self, data: str) -> None:
        self.secret.append(f"<br>{data}")
