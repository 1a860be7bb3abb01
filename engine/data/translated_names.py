"""Words in column names of other languages, under the English word that they count as."""

import unicodedata

# Simplified and traditional.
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
    "correct": "正确 正確",
    "name": "名称 名稱 姓名",
    "result": "结果 結果",
    "value": "值",
    "of": "的",
    "positive": "阳性 陽性 正类 正類 正例 正样本 正樣本",
    "negative": "阴性 陰性 负类 負類 负例 負例 反例 负样本 負樣本",
}
_JAPANESE = {
    "true": "正解 実際 実測 真値 実績",
    "label": "ラベル 教師 目的変数",
    "class": "クラス カテゴリ カテゴリー",
    "diagnosis": "診断",
    "predicted": "予測 予想 推定 推論 出力",
    "score": "スコア",
    "model": "モデル",
    "probability": "確率",
    "confidence": "信頼度 確信度",
    "similarity": "類似度",
    "filename": "ファイル名 パス",
    "correct": "正誤",
    "result": "結果",
    "value": "値",
}
_KOREAN = {
    "true": "실제 정답 실측 참값",
    "label": "라벨 레이블 타겟 타깃",
    "class": "클래스 분류 카테고리",
    "predicted": "예측된 예측 추론",
    "score": "점수 스코어",
    "model": "모델",
    "probability": "확률",
    "confidence": "신뢰도 확신도",
    "distance": "거리",
    "similarity": "유사도",
    "filename": "파일명 경로",
    "correct": "정답여부",
    "result": "결과",
    "value": "값",
}
_THAI = {"true": "จริง", "predicted": "ทำนาย พยากรณ์", "probability": "ความน่าจะเป็น", "score": "คะแนน", "value": "ค่า"}

# A line for each family: Romance; Germanic; Slavic; then Turkish, Indonesian, Vietnamese and others.
_SPACED = {  # not for users
    "true": """
        verdadero verdadera verdad reales verdadeiro verdadeira reais vrai vraie réel réelle vérité vero reale effettivo
        observado observada observé osservato
        wahr wahre wahrer wahres wahrheit tatsächlich tatsächliche tatsächlicher echte werkelijk werkelijke faktisk
        prawdziwa prawdziwy rzeczywista rzeczywisty skutečná skutečnost истина истинный истинная истинное факт
        фактический фактическое фактическая реальный реальное справжній
        gerçek aktual asli sebenarnya thực thật todellinen valós الحقيقي الحقيقية الفعلي الفعلية واقعی
    """,
    "label": """
        etiqueta etiquetas rótulo étiquette etichetta objetivo alvo cible
        zielwert zielvariable etikett
        etykieta метка мітка
        etiket hedef nhãn címke برچسب
    """,
    "class": """
        clase clases classe categoría catégorie
        klasse kategorie categorie klass
        klasa třída класс клас категория
        sınıf sınıfı sinif kelas kategori lớp luokka osztály الفئة
    """,
    "predicted": """
        predicción predicciones predicho predicha predichos predichas pronóstico previsto prevista previsão previsões
        prédiction prédictions
        predição predições predito predita prédit prédite predizione predetto predetta previsione
        vorhersage vorhersagen vorhergesagt vorhergesagte vorhergesagter prognose voorspelling voorspeld voorspelde
        prediktion predikerad
        predykcja przewidywana przewidywany prognoza predikce предсказание предсказания предсказанный предсказанная
        предсказанное прогноз передбачення
        tahmin tahmini prediksi ramalan đoán ennuste előrejelzés المتوقع المتوقعة التنبؤ
    """,
    "probability": """
        probabilidad probabilidades probabilidade probabilité probabilità
        wahrscheinlichkeit waarschijnlijkheid sannolikhet
        prawdopodobieństwo pravděpodobnost вероятность ймовірність
        olasılık olasılığı olasilik probabilitas peluang suất todennäköisyys valószínűség احتمال
    """,
    "score": "puntuación puntaje pontuação punteggio punktzahl оценка скор skor điểm",
    "confidence": "confianza confiança confiance confidenza konfidenz pewność уверенность güven keyakinan kepercayaan",
    "distance": "distancia distância distanza distanz abstand afstand odległość расстояние mesafe jarak",
    "similarity": "similitud similaridade similarité ähnlichkeit podobieństwo сходство benzerlik kemiripan",
    "correct": "correcto correcta acierto correto acertou corretto korrekt richtig верно doğru benar đúng",
    "filename": "archivo arquivo fichier datei dateiname bestand plik файл dosya",
    "model": "modelo modèle modello modell модель algoritmo algorithme algorithmus algoritma clasificador",
    "method": "método méthode metodo methode metode метод yöntem",
    "result": "resultado résultat risultato ergebnis результат sonuç hasil",
    "value": "valor valeur valore wert waarde wartość значение değer nilai",
    "of": "edilen dự tế xác",
    "positive": "positivo positiva positif positiv pozitif",
    "negative": "negativo negativa négatif negativ negatif",
}
_ALSO_ENGLISH = {"prediction", "predictions", "observe"}
_SHORTEST_WITHOUT_MARKS = 5  # a shorter word may be another once its accents are gone


def _spellings(word: str) -> set[str]:
    """People often leave the accents out of a column's name."""
    if word.isascii():
        return {word}
    bare = "".join(letter for letter in unicodedata.normalize("NFD", word) if not unicodedata.combining(letter))
    return {word, bare} - _ALSO_ENGLISH if bare.isascii() and len(bare) >= _SHORTEST_WITHOUT_MARKS else {word}


UNSPACED_WORDS = {
    unicodedata.normalize("NFKC", word): english
    for language in (_THAI, _KOREAN, _JAPANESE, _CHINESE)
    for english, words in language.items()
    for word in words.split()
}
IN_ENGLISH = UNSPACED_WORDS | {
    spelling: english for english, words in _SPACED.items() for word in words.split() for spelling in _spellings(word)
}
