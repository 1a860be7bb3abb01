import numpy as np
import pytest
from made import table, text_file

CLEAN = "label,score\n1,0.9\n1,0.4\n0,0.6\n0,0.07\n1,0.75\n0,0.25\n"
HEADER, BODY = CLEAN.split("\n", 1)

SAVED_FORMS = {
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "quoted decimal commas": "\n".join(line.replace("0.", '"0,') + '"' * ("." in line) for line in CLEAN.split()),
    "Excel's hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "Markdown": "".join(f"| {line.replace(',', ' | ')} |\n" for line in [HEADER, "---,--:", *BODY.split()]),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.strip(),
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "title": "Results of run 7\n\n" + CLEAN,
    "title with a comma": "Results, March\n" + CLEAN,
    "padded title": "My scores,\n,\n" + CLEAN,
    "settings above": "rate,0.01\nepochs,10\n" + CLEAN,
    "comments": "# made by a script, version 2\n" + CLEAN + "# end\n",
    "numpy header": "# " + CLEAN,
    "blank rows": "\n\n" + CLEAN.replace("\n", "\n\n"),
    "rows of separators": CLEAN + ",\n,\n",
    "rows of spaces": CLEAN + "  \n",
    "spaces": CLEAN.replace(",", " , ").replace("\n", " \n"),
    "capitals": CLEAN.upper(),
    "all quoted": "\n".join('"' + line.replace(",", '", "') + '"' for line in CLEAN.split()),
    "separator ends each row": HEADER + "\n" + BODY.replace("\n", ",\n"),
    "separator ends the header": HEADER + ",\n" + BODY,
    "row names": HEADER + "\n" + "".join(f"r{n},{line}\n" for n, line in enumerate(BODY.split())),
    "pandas index": "," + HEADER + "\n" + "".join(f"{n},{line}\n" for n, line in enumerate(BODY.split())),
    "joined files": CLEAN.replace("0,0.6\n", f"{HEADER}\n0,0.6\n"),
    "percentages": "label,score\n1,90%\n1,40 %\n0,60%\n0,7%\n1,75%\n0,25%\n",
    "float labels": CLEAN.replace("\n1,", "\n1.0,").replace("\n0,", "\n0.000000e+00,"),
    "totals": CLEAN + "Total,2.97\n",
    "no header": BODY,
    "unknown names": "krank,wert\n" + BODY,
}


@pytest.mark.parametrize("form", SAVED_FORMS)
def test_saved_forms_give_the_clean_result(as_json, form):
    def figures(content):
        result = as_json("report", text_file(content), "--threshold", 0.07)
        model = result["models"][0]
        return result["classes"], result["skipped"], model["per_class"], model["folds"], model["confusion"]

    assert figures(SAVED_FORMS[form]) == figures(CLEAN)


@pytest.mark.parametrize(("encoding", "names"), [("cp1252", ("bénin", "malin")), ("cp1251", ("кошка", "собака"))])
def test_code_pages_are_detected_even_late_in_the_file(as_json, encoding, names):
    content = "actual,predicted\n" + "x,x\n" * 70_000 + "{0},{0}\n{1},{1}\n".format(*names) * 20
    assert set(as_json("report", text_file(content.encode(encoding)))["classes"]) == {"x", *names}


def test_the_encoding_can_be_named(as_json, refusal):
    path = text_file("actual,predicted\n猫,猫\n狗,猫\n".encode("gbk"))
    assert as_json("report", path, "--encoding", "gbk")["classes"] == ["狗", "猫"]
    assert "--encoding" in refusal("report", path, "--encoding", "ascii")


def test_a_file_name_is_not_a_pattern(as_json):
    assert as_json("report", text_file(CLEAN, "p[1].csv"))["rows"] == 6


def test_rows_left_out_are_listed_with_their_lines(as_json):
    content = 'Title\n\nnote,label,score\n"two\nlines",1,0.9\n\n,,0.5\n,0,0.1\n,0,NaN\n,NA,0.3\n,1,\n'
    result = as_json("report", text_file(content))
    assert result["rows"] == 2
    assert [(each["where"], each["reason"]) for each in result["skipped"]["examples"]] == [
        ("line 7", "no truth"),
        ("line 9", "no score in “score”"),
        ("line 10", "no truth"),
        ("line 11", "no score in “score”"),
    ]


def test_lines_are_right_in_a_regular_file_too(as_json):
    result = as_json("report", text_file("Title\n" + CLEAN + "\n\n1,\n"))
    assert result["skipped"]["examples"][0]["where"] == "line 11"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "p.csv is empty"),
        (" \n\n", "p.csv is empty"),
        ("label,score\n", "a header but no rows"),
        (CLEAN + "1,high\n", "line 8, column “score”: “high” is not a number"),
        (HEADER + "\n1,high\n" + BODY, "line 2, column “score”: “high”"),
        (HEADER + "\n" + BODY * 100 + "1,x\n", "line 602, column “score”"),
        (CLEAN + "1,0.5,7\n", "line 8: there should be 2 cells"),
        (CLEAN + "1", "line 8: there should be 2 cells"),
        (CLEAN + '1,"0.5\n0,0.1\n', "line 8: a quote is never closed"),
        ("label\tscore\n1\t1,234\n0\t987\n", "decimals or thousands"),
        ("label;score\n1;1.234\n0;0,5\n", "decimals or thousands"),
        ('text\tlabel\tscore\n"hi\t1\t0.9\nx\t0\t0.2\ny" z\t1\t0.7\nw\t0\t0.1\n', "line 2: a quote is never closed"),
        ("label,score,score\n1,0.9,0.1\n0,0.2,0.3\n", "could each be the score"),
        ("label,score\n,0.5\n1,\n", "none of the 2 rows"),
        ("id,score\na,0.5\nb,0.6\n", "--truth"),
        ("id,label\na,1\nb,0\n", "--score"),
        ("label,score\n1,\n0,\n", "there is nothing in “score”"),
        ("target,prediction\n1.5,1.4\n2.5,2.7\n", "regression"),
        (bytes(range(256)) * 4, "not a text file"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_bad_files_name_the_cause_and_the_place(refusal, content, message):
    assert message in refusal("report", text_file(content))


def test_an_id_given_as_the_truth_is_named(refusal):
    assert "probably an id" in refusal("report", table(id=range(6000), score=np.linspace(0, 1, 6000)), "--truth", "id")
