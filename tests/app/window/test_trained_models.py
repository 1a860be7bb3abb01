"""Models that are trained in the window."""

from made import image_folder, picture
from PySide6.QtCore import Qt
from rocfold.engine.models.learners.catalogue import LEARNERS


def test_reloading_keeps_every_model_and_the_one_in_view(person, monkeypatch):
    monkeypatch.setitem(LEARNERS, "cnn", LEARNERS["quick"])
    root = image_folder({"a": 5, "b": 5})
    person.drop(root)
    person.open_tab("Training")
    page = person.views.training
    person.choose(page.model, page.model.itemText(1))
    person.press("Train")
    person.open_tab("Results")
    box = person.views.source.model
    for count, name in enumerate(["cnn", "quick"], 11):
        person.choose(box, name)
        picture(count, 0).save(root / f"a/{count}.png")
        person.key(Qt.Key.Key_F5)
        assert [box.itemText(index) for index in range(box.count())] == ["quick", "cnn"]
        assert box.currentText() == name
        assert sum(map(sum, person.matrix())) == count
    assert not person.views.source.direction.isEnabled()
