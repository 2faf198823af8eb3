"""Hashes of what a screen is showing, and the least HTML that brings it up to date."""

from array import array
from collections.abc import Iterator

from campaigns.live.fragments import Fragment, Rendered

# Four numbers for each fragment, outermost first: a hash of its value, its outline (0 if it has not
# been rendered), how many numbers it takes up with the fragments inside it, and a hash of its id.
FragmentHashes = bytes
_STRIDE = 4


def hashes_of(fragment: Fragment, rendered: Rendered) -> FragmentHashes:
    """For a panel that the screen already has. Nothing more is rendered to make them."""
    hashes = array("q")
    _record(fragment, rendered, hashes)
    return hashes.tobytes()


def diff(
    fragment: Fragment, rendered: Rendered, shown: FragmentHashes
) -> tuple[FragmentHashes, list[str]]:
    """The panel's new hashes, and the elements to replace, outermost first."""
    changed: list[str] = []
    hashes = array("q")
    _compare(fragment, rendered, memoryview(shown).cast("q"), hashes, changed)
    return hashes.tobytes(), changed


def _compare(
    fragment: Fragment,
    rendered: Rendered,
    old: "memoryview",
    hashes: "array[int]",
    changed: list[str],
) -> None:
    shown = dict(_inner_hashes(old))
    if not old or old[1] != rendered.outline:
        changed.append(rendered.html_without(lambda inner: inner.place in shown))
    start = len(hashes)
    hashes.extend((hash(fragment), rendered.outline, 0, fragment.place))
    for at, inner in enumerate(rendered.inner):
        if (before := shown.get(inner.place)) is None:
            _record(inner, rendered.inner_rendered(at), hashes)
        elif before[0] == hash(inner):
            hashes.frombytes(before.tobytes())
        else:
            _compare(inner, rendered.inner_rendered(at), before, hashes, changed)
    hashes[start + 2] = len(hashes) - start


def _inner_hashes(old: "memoryview") -> Iterator[tuple[int, "memoryview"]]:
    at = _STRIDE
    while at < len(old):
        yield old[at + 3], old[at : at + old[at + 2]]
        at += old[at + 2]


def _record(fragment: Fragment, rendered: Rendered | None, hashes: "array[int]") -> None:
    start = len(hashes)
    hashes.extend((hash(fragment), rendered.outline if rendered else 0, 0, fragment.place))
    for inner, inner_rendered in rendered.rendered_so_far() if rendered else ():
        _record(inner, inner_rendered, hashes)
    hashes[start + 2] = len(hashes) - start
