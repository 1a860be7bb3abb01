"""What is known of column names and label spellings. A new tool's layout is a word or two here."""

# ruff: noqa: SIM905 (a list of literals would take a line for each word)

import re
import unicodedata
from collections.abc import Collection, Sequence, Set
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

IMAGE_NAME = re.compile(r"\.(jpe?g|jpe|jfif|png|webp|bmp|gif|tiff?|p[bgp]m|hei[cf]|avif)$", re.IGNORECASE)

TRUTH = frozenset("actual actuals true truth obs observed gt groundtruth gold reference same issame ytrue".split())
# These mean the truth unless a stronger word, or a word for the prediction, says otherwise.
LABEL = frozenset("label labels target targets class y outcome category diagnosis is match genuine".split())
PREDICTED = frozenset(
    "pred preds predict predicted prediction predictions ypred yhat hat output outputs decision scored".split()
)
# These mean the prediction only beside a truth with the same labels.
ANSWER = frozenset("response classification estimate answer guess".split())
DISTANCE = frozenset("distance distances dist".split())
LOGIT = frozenset("logit logits".split())
SIMILARITY = frozenset("similarity sim cosine".split())
CONFIDENCE = frozenset("confidence conf".split())
PROBABILITY = frozenset("prob probs proba probas probability probabilities distribution softmax sigmoid".split())
SCORE = frozenset("score scores".split()) | DISTANCE | LOGIT | SIMILARITY | CONFIDENCE | PROBABILITY
FOLD = frozenset("fold folds kfold resample cv".split())
REPEAT = frozenset("repeat repeats repetition rep".split())
PART = frozenset("split part partition set subset dataset phase stage usage".split())
GROUP = frozenset("patient subject case user customer identity group".split())
ID = frozenset("id ids uid filename file path image img sample".split())
COUNTER = frozenset("unnamed index idx row rowid inst column".split())
WEIGHT = frozenset("weight weights".split())
# These judge a prediction, so they are neither the truth nor a score, though they look like one.
VERDICT = frozenset("correct incorrect wrong right error hit loss".split())
MODEL = frozenset("model classifier algorithm learner wflow config".split())
# These tell models apart only where each value has the same rows.
VARIANT = frozenset("method estimator system epoch checkpoint run seed".split())
# Words that add nothing to the one beside them, as in `patient_id` and `decision_function`.
FILLER = frozenset(
    "id ids no nr num number name code key index idx value function ground of test oof data result".split()
)

# Two columns of identities differ only in a word for their side, as in `probe_subject_id` and `bio_ref_subject_id`.
IDENTITY = frozenset("subject identity person speaker client user name id".split())
PLACE = frozenset("1 2 a b left right first second".split())
SIDE = PLACE | frozenset("probe bio ref reference gallery enrol enroll query claimed real".split())
# Beside one of these, `model` is an enrolled identity, as in speaker recognition.
PROBE = frozenset("test probe segment segmentid".split())

# What may surround a class name in the name of its score column, as in `P(y=cat)` and `.pred_cat`.
AROUND_CLASS = SCORE | PREDICTED | frozenset("p pr class label y is of for raw".split())
_KNOWN = TRUTH | LABEL | PREDICTED | SCORE | FOLD | PART | GROUP | ID | WEIGHT | MODEL | frozenset("p classes".split())

# Chinese words, simplified and traditional, under the English word that they count as.
_CHINESE = {
    "true": "真实 真實 实际 實際 真值 实测 實測 金标准 金標準 标准答案 標準答案 正确答案 正確答案",
    "label": "标签 標籤 標簽 标记 標記 标注 標註 標注 目标 目標",
    "class": "类别 類別 分类 分類 种类 種類",
    "diagnosis": "诊断 診斷",
    "is": "是否 为 為 属于 屬於",
    "predicted": "预测 預測 推理 推論 输出 輸出 判定 识别 識別 辨識",
    "score": "分数 分數 得分 评分 評分 分值 打分",
    "probability": "概率 機率 几率 幾率 或然率",
    "confidence": "置信度 信心 可信度 信賴度",
    "distance": "距离 距離",
    "similarity": "相似度 相似性",
    "fold": "折数 折數 折次 摺數 折 摺",
    "cv": "交叉验证 交叉驗證",
    "repeat": "重复 重複",
    "part": "数据集 數據集 資料集 划分 劃分 集合 子集",
    "patient": "患者 病人 病例 病患 受试者 受試者",
    "participant": "参与者 參與者 被试 被試 受访者 受訪者 志愿者 志願者 人员 人員 学生 學生",
    "speaker": "说话人 說話人 语者 語者",
    "mrn": "病历号 病歷號 病案号 病案號 住院号 住院號 门诊号 門診號 学号 學號 工号 工號 身份证号 身分證號",
    "lesion": "病灶 病变 病變 结节 結節",
    "video": "视频 視頻 影片 录音 錄音",
    "site": "医院 醫院 中心 站点 站點 机构 機構 科室 设备 設備 地区 地區",
    "type": "类型 類型",
    "user": "账号 帳號 用户 用戶 使用者 客户 客戶",
    "group": "分组 分組 组别 組別 群组 群組",
    "id": "编号 編號 标识 標識 编码 編碼",
    "no": "号码 號碼 号 號",
    "filename": "文件名 檔名 檔案名稱 路径 路徑",
    "sample": "样本 樣本 图片 圖片 图像 圖像 影像",
    "index": "序号 序號 索引 行号 行號",
    "weight": "权重 權重",
    "model": "模型 算法 演算法 分类器 分類器",
    "name": "名称 名稱 姓名",
    "result": "结果 結果",
    "value": "值",
    "of": "的",
    "positive": "阳性 陽性 正类 正類 正例 正样本 正樣本",
    "negative": "阴性 陰性 负类 負類 负例 負例 反例 负样本 負樣本",
}
_IN_ENGLISH = {word: english for english, chinese in _CHINESE.items() for word in chinese.split()}

