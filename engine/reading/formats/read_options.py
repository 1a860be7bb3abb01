"""What the readers of containers are told besides a file's bytes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ...base.errors import InputError
from ...base.formatting import quoted, quoted_list
from ...base.progress import Progress
from ...base.questions import Alternatives, Question, answers_for
from ...base.settings import change, named
from ...base.translation import Phrase, tr
from .table import Table

# Given a file's name and its text, the table, or `None` when the text is in another format.
TextReader = Callable[[str, bytes, "ReadOptions"], Table | None]


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    encoding: str | None
    sheet: str | None
    sheet_setting: str = "sheet"  # the setting from which `sheet` came
    is_sheet_optional: bool = False  # when `sheet` was chosen for another file
    is_known_name: Callable[[str], bool]  # helps to tell a header from a title, and data from notes
    text_readers: Sequence[TextReader]  # for tools' own formats; tried before the general ones
    progress: Progress

    def choose_sheet(self, file_name: str, sheets: Sequence[str], obvious: Callable[[], str | None]) -> Alternatives:
        """Which of a file's tables to read: the one asked for, else the only or the `obvious` one."""
        setting = named(self.sheet_setting)
        answers = answers_for(self.sheet_setting, sheets)
        listing = quoted_list(sheets, most=20)
        chosen = None
        if self.sheet is not None:
            chosen = next((sheet for sheet in sheets if sheet.casefold() == self.sheet.casefold()), None)
            if chosen is None and not self.is_sheet_optional:
                cause = tr(
                    "{file} has no sheet {sheet}, only {sheets}.",
                    file=file_name,
                    sheet=quoted(self.sheet),
                    sheets=listing,
                )
                raise InputError(cause, change(self.sheet_setting))
        if chosen is None:
            chosen = sheets[0] if len(sheets) == 1 else obvious()
        if chosen is None:
            cause = tr("{file} holds several tables: {tables}.", file=file_name, tables=listing)
            raise Question(cause, Phrase("Choose one with {setting}.", setting=setting), answers)
        return Alternatives(str(setting.control), answers, list(sheets).index(chosen))
