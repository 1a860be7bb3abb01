"""What a pandas and scikit-learn user would run for the figures in `rocfold split`."""

import sys

import numpy as np
import pandas as pd
from sklearn.model_selection import StratifiedKFold

truth = pd.read_csv(sys.argv[1])["label"].to_numpy()
for train, test in StratifiedKFold(5, shuffle=True, random_state=0).split(truth, truth):
    print(len(train), np.bincount(truth[test]))
