"""Buttons, inputs and forms, described without HTML.

Like widgets, controls are immutable and hashable: a page renders each distinct value once.
"""

from fractions import Fraction
from typing import Literal

from rules.log import Die
from rules.refusal import version_of
from rules.view_model import replace, view_model


@view_model
class Tap:
    """A button that gives a command. Inside a form, its `args` override fields of the same name."""

    label: str
    command: str
    args: tuple[tuple[str, str], ...] = ()
    chance: Fraction | None = None
    # Small print on the button: "Dodge 14".
    hint: str = ""
    # Drawn in place of the label, which is then only for screen readers.
    die: Die | None = None
    primary: bool = False
    # In a form, neighbouring taps with the same group stand under that heading.
    group: str = ""
    # Rarely needed, so in a form or on the board it is kept under "More".
    folded: bool = False


def tap(label: str, command: str, /, **args: str | int | bool | tuple[str, ...]) -> Tap:
    """Make a plain tap; `dataclasses.replace` adds a chance or a hint. A tuple is a list."""
    pairs: list[tuple[str, str]] = []
    for name, value in args.items():
        if isinstance(value, tuple):
            pairs += ((name, item) for item in value)
        else:
            pairs.append((name, str(value)))
    return Tap(label, command, tuple(pairs))


def primary(button: Tap) -> Tap:
    return replace(button, primary=True)


@view_model
class Choice:
    value: str
    label: str


@view_model
class Input:
    """One field. A dotted name such as `traits.body` nests; an empty number or choice is left out.

    `one` picks one of `choices`, and `many` any of them, starting from those in `ticked`.
    """

    name: str
    label: str
    kind: Literal["text", "lines", "number", "one", "many", "tick", "hidden"] = "text"
    value: str = ""
    choices: tuple[Choice, ...] = ()
    ticked: tuple[str, ...] = ()
    low: int | None = None
    high: int | None = None
    hint: str = ""
    required: bool = False
    # Rarely needed, so kept under "More".
    folded: bool = False
    # Long enough that the browser should keep what is typed until it is saved.
    draft: bool = False


def version_input(*texts: str) -> Input:
    """A hidden hash of the texts that an edit began from, for `refuse_if_stale`."""
    return Input("version", "", "hidden", version_of(*texts))


@view_model
class Form:
    """A button that opens fields and taps. Chances on its taps follow the fields as they change.

    The Enter key gives the primary tap, unless others differ from it only in their values.
    """

    label: str
    inputs: tuple[Input, ...]
    taps: tuple[Tap, ...]
    # The heading once it is open, where the label is not enough.
    title: str = ""
    hint: str = ""
    primary: bool = False
    # Small print on the button that opens it: "when you are hit".
    gloss: str = ""
    # Rarely needed, so on the board it is kept under "More actions".
    folded: bool = False
    # It has many like fields, so each takes one line.
    compact: bool = False


Control = Tap | Form
