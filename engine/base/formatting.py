"""How numbers and names are written, the same in the window and on the command line."""

import math
from collections.abc import Callable, Iterable, Sequence
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

UNDEFINED = "—"
PENDING = "…"
_LONGEST_NAME = 60


def _places(value: float, usual: int, whole: float) -> int:
    """Decimal places that keep a small rate from reading as 0, and a large one as `whole`."""
    if 0 < abs(value) < 10 ** (1 - usual):
        return 1 - math.floor(math.log10(abs(value)))
    if 0 < whole - value < 10**-usual:
        return -math.floor(math.log10(whole - value))
    return usual


def _rounded(value: float, usual: int, whole: float) -> str:
    """Halves round up in decimal, so that 0.9625 reads as 0.963 and as 96.3 % alike."""
    step = Decimal(1).scaleb(-_places(value, usual, whole))
    return f"{Decimal(str(value)).quantize(step, ROUND_HALF_UP):f}"


def fraction(value: float) -> str:
    if math.isnan(value):
        return UNDEFINED
    value = round(value, 12) + 0.0  # drops rounding noise and the sign of zero
    return _rounded(value, 3, 1)


def percent(value: float) -> str:
    if math.isnan(value):
        return UNDEFINED
    return f"{_rounded(round(100 * value, 10), 1, 100)} %"


def decimal_text(value: Decimal) -> str:
    """Every digit of `value`, with an exponent only where zeros would fill the text."""
    return f"{value:f}" if not value or -8 < value.adjusted() < 16 else f"{value:e}"


def exact_percent(share: Decimal | Fraction | float) -> str:
    """A share that someone typed, with its own digits."""
    exact = Decimal(share.numerator) / share.denominator if isinstance(share, Fraction) else Decimal(str(share))
    return f"{decimal_text(exact.scaleb(2).normalize())} %"


def span(interval: tuple[float, float] | None, written: Callable[[float], str] = fraction) -> str:
    """`0.63–0.83`, or `48.0–51.2 %`. `None` is an interval that is still being worked out."""
    if interval is None:
        return PENDING
    low, high = map(written, interval)
    return UNDEFINED if low == UNDEFINED else f"{low.removesuffix(' %')}{' to ' if interval[0] < 0 else '–'}{high}"


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def quoted(name: str) -> str:
    return f"“{name if len(name) <= _LONGEST_NAME else name[:_LONGEST_NAME] + '…'}”"


def listed(items: Sequence[str], most: int = 6) -> str:
    """`a, b and c`, or `a, b and 7 more`."""
    if len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1:,} more"]
    return " and ".join([", ".join(items[:-1]), items[-1]]) if len(items) > 1 else "".join(items)


def quoted_list(names: Iterable[str], most: int = 6) -> str:
    return listed([quoted(name) for name in names], most)
