"""Texts that make a Markdown parser work hardest."""

HEAVY = {
    "one long address, used often": "[x]: http://a.b/" + "c" * 20_000 + "\n\n" + "[x] " * 7000,
    "brackets": "[" * 50_000,
    "quotes in quotes": ">" * 50_000,
    "a sparse table": "|a" * 5000 + "|\n" + "|-" * 5000 + "|\n" + "b\n" * 10_000,
}
