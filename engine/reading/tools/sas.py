"""What SAS's scoring writes: `P_` and a class for each probability, `I_` for the prediction and `F_` for the truth."""

import re

from ...base.settings import Settings
from ...base.translation import tr
from ..columns.table_with_roles import TableWithRoles
from ..formats.nested import member_name

_INTO = re.compile(r"I_(.+)|_INTO_", re.IGNORECASE)


def scored_table(with_roles: TableWithRoles, settings: Settings) -> TableWithRoles:
    """`P_BAD1` beside `I_BAD`, from data mining and SCORE statements; or `IP_1` beside `_INTO_`, from OUTPUT."""
    columns = with_roles.table.columns
    by_key = {name.upper(): name for name in columns}
    into = [match for name in columns if (match := _INTO.fullmatch(name))]
    if len(into) != 1:
        return with_roles
    predicted, target = into[0][0], into[0][1] or ""
    truth = by_key.get(f"F_{target}".upper() if target else "_FROM_") or by_key.get(target.upper())
    form = re.compile(rf"P_(?:{re.escape(target)})?_?(.+)" if target else r"IP_(.+)", re.IGNORECASE)
    labels = {name: match[1] for name in columns if (match := form.fullmatch(name)) and columns[name].is_numeric}
    if not labels or len(set(labels.values())) < len(labels):
        return with_roles
    # Under a name that says where the class begins.
    new_name = {name: member_name("probability", label) for name, label in labels.items()}
    added = [columns[name].cells.alias(new) for name, new in new_name.items()]
    given = tuple(new_name.get(name, name) for name in with_roles.roles.scores)
    with_roles = with_roles.with_columns(*added, without=labels).replacing(scores=given).noting(tr("scored by SAS"))
    return with_roles.implying(truth=truth, predicted=predicted, scores=new_name.values())
