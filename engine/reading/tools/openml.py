"""The predictions of an OpenML run."""

from ...base.settings import Settings
from ...base.translation import tr
from ..columns.table_with_roles import TableWithRoles


def predictions(with_roles: TableWithRoles, settings: Settings) -> TableWithRoles:
    """Elsewhere, `correct` says whether the prediction was right. `sample` numbers a learning curve's sizes."""
    columns = with_roles.table.columns
    if not {"repeat", "fold", "prediction"} <= columns.keys():
        return with_roles
    row_ids = [name for name in ("row_id", "rowid") if name in columns]
    if not row_ids and not any(name.startswith("confidence.") for name in columns):
        return with_roles
    truth = [name for name in ("truth", "correct") if name in columns and not columns[name].seems_fractional]
    sizes = [name for name in ("sample",) if name in columns]
    models = [name for name in sizes if len(columns[name].distinct()) > 1]
    with_roles = with_roles.implying(truth=truth, id=row_ids, model=models, ignored=sizes)
    return with_roles.noting(tr("OpenML's predictions"))
