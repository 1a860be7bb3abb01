"""Hurried, random use must end in the figures that a fresh computation gives."""

import random

import numpy as np
import pytest
from made import class_table, table, two_classes
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from rocfold.engine import analyse


def sources():
    labels, scores = two_classes(60)
    return [
        class_table(4, 50).rename("many.csv"),
        table("plain.csv", label=labels, score=scores, predicted=(scores > 0.4).astype(int), user=np.arange(60) // 3),
        table("far.csv", same=labels, distance=np.where(scores > 0.8, np.inf, -1e200 * scores), fold=np.arange(60) % 3),
        table("labels.csv", actual="abcabc", predicted="abcaab"),
        table("single.csv", label=[1], score=[0.5]),
        table("flat.csv", label=[0, 1] * 4, score=[2] * 8),
        table("rest.csv", label="abcabc", p_b=[0.1, 0.9, 0.3, 0.2, 0.4, 0.5]),
    ]


@pytest.mark.parametrize("seed", range(3))
def test_random_use(person, seed):
    dice, views, paths, session = random.Random(seed), person.views, sources(), person.window.session

    def click_in(view):
        if view.isVisible():
            QTest.mouseClick(getattr(view, "viewport", lambda: view)(), Qt.MouseButton.LeftButton, pos=somewhere(view))

    def somewhere(view):
        return QPoint(dice.randrange(view.width()), dice.randrange(view.height()))

    def choose_in(box):
        if box.isEnabled() and box.count():
            person.choose(box, box.itemText(dice.randrange(box.count())), wait=False)

    boxes = (
        views.split.method,
        views.source.positive,
        views.source.direction,
        views.threshold.rules.rule,
        views.confusion.units,
    )
    actions = [
        lambda: person.drop(dice.choice(paths), wait=False),
        lambda: click_in(dice.choice([views.roc.current, person.histogram])),
        lambda: click_in(dice.choice([views.folds.chart, views.confusion.folds])),
        lambda: choose_in(dice.choice(boxes)),
        lambda: choose_in(dice.choice(boxes)),
        lambda: person.type(views.split.k, str(dice.choice([2, 3, 7, 99])), wait=False),
        lambda: QTest.keyClick(views.roc.current, dice.choice([Qt.Key.Key_Left, Qt.Key.Key_Right])),
        lambda: person.scroll(
            (plot := dice.choice([views.roc.current, person.histogram])).viewport(),
            somewhere(plot),
            dice.choice([-9, 9]),
        ),
        lambda: click_in(views.tables.tabBar()),
        lambda: click_in(views.roc.tabs),
        lambda: click_in(dice.choice([views.confusion.matrix, *views.tables.views.values()])),
        lambda: dice.choice(list(views.roc.layers.values())).trigger(),
        lambda: dice.choice([views.threshold.pin, views.roc.zoom, *views.threshold.rules.presets.values()]).click(),
        lambda: session.move_in_history(dice.choice([-1, 1])),
        person.window.activity.cancel.click,
    ]
    person.drop(paths[seed])
    for _ in range(60):
        for action in dice.choices(actions, k=3):
            action()
        person.wait()
        person.window.repaint()
        fresh = analyse(session.request.source, session.settings)
        assert person.matrix() == fresh.outcome.confusion(session.fold).dense().tolist()
        assert session.outcome.counts == fresh.outcome.counts
        assert np.array_equal(views.folds.chart.folding.balance.test, fresh.folding.balance.test)
        np.testing.assert_array_equal(session.outcome.class_table.values, fresh.outcome.class_table.values)
