"""Numbers as people type them."""

from decimal import Decimal, InvalidOperation

from .errors import InputError
from .formatting import decimal_text, exact_percent, quoted
from .translation import tr

_LARGEST_EXPONENT = 400
_WIDE_PERCENT = "\N{FULLWIDTH PERCENT SIGN}"  # as Chinese keyboards type it


def typed_number(text: str) -> Decimal:
    """A finite number, which may have a decimal comma or a percent sign. Its digits stay as typed."""
    plain = text.strip().replace("−", "-").replace(",", ".").replace(_WIDE_PERCENT, "%")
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


def is_percentage(text: str) -> bool:
    return text.strip().endswith(("%", _WIDE_PERCENT))


def bare_number(text: str) -> Decimal | None:
    """`None` for a percentage, and for what is no number yet."""
    try:
        return None if is_percentage(text) else typed_number(text)
    except InputError:
        return None


def share_reading(text: str) -> str:
    """What a bare number means as a share, to show beside its field."""
    number = bare_number(text)
    return "" if number is None else tr("= {reading}", reading=exact_percent(number))


def typed_share(text: str, *, may_be_whole: bool = False) -> Decimal:
    """A bare number is a fraction. One that is too large for that was probably meant as a percentage."""
    number = typed_number(text)
    if is_percentage(text) or number > 100 or number < 1 or (number == 1 and may_be_whole):
        return number
    cause = tr(
        "A bare {number} means {share}. For {number} %, type {number}% or {fraction}.",
        number=decimal_text(number),
        share=exact_percent(number),
        fraction=decimal_text(number.scaleb(-2).normalize()),
    )
    raise InputError(cause)
