"""The layouts, in the order in which they are tried. Each returns a table that is not its own unchanged."""

from collections.abc import Callable

from ...base.settings import Settings
from ..columns.table_with_roles import TableWithRoles
from ..formats.read_options import TextReader
from . import libsvm, multi_label, openml, ranked_lists, repeats, sas, top_label, verification, weka, weka_text

Layout = Callable[[TableWithRoles, Settings], TableWithRoles]

# Formats that only a tool's own reader can split into cells.
TEXT_READERS: tuple[TextReader, ...] = (weka_text.read, libsvm.read_labels)

# Before a truth file is joined.
OF_PREDICTIONS: tuple[Layout, ...] = (
    weka.printed_predictions,
    weka.saved_errors,
    libsvm.probabilities,
    openml.predictions,
    sas.scored_table,
    ranked_lists.labels_with_scores,
)

# After it.
OF_TRUTH: tuple[Layout, ...] = (
    verification.two_score_columns,
    verification.identities,
    verification.label_and_score,
    multi_label.one_hot_or_one_label,
    multi_label.one_hot_predictions,
    top_label.label_as_prediction,
    repeats.repeated_folds,
)
