"""What a Pillow and scikit-learn user would run to cross-validate an image folder: pixels and an SVM."""

import sys
from pathlib import Path

import numpy as np
from PIL import Image
from sklearn import metrics
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.svm import SVC

paths = sorted(Path(sys.argv[1]).glob("*/*"))
pixels = np.array([np.asarray(Image.open(path).convert("RGB").resize((32, 32))).ravel() / 255 for path in paths])
classes, truth = np.unique([path.parent.name for path in paths], return_inverse=True)
folds = StratifiedKFold(5, shuffle=True, random_state=0)
scores = cross_val_predict(SVC(), pixels, truth, cv=folds, method="decision_function")
print(metrics.classification_report(truth, scores.argmax(axis=1), zero_division=0))
print([metrics.roc_auc_score(truth == index, scores[:, index]) for index in range(len(classes))])
