"""The words that SPSS, Stata and R keep for the numbers in a column take their place, where they name classes."""

from collections import Counter
from dataclasses import replace

from ...base.settings import Roles
from ...data import known_names as names
from ...data.label_spelling import tidy_label
from ..columns.roles import columns_called
from ..formats.table import Column, Table, ValueLabels


def with_value_labels(table: Table, roles: Roles) -> Table:
    """Scores keep their numbers, which give their order, and so do ids, which other files share."""
    kept = {found for name in (*roles.scores, roles.id) if name for found in columns_called(table, name)}
    labelled = []
    former_cells = {}
    for name, labels in table.value_labels.items():
        is_number = name in kept or names.is_score_name(name) or names.means(name, names.ID)
        if name in table.columns and not is_number and (label_of := _labels_of_cells(table.columns[name], labels)):
            labelled.append(table.columns[name].text().replace(label_of))
            former_cells[name] = label_of
    if not table.value_labels:
        return table
    table = replace(table, value_labels=former_cells, coded=table.coded.union(former_cells))
    return table.with_columns(*(cells.replace("", None) for cells in labelled))


def _labels_of_cells(column: Column, labels: ValueLabels) -> dict[str, str]:
    """None unless most values have one: a scale may have words for its ends alone."""
    label_of = {tidy_label(str(value)): label.strip() for value, label in labels.items() if label and label.strip()}
    cells = column.distinct().replace("", None).drop_nulls()
    if len(cells) > 2 * len(label_of):
        return {}
    found = {cell: label_of[tidy_label(cell)] for cell in cells if tidy_label(cell) in label_of}
    if 2 * len(found) < len(cells):
        return {}
    uses = Counter(found.values())
    return {cell: label if uses[label] == 1 else f"{label} ({cell})" for cell, label in found.items()}
