import pytest
from rocfold.app.cli.processor import is_zen_4


@pytest.mark.parametrize(
    ("description", "expected"),
    [
        ("processor\t: 0\nvendor_id\t: AuthenticAMD\ncpu family\t: 25\nmodel\t\t: 17\n", True),
        ("AMD64 Family 25 Model 116 Stepping 1, AuthenticAMD", True),
        ("vendor_id\t: AuthenticAMD\ncpu family\t: 26\nmodel\t\t: 25\n", False),
        ("Intel64 Family 6 Model 140 Stepping 1, GenuineIntel", False),
    ],
)
def test_only_zen_4_loses_its_avx512(description, expected):
    assert is_zen_4(description) is expected
