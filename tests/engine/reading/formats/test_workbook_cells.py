"""Merged cells, formulas and codes in workbooks."""

import zipfile
from contextlib import contextmanager

import pytest
import xlsxwriter
from rocfold.engine import analyse

LABELS = [0, 1, 0, 1, 0, 1]
SCORES = [0.1, 0.9, 0.4, 0.3, 0.2, 0.8]
AUC = pytest.approx(8 / 9)


@contextmanager
def sheet_of(header, top=0, left=0):
    """The labels and the scores are in the second and third columns."""
    with xlsxwriter.Workbook("p.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(top, left, header)
        sheet.write_column(top + 1, left + 1, LABELS)
        sheet.write_column(top + 1, left + 2, SCORES)
        yield sheet


def group_names(path="p.xlsx"):
    groups = analyse(path).dataset.groups
    return [groups.name_of(code) for code in groups.codes.tolist()]


def test_merged_cells_are_filled_down_under_a_merged_title_and_header():
    with sheet_of(["", "label", "score"], top=4, left=2) as sheet:
        sheet.merge_range(1, 2, 2, 4, "A study of patients")
        sheet.merge_range(3, 2, 4, 2, "patient")
        sheet.merge_range(3, 3, 3, 4, "Findings")
        sheet.merge_range(5, 2, 7, 2, "a")
        sheet.merge_range(9, 2, 12, 2, "b")  # past the last row
    assert group_names() == ["a", "a", "a", "", "b", "b"]


def test_merged_cells_of_an_open_document_are_filled_down():
    def cell(text, more=""):
        return f'<table:table-cell office:value-type="string" {more}><text:p>{text}</text:p></table:table-cell>'

    covered = "<table:covered-table-cell/>"
    first = [cell("a", 'table:number-rows-spanned="3"'), covered, covered, cell("b"), cell("c"), cell("d")]
    rows = [cell("patient") + cell("label") + cell("score")]
    rows += [one + cell(label) + cell(score) for one, label, score in zip(first, LABELS, SCORES, strict=True)]
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
    )
    body = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    sheet = f'<table:table table:name="s">{body}</table:table>'
    with zipfile.ZipFile("p.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}>{sheet}</office:document-content>",
        )
    assert group_names("p.ods") == list("aaabcd")


@pytest.mark.parametrize("stored", [0, ""])
def test_an_uncalculated_formula_is_no_score(refusal, stored):
    with sheet_of(["id", "label", "score"], top=1, left=1) as sheet:
        sheet.write_formula(4, 3, "=1/3", None, stored)
    message = refusal("report", "p.xlsx")
    assert "row 5, column “score”: the formula was never calculated" in message
    assert "recalculate" in message


def test_formulas_with_values_and_those_that_are_not_needed_do_no_harm(as_json):
    with sheet_of(["id", "label", "score", "correct"]) as sheet:
        for row, label in enumerate(LABELS, 1):
            sheet.write_formula(row, 1, f"={label}", None, label)
            sheet.write_formula(row, 3, f"=B{row + 1}=ROUND(C{row + 1},0)")
        sheet.write_row(7, 0, ["Total", "", "=SUM(C2:C7)"])
    assert as_json("report", "p.xlsx")["models"][0]["auc"] == AUC
    assert "“correct” is left out" in analyse("p.xlsx").dataset.source.reading


def test_long_and_padded_ids_stay_as_written():
    with sheet_of(["patient", "label", "score"]) as sheet:
        sheet.write_column(1, 0, ["007", "007", 7, 1234567890123456, 1234567890123457, "12345678901234567890"])
    assert group_names() == ["007", "007", "7", "1234567890123456", "1234567890123457", "12345678901234567890"]


def test_codes_with_a_point_stay_as_written():
    with sheet_of(["patient", "label", "score"]) as sheet:
        sheet.write_column(1, 0, ["1.1", "1.1", "1.10", "1.10", "1.2", "1.2"])
    assert group_names() == ["1.1", "1.1", "1.10", "1.10", "1.2", "1.2"]
