import math

import pytest
from rocfold.engine.base.formatting import fraction, percent


@pytest.mark.parametrize(
    ("value", "as_fraction", "as_percent"),
    [
        (3850 / 4000, "0.963", "96.3 %"),
        (150 / 4000, "0.038", "3.8 %"),
        (1 / 16, "0.063", "6.3 %"),
        (0, "0.000", "0.0 %"),
        (1, "1.000", "100.0 %"),
        (2e-7, "0.00000020", "0.000020 %"),
        (0.99995, "0.99995", "99.995 %"),
        (math.nan, "—", "—"),
    ],
)
def test_a_rate_has_the_same_digits_as_a_fraction_and_a_percentage(value, as_fraction, as_percent):
    assert (fraction(value), percent(value)) == (as_fraction, as_percent)
