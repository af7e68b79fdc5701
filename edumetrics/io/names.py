"""What a column's name suggests that it holds."""

import re
import unicodedata

COUNT_NAME = (
    r"n|counts?|tally|(n|num|number|no|count)( of)? (cases|rows|obs\w*|samples)|(case|row) counts?"
    r"|fre[cqk][uv]?\w*|anzahl|ha?e?ufigkeit|fallzahl|effectifs?|recuento|conteo|cantidad|contagem|quantidade"
    r"|conteggio|aantal|antall?|liczba|liczebnosc|pocet|cetnost|say[i\u0131]|jumlah|количество|частота"
    r"|[频頻][数數率度]|[计計][数數]|[数數]量|[次件度人个個例][数數]|빈도|개수"
)
WEIGHT_NAME = (
    r"w|ipw|[fp]weights?|(?![bl]wt|birth|body)\w*wgh?t|perwt|wt(int|mec).*"
    r"|((sample|case|row|instance|obs|survey|sampling|class|design|person|final|freq\w*) ?)?(weights?|wts?)"
    r"|(stichproben|fall|design)?gewicht\w*|poids( .*)?|pes[oi]s?( .*)?|pond(era\w*)?|(factor|fator) de expans\w*"
    r"|weging|vikt|vekt|vægt|paino|waga|vaha|ag\u0131rl\u0131k|bobot|веса?|.*[权權]重|重み|ウ[ェエ]イト|가중치|وزن"
)
# Beside other features, a column with one of these names is a feature too.
MAYBE_COUNT, MAYBE_SHARE = "size|cases|total", "share|proportion"
PERCENT_NAME = r"pct|perc|percent\w*|prop"
SUBJECT = r"patient|pat|subject|subj|participant|person|respondent|user|customer|student|speaker|slide|case"
SUBJECT_NAME = rf"id|pid|mrn|uuid|guid|cluster id|psu|({SUBJECT}) ?(id|no|nr|num|number|code|name|key)?"
FEATURE_NAME = (
    r"(.* )?(fold|class|label|model|run|seed|epoch|split|category|type|topic|region|state|country|language|race"
    r"|gender|age|year|month|hour)s?( .*)?"
)
ID_NAME = rf"{SUBJECT_NAME}|(?!{FEATURE_NAME}$).* (id|uuid|guid)"
PREDICTED_NAME = r"(.* )?(pred|preds|predict\w*|guess|hat|yhat)( .*)?"
SCORE_NAME = r"(y |pred |predicted )?(p|prob|proba|probability|score)"


def words_in(name: str) -> list[str]:
    """A name's words and numbers in lower case, however they are joined: caseId, case_id or "Case ID"."""
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", name))
    return re.findall(r"\d+|[^\W\d_]+", spaced.lower())


def name_matches(pattern: str, name: str) -> bool:
    """Whether a name's words fit. Accents are left out, so "pondération" fits "ponderation"."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", name))
    return bool(re.fullmatch(pattern, " ".join(words_in(plain))))
