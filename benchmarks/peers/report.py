"""What a pandas and scikit-learn user would run for the figures in `rocfold report`.

It leaves out what scikit-learn has no call for, such as intervals and tests, and Hand and Till's AUC past 10 classes.
"""

import sys

import numpy as np
import pandas as pd
from sklearn import metrics
from sklearn.model_selection import LeaveOneOut, StratifiedKFold


def read_arff(path):
    from scipy.io import arff

    return pd.DataFrame(arff.loadarff(path)[0]).astype({"label": int})


READERS = {
    "xlsx": lambda path: pd.read_excel(path, engine="calamine"),
    "parquet": pd.read_parquet,
    "json": pd.read_json,
    "jsonl": lambda path: pd.read_json(path, lines=True),
    "npz": lambda path: pd.DataFrame(dict(np.load(path))),
    "arff": read_arff,
}
table = READERS.get(sys.argv[1].rpartition(".")[2], pd.read_csv)(sys.argv[1])
if "--truth-file" in sys.argv:
    table = table.merge(pd.read_csv(sys.argv[-1]), on="id", validate="1:1").drop(columns="id")
truth = (
    np.unique(table.pop("label"), return_inverse=True)[1]
    if table["label"].dtype.kind not in "iu"
    else table.pop("label").to_numpy()
)


def report(scores):
    is_binary = scores.shape[1] == 1
    if is_binary:
        positive = scores[:, 0]
        fpr, tpr, _ = metrics.roc_curve(truth, positive)
        print(np.interp(1, fpr + tpr, fpr), np.interp(10.0 ** -np.arange(1, 7), fpr, tpr), metrics.auc(fpr, tpr))
        print(np.trapezoid(tpr[fpr <= 0.1], fpr[fpr <= 0.1]))
        print(metrics.brier_score_loss(truth, positive), metrics.log_loss(truth, positive))
        scores = np.column_stack([1 - positive, positive])
    predicted, classes = scores.argmax(axis=1), range(scores.shape[1])
    print(metrics.confusion_matrix(truth, predicted), metrics.precision_recall_fscore_support(truth, predicted))
    print(metrics.matthews_corrcoef(truth, predicted), metrics.cohen_kappa_score(truth, predicted))
    print([metrics.average_precision_score(truth == c, scores[:, c]) for c in classes])
    if not is_binary:
        print([metrics.roc_auc_score(truth == c, scores[:, c]) for c in classes])
        print(metrics.roc_auc_score((truth[:, None] == classes).ravel(), scores.ravel()))
        print([metrics.top_k_accuracy_score(truth, scores, k=k, labels=classes) for k in (2, 3, 5)])
        print(len(classes) <= 10 and metrics.roc_auc_score(truth, scores, multi_class="ovo"))
    k = int(sys.argv[-1]) if "-k" in sys.argv else 5
    splitter = LeaveOneOut() if "leave-one-out" in sys.argv else StratifiedKFold(k, shuffle=True, random_state=0)
    for _, test in splitter.split(truth, truth):
        present = np.unique(truth[test])[is_binary:] if len(test) > 1 else []
        areas = [metrics.roc_auc_score(truth[test] == c, scores[test, c]) for c in present]
        print((truth[test] == predicted[test]).mean(), areas and np.mean(areas))


for columns in [[name] for name in table if name in sys.argv] or [list(table)]:
    report(table[columns].to_numpy())