TRAIN, VALIDATION, TEST = range(3)
PARTS = {
    **dict.fromkeys("train training 训练 训练集 訓練 訓練集".split(), TRAIN),
    **dict.fromkeys("val valid validation dev 验证 验证集 驗證 驗證集".split(), VALIDATION),
    **dict.fromkeys("test testing holdout eval 测试 测试集 測試 測試集".split(), TEST),
}

# Columns of yes and no, by their words: the part when yes, and when no.
PART_FLAGS: dict[tuple[str, ...], tuple[int, int]] = {
    ("train",): (TRAIN, TEST),
    ("is", "train"): (TRAIN, TEST),
    ("is", "training"): (TRAIN, TEST),
    ("is", "test"): (TEST, TRAIN),
}
YES = frozenset("1 true yes 是".split())
NO = frozenset("0 false no 否".split())

# Positive, then negative, as `label_key` writes them.
CONVENTIONAL_PAIRS = (
    ("1", "0"),
    ("1", "-1"),
    ("true", "false"),
    ("yes", "no"),
    ("y", "n"),
    ("positive", "negative"),
    ("pos", "neg"),
    ("genuine", "impostor"),
    ("genuine", "imposter"),
    ("target", "nontarget"),
    ("same", "different"),
    ("match", "nonmatch"),
    ("是", "否"),
    ("真", "假"),
    ("正", "负"),
    ("正", "負"),
    ("相同", "不同"),
)
UNLABELLED_MARKERS = frozenset("-100 -999 -9999".split())

_REPEAT_MARK = re.compile(r" \(\d+\)$")  # on the second column of one name
_HAN = "\u3400-\u9fff"
_CHINESE_WORD = "|".join(sorted(_IN_ENGLISH, key=len, reverse=True))
_WORD = re.compile(rf"{_CHINESE_WORD}|(?:(?!{_CHINESE_WORD})[{_HAN}])+|[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z{_HAN}]+|\d+")
_HEADS = TRUTH | LABEL | PREDICTED | GROUP | FOLD | frozenset("sample image".split())
_TAILS = (TRUTH | LABEL | SCORE | frozenset("id value".split())) - frozenset("is y".split())


class Word(NamedTuple):
    text: str  # in lower case, and in English if it is a known Chinese word
    start: int
    stop: int


def located_words(name: str) -> list[Word]:
    found = []
    for match in _WORD.finditer(name):
        text = _IN_ENGLISH.get(match[0], match[0].casefold())
        start = match.start()
        cuts = range(1, len(text)) if len(text) < 30 and text not in _KNOWN else ()
        cut = next((at for at in cuts if text[:at] in _HEADS and text[at:] in _TAILS), None)
        if cut:  # two words run together, as in truelabel
            found.append(Word(text[:cut], start, start + cut))
            text = text[cut:]
            start += cut
        found.append(Word(text, start, match.end()))
    return found


@lru_cache(maxsize=1 << 14)
def words(name: str) -> tuple[str, ...]:
    """`predProb_1` has the words pred, prob and 1."""
    return tuple(word.text for word in located_words(unicodedata.normalize("NFKC", name)))


def mentions(name: str, vocabulary: Set[str]) -> bool:
    return not vocabulary.isdisjoint(words(name))


def means(name: str, vocabulary: Set[str]) -> bool:
    """Whether the name is of this kind and says nothing else: `patient_id` is a group, `patient_age` is not."""
    return mentions(name, vocabulary) and all(word in vocabulary or word in FILLER for word in words(name))


def is_known_name(name: str) -> bool:
    return means(_REPEAT_MARK.sub("", name), _KNOWN)


def is_verdict(name: str) -> bool:
    """Such as `is_correct`, `loss` or `true_class_probability`; but not `correct_label`."""
    of_true_class = any(one in TRUTH | {"correct"} and two in ("class", "label") for one, two in pairwise(words(name)))
    return (mentions(name, VERDICT) and means(name, VERDICT | {"is"})) or (of_true_class and is_score_name(name))


def is_score_name(name: str) -> bool:
    return (mentions(name, SCORE) or words(name) == ("p",)) and not mentions(name, WEIGHT)


def is_output_name(name: str) -> bool:
    """Of a score or a prediction."""
    return is_score_name(name) or mentions(name, PREDICTED)


def label_key(label: str) -> str:
    """Equal for `Non-target` and `nontarget`. Numbers keep their sign."""
    return label if label.removeprefix("-").isdecimal() else "".join(words(label)) or label


def conventional_pair(labels: Collection[str]) -> tuple[str, str] | None:
    """The positive and the negative label, when one or two `labels` belong to a conventional pair."""
    by_key = {label_key(label): label for label in labels}
    if 0 < len(by_key) == len(labels) <= 2:
        for positive, negative in CONVENTIONAL_PAIRS:
            if by_key.keys() <= {positive, negative}:
                return by_key.get(positive, positive), by_key.get(negative, negative)
    return None


def conventional_positive(classes: Sequence[str]) -> int | None:
    pair = conventional_pair(classes)
    return classes.index(pair[0]) if pair and len(classes) == 2 else None


def starting_class(classes: Sequence[str]) -> int:
    """Where nothing is at stake: the conventional positive class, else the last."""
    conventional = conventional_positive(classes)
    return len(classes) - 1 if conventional is None else conventional
