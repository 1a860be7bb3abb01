"""What a pandas and scikit-learn user would run for the figures in `rocfold report`."""

import sys

import numpy as np
import pandas as pd
from sklearn import metrics
from sklearn.model_selection import StratifiedKFold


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
truth, scores = table.pop("label").to_numpy(), table.to_numpy()
is_binary = scores.shape[1] == 1
if is_binary:
    scores = np.column_stack([1 - scores, scores])
predicted = scores.argmax(axis=1)
classes = range(scores.shape[1])

print(metrics.confusion_matrix(truth, predicted), metrics.precision_recall_fscore_support(truth, predicted))
print(metrics.matthews_corrcoef(truth, predicted))
print([metrics.roc_auc_score(truth == c, scores[:, c]) for c in classes[is_binary:]])
print([metrics.average_precision_score(truth == c, scores[:, c]) for c in classes])
for _, test in StratifiedKFold(5, shuffle=True, random_state=0).split(truth, truth):
    areas = [metrics.roc_auc_score(truth[test] == c, scores[test, c]) for c in classes[is_binary:]]
    print((truth[test] == predicted[test]).mean(), np.mean(areas))
