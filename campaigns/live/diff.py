"""Hashes of what a screen is showing, and the least HTML that brings it up to date."""

from array import array
from collections.abc import Iterable

from campaigns.live.fragments import Fragment, Rendered

# Four numbers for each fragment, outermost first: a hash of its inputs, its outline, how many
# numbers it takes up together with the fragments inside it, and a hash of its id.
FragmentHashes = bytes
_STRIDE = 4


def diff(
    fragment: Fragment, shown: FragmentHashes | None, *, trust_hash: bool
) -> tuple[FragmentHashes, list[str]]:
    """The panel's new hashes, and the elements to replace.

    Unless `trust_hash`, the panel's own markup is compared even where its value hashes as before.
    """
    changed: list[str] = []
    hashes = array("q")
    _compare(fragment, memoryview(shown or b"").cast("q"), hashes, changed, trust_hash=trust_hash)
    return hashes.tobytes(), changed


def patch(fragments: Iterable[Fragment], shown: FragmentHashes) -> tuple[FragmentHashes, list[str]]:
    """As `diff`, for a panel in which only these fragments can have changed."""
    changed: list[str] = []
    for fragment in fragments:
        hashes, id_hash = array("q", shown), hash(fragment.scope.id)
        starts = range(0, len(hashes), _STRIDE)
        # It can be missing only if a later change was read too, which is about to be announced.
        if (start := next((at for at in starts if hashes[at + 3] == id_hash), None)) is None:
            continue
        end, new = start + hashes[start + 2], array("q")
        _compare(fragment, memoryview(hashes[start:end]), new, changed)
        if new == hashes[start:end]:
            continue
        for at in starts:
            if at < start < at + hashes[at + 2]:
                # The new inputs of the fragments around it are not known.
                hashes[at] = 0
                hashes[at + 2] += len(new) - (end - start)
        hashes[start:end] = new
        shown = hashes.tobytes()
    return shown, changed


def _compare(
    fragment: Fragment,
    old: "memoryview",
    hashes: "array[int]",
    changed: list[str],
    *,
    trust_hash: bool = True,
) -> None:
    source = hash(fragment)
    if trust_hash and old and old[0] == source:
        hashes.frombytes(old.tobytes())
        return
    rendered = fragment.render()
    if not old or old[1] != rendered.outline:
        changed.append(rendered.html)
        _record(fragment, rendered, hashes)
        return
    start, at = len(hashes), _STRIDE
    hashes.extend((source, rendered.outline, 0, hash(fragment.scope.id)))
    for inner in rendered.inner:
        _compare(inner, old[at : at + old[at + 2]], hashes, changed)
        at += old[at + 2]
    hashes[start + 2] = len(hashes) - start


def _record(fragment: Fragment, rendered: Rendered, hashes: "array[int]") -> None:
    start = len(hashes)
    hashes.extend((hash(fragment), rendered.outline, 0, hash(fragment.scope.id)))
    for inner, inner_rendered in zip(rendered.inner, rendered.inner_rendered, strict=True):
        _record(inner, inner_rendered, hashes)
    hashes[start + 2] = len(hashes) - start
