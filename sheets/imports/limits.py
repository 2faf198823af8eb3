"""How much one import may hold."""

from rules.refusal import Refusal

MAX_BYTES = 10 * 1024 * 1024
MOST_ROWS = 10_000
MOST_COLUMNS = 100
# Headings, wrapped lines and empty rows are not counted as rows, but reading must end somewhere.
MOST_FILLED_LINES = 3 * MOST_ROWS
MOST_LINES = 30 * MOST_ROWS
TOO_LARGE = f"is over {MAX_BYTES // 2**20} MB, the most that one import takes. Split it up."


def check_size(size: int, what: str = "That") -> None:
    if size > MAX_BYTES:
        raise Refusal(f"{what} {TOO_LARGE}")


def refuse_rows(count: int, most: int = MOST_ROWS) -> None:
    if count > most:
        raise Refusal(
            f"That has over {MOST_ROWS:,} rows, the most that one import takes. Split it up."
        )


def refuse_columns(count: int, row: int) -> None:
    if count > MOST_COLUMNS:
        raise Refusal(f"Row {row:,} has over {MOST_COLUMNS} columns. Delete those not needed.")
