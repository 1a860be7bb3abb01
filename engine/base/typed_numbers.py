"""Numbers as people type them."""

from decimal import Decimal, InvalidOperation

from .errors import InputError
from .formatting import quoted
from .translation import tr

_LARGEST_EXPONENT = 400


def typed_number(text: str) -> Decimal:
    """A finite number, which may have a decimal comma or a percent sign. Its digits stay as typed."""
    plain = text.strip().replace("−", "-").replace(",", ".")
    whole, _, decimals = plain.lstrip("+-").partition(".")
    if "," in text and len(decimals) == 3 and decimals.isdigit() and whole.strip("0"):
        raise InputError(tr("{text} could be a decimal or thousands; write it with no comma.", text=quoted(text)))
    try:
        number = Decimal(plain.removesuffix("%"))
        if number.is_finite() and abs(number.adjusted()) <= _LARGEST_EXPONENT:
            return number.scaleb(-2) if plain.endswith("%") else number
    except InvalidOperation:
        pass
    raise InputError(tr("{text} is not a finite number.", text=quoted(text)))
