"""Size limits on one import."""

from rules.refusal import Refusal

MAX_BYTES = 10 * 1024 * 1024
MAX_ROWS = 10_000
MAX_COLUMNS = 100
# Headings, wrapped lines and empty rows are not counted as rows, but need a limit too.
MAX_FILLED_LINES = 3 * MAX_ROWS
MAX_LINES = 30 * MAX_ROWS
TOO_LARGE = f"is over {MAX_BYTES // 2**20} MB, the most that one import takes. Split it up."


def check_size(size: int, what: str = "That") -> None:
    if size > MAX_BYTES:
        raise Refusal(f"{what} {TOO_LARGE}")


def check_rows(count: int, limit: int = MAX_ROWS) -> None:
    if count > limit:
        raise Refusal(
            f"That has over {MAX_ROWS:,} rows, the most that one import takes. Split it up."
        )


def check_columns(count: int, row: int) -> None:
    if count > MAX_COLUMNS:
        raise Refusal(f"Row {row:,} has over {MAX_COLUMNS} columns. Delete those not needed.")
