"""The window among other windows and programs that use the same files."""

import os
import shutil
from pathlib import Path

import pytest
from made import table, two_classes
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QDialog
from rocfold.app.state import loading
from rocfold.engine import Settings, analyse
from rocfold.engine.base.leftovers import unfinished_beside

LABELS, SCORES = two_classes()
WORK = Path("work.rocfold")


def save_elsewhere(rule):
    analyse("p.csv", Settings(rule=rule)).save(WORK)


def save(person):
    person.key(Qt.Key.Key_S, Qt.KeyboardModifier.ControlModifier)


def is_asking(person):
    return any(each.isVisible() for each in person.window.findChildren(QDialog))


def pins_in(path):
    return len(analyse(path).settings.pins)


@pytest.fixture
def editor(person):
    """Has opened the file, and pinned a point."""
    table(label=LABELS, score=SCORES)
    save_elsewhere("eer")
    person.drop(WORK)
    person.press("Pin")
    return person


def test_saving_over_anothers_change_asks_until_it_is_replaced(editor):
    save_elsewhere("f1")
    theirs = WORK.read_bytes()
    save(editor)
    assert "has changed work.rocfold" in editor.dialog().message.text()
    editor.press("Cancel", editor.dialog())
    assert (WORK.read_bytes(), editor.window.isWindowModified()) == (theirs, True)
    save(editor)
    editor.press("Replace", editor.dialog())
    assert (pins_in(WORK), editor.window.isWindowModified()) == (1, False)
    save(editor)
    assert not is_asking(editor)
    save_elsewhere("f1")
    save(editor)
    assert is_asking(editor)


def test_both_can_be_kept_while_closing(editor):
    save_elsewhere("f1")
    editor.window.close()
    editor.press("Save", editor.dialog())
    editor.press("Save as…", editor.dialog())
    editor.press("Save", editor.dialog())
    assert (pins_in(WORK), pins_in("work (2).rocfold"), editor.window.isVisible()) == (0, 1, False)


def test_a_change_during_the_opening_counts(person, monkeypatch):
    table(label=LABELS, score=SCORES)
    save_elsewhere("eer")
    reopen = loading.reopen
    monkeypatch.setattr(loading, "reopen", lambda *given: (reopen(*given), save_elsewhere("f1"))[0])
    person.drop(WORK)
    save(person)
    assert is_asking(person)


@pytest.mark.parametrize("act", [Path.touch, Path.unlink, lambda path: Path(shutil.copy(path, "copy")).replace(path)])
def test_nothing_is_asked_where_nothing_would_be_lost(editor, act):
    act(WORK)
    save(editor)
    assert (is_asking(editor), pins_in(WORK)) == (False, 1)


def test_a_read_only_file_stays_and_so_does_the_window(editor):
    WORK.chmod(0o444)
    editor.window.close()
    editor.press("Save", editor.dialog())
    assert ("is read-only" in editor.error, pins_in(WORK), editor.window.isVisible()) == (True, 0, True)


def test_a_saved_analysis_among_other_files_is_refused_in_words(editor):
    save(editor)
    editor.drop(WORK, "p.csv")
    assert "opened on its own" in editor.error


def test_the_file_whose_text_was_pasted_is_an_input(person):
    text = (path := table(label=LABELS, score=SCORES)).read_bytes()
    QApplication.clipboard().setText(text.decode())
    person.key(Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    person.window.exporter.write_report(".csv", "rows", path)
    person.wait()
    assert ("is the input" in person.error, path.read_bytes()) == (True, text)


def test_a_half_written_recovery_copy_is_cleared_at_the_next_start(person):
    copy = person.window.document.recovery.path
    copy.parent.mkdir(parents=True)
    (left := unfinished_beside(copy)).touch()
    os.utime(left, (0, 0))
    person.window.document.offer_recovery()
    assert not left.exists()
