"""The corrections in force, in the form that `--corrections` reads."""

import csv
import io

from ...engine.data.corrected_dataset import label_changes
from ...engine.data.dataset import Dataset
from .spreadsheet_text import as_text

USUAL_NAME = "corrections.csv"


def corrections_csv(dataset: Dataset) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["id", "label"])
    writer.writerows((name, as_text(label)) for name, label in label_changes(dataset).items())
    content = text.getvalue()
    # The mark tells Excel, and the reader here, that the names are UTF-8.
    return content.encode("ascii" if content.isascii() else "utf-8-sig", errors="surrogateescape")
