"""The names of well-known kinds of model, after which people call a column of predictions."""

import re
from collections.abc import Iterable

_KINDS = """
    svm svc linearsvc supportvector(?:machine)? rf rfc randomforest extratrees dt dtc decisiontree cart j48 c45 rpart
    lr logreg logistic logisticregression linear glm glmnet gam lasso ridge elasticnet enet lda qda mars maxent sgd
    nb gnb mnb bnb naivebayes gaussiannb multinomialnb bayes knn kneighbors nearestneighbou?rs?
    gb gbm gbc gbdt gbt brt gradientboost(?:ing)? xgb xgboost lgb lgbm lightgbm catboost ada adaboost bagging
    lof dbscan iforest isolationforest ocsvm kmeans autoencoder
    ensemble stack(?:ing|ed)? voting blend baseline model classifier ours
    nn ann dnn mlp nnet neuralnet(?:work)? perceptron cnn rnn lstm bilstm gru gnn gcn transformer tabnet
    [a-z]{0,8}berta? tfidf fasttext boosting
    vit swin (?:res|dense|alex|mobile|efficient|le)net convnext vgg inception xception
    (?:chat)?gpt llama llm vader
"""  # not for users
_MODEL = re.compile(
    rf"(?:{'|'.join(_KINDS.split())})"
    r"(?:classifier|clf|model|base|large|small|tuned|best|cv|rbf|linear|poly|\d++o?|[vb]\d++|(?<=model)[a-e])*"
)
_MOST_LETTERS = 60


def is_model_name(words: Iterable[str]) -> bool:
    """As `random forest`, `XG boost` and `resnet 50` are."""
    joined = "".join(words)
    return len(joined) <= _MOST_LETTERS and _MODEL.fullmatch(joined) is not None
