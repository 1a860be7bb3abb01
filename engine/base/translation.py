"""Text for users, through gettext.

Each template is a whole sentence or label, written as a literal so that it can be extracted. Its values have names,
because other languages put them in another order.
"""

import gettext
from collections.abc import Callable

_catalogue = gettext.NullTranslations()


def use_catalogue(catalogue: gettext.NullTranslations) -> None:
    global _catalogue
    _catalogue = catalogue


def tr(template: str, /, **values: object) -> str:
    """Only inside functions: a module is imported before the language is known. There, use `Phrase`."""
    return _catalogue.gettext(template).format_map(values)


def trn(singular: str, plural: str, count: int, /, **values: object) -> str:
    """The form that suits `count`, which the templates write as `{count:,}`."""
    return _catalogue.ngettext(singular, plural, int(count)).format(count=count, **values)


class Phrase:
    """Text that is translated each time it is shown. It never equals what it shows, so that cannot be a key."""

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Phrase) and (self.template, self.values) == (other.template, other.values)

    def __hash__(self) -> int:
        return hash(self.template)

    def __str__(self) -> str:
        return self.worded(lambda value: value)

    def worded(self, word: Callable[[object], object]) -> str:
        """With each value passed through `word`."""
        return _catalogue.gettext(self.template).format_map({name: word(each) for name, each in self.values.items()})
