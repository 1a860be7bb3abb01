"""What the readers of containers are told besides a file's bytes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ...base.errors import InputError
from ...base.formatting import quoted, quoted_list
from ...base.progress import Progress
from ...base.questions import Alternatives, Question, answers_for
from .table import Table

# Given a file's name and its text, the table, or `None` when the text is in another format.
TextReader = Callable[[str, bytes, "ReadOptions"], Table | None]


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    encoding: str | None
    sheet: str | None
    sheet_setting: str = "sheet"  # the setting from which `sheet` came
    is_known_name: Callable[[str], bool]  # helps to tell a header from a title, and data from notes
    text_readers: Sequence[TextReader]  # for tools' own formats; tried before the general ones
    progress: Progress

    def choose_sheet(self, file_name: str, sheets: Sequence[str], obvious: Callable[[], str | None]) -> Alternatives:
        """Which of a file's tables to read: the one asked for, else the only or the `obvious` one."""
        answers, option = answers_for(self.sheet_setting, sheets), f"--{self.sheet_setting.replace('_', '-')}"
        listing = quoted_list(sheets, most=20)
        if self.sheet is None:
            chosen = sheets[0] if len(sheets) == 1 else obvious()
            if chosen is None:
                raise Question(f"{file_name} holds several tables: {listing}.", f"Choose one with {option}.", answers)
        else:
            chosen = next((sheet for sheet in sheets if sheet.casefold() == self.sheet.casefold()), None)
            if chosen is None:
                raise InputError(f"{file_name} has no sheet {quoted(self.sheet)}, only {listing}.", f"Change {option}.")
        return Alternatives(self.sheet_setting.replace("_", " ").capitalize(), answers, list(sheets).index(chosen))
