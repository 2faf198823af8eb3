"""A CPU budget, counted in steps and not time so that an answer never depends on the machine."""

# Python will not print a whole number of over 4,300 digits, and comparing two odds doubles these.
MAX_BITS = 7000
# Up to two hundredths of a second: what may be spent during a request.
QUICK_STEPS = 120_000


class TooCostly(Exception):
    """The exact answer is over the budget, or no exact method is known."""


class Budget:
    """A step is about one pass of a small loop. Callers spend before they compute."""

    def __init__(self, steps: int) -> None:
        self.left = float(steps)
        self.ran_out = False

    def spend(self, steps: float, *, bits: int = 0) -> None:
        """Charge `steps`, on numbers of up to `bits` bits."""
        if steps > self.left or bits > MAX_BITS:
            self.ran_out = True
            raise TooCostly
        self.left -= steps


def product_steps(bits: int, other_bits: int) -> float:
    """The cost of multiplying two whole numbers, which Python does by Karatsuba's method."""
    short, long = sorted((bits / 30 + 1, other_bits / 30 + 1))
    return float(long * min(short / 60, short**0.585 / 10))
