import numpy as np
import pytest
from made import table
from rocfold.engine import Settings, analyse
from sklearn import metrics


def found(settings=None, **columns):
    return [each for each in analyse(table(**columns), settings).notices if each.code == "fold_scales"]


@pytest.mark.parametrize(("samples", "folds", "rows_each"), [(20, 5, 1), (40, 10, 1), (200, 50, 1), (20, 4, 20)])
def test_chance_raises_no_alarm(samples, folds, rows_each):
    random = np.random.default_rng(0)
    sample = np.repeat(np.arange(samples), rows_each)
    for _ in range(25):
        labels = random.permutation(samples) % 2
        scores = random.normal(labels)[sample] + random.normal(0, 0.1, len(sample))
        assert not found(patient=sample, fold=sample % folds, label=labels[sample], score=scores)


@pytest.mark.parametrize("rows_of_a_patient", [1, 4, 80])
def test_folds_on_their_own_scales_are_pointed_out(rows_of_a_patient):
    row = np.arange(400)
    labels = row % 2
    fold = row // 80
    scores = np.random.default_rng(0).normal(2.0 * labels + fold)
    columns = {"patient": row // rows_of_a_patient, "fold": fold, "label": labels, "score": scores}
    (notice,) = found(**columns)
    within = np.mean([metrics.roc_auc_score(labels[fold == each], scores[fold == each]) for each in range(5)])
    assert notice.values == pytest.approx({"pooled": metrics.roc_auc_score(labels, scores), "within": within})
    assert not found(Settings(method="stratified"), **columns)
