"""What learners type in a drill's box, with the right verdict. Python and the browser are both tested on it."""

from edumetrics.practice import Mistake
from edumetrics.practice.answer_boxes import AnswerBox


def box(right, places=2, is_share=True, mistake=-9):
    return AnswerBox("Answer", right, [Mistake("known", mistake, "Advice.")], "Hint.", places, is_share)


# A box, then the answers that are right, wrong and not checked. A | separates the answers.
TABLE = [
    (
        box(2 / 3, mistake=0.375),
        "0.67|0,67|.67|,67| 0.670 |0.667|0,667|0.666|0.6667|0.6666666666666666|2/3|4 / 6|1/1.5|1/1,5|1,000/1,500"
        "|67%|67 %|66.7%|66,67%|66.6%|\uff10.\uff16\uff17|67\u00a0%",
        "0.66|0.68|0.7|0.665|0.668|0.674|0.6665|66%|0.67%|67/100|27/40|-0.67|−2/3|0|1|0.37|0.38|3/8",
        "| |67|two thirds|2/0|0/0|2/3/1|1-1/3|0.6.7|0,6,7|2/3%|%|.|nan|inf|1e0|0x1|<b>1</b>|3½|1,000,000",
    ),
    (box(0.4), "0.4|0.40|0.400|2/5|40%|40.0%", "0.399|0.395|0.404|0.405|0.41|0.39|39.9%", "40"),
    (box(0.3349), "0.33|0.335|0.334|0.3349|33%|33.5%", "0.34|0.336|34%|0.3", "33"),
    (box(0.0625), "0.06|0.062|0.063|6.25%|1/16", "0.07|0.061|0.064|0.1", "6.25"),
    (box(0), "0|0.00|0/5|0%|-0", "0.01|0.001|1", "none"),
    (box(1), "1|1.00|4/4|100%|1.", "0.99|0.999|1%", "100"),
    (box(12, 0, False), "12|12.0|12,0|12.000|012|24/2|£12", "11|13|12.4|11.5|11.9|1,200|-12", "1200%|twelve|1 2"),
    (box(1200, 0, False), "1200|1,200|1 200|1.200|1200.0|£1,200", "1.2|1,2|120|1201", "1,20,0"),
    (box(4.25, 2, False), "4.25|4,25|4,250|£4.25|£ 4,25|17/4", "4.2|4.3|425", "425%"),
]
CASES = [
    (answer_box, typed, verdict)
    for answer_box, *answers in TABLE
    for verdict, listed in zip(["Correct", "Not yet", "Not attempted"], answers, strict=True)
    for typed in listed.split("|")
]
