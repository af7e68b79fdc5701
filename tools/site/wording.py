"""What a page says in place of words that make sense only in a notebook, or only on a wide screen."""

import re

EXERCISES = (
    "In each exercise, replace the `...` with your answer and run the cell.",
    "Type each answer in its box or, where there is code, put it in place of the `...`.",
)
INSTEAD = {  # by chapter. A … stands for the rest of a passage.
    "00": [
        ("A chapter is a **notebook**…skipped one.", "A chapter shows the Python behind each of its pictures and numbers. You can follow it without running any."),
        ("In a notebook, it is a still picture until you run its cell. ", ""),
        ("click a slider's handle and use the arrow keys", "use the − and + buttons"),
        ("You can change any cell and run it again. Below,", "In the code below,"),
        (" Replace the `0.5` with another threshold.", ""),
        ("Your answers are not recorded or sent anywhere.", "Your answers are kept in this browser, and are not sent anywhere. The menu shows how far you have got, and can clear them."),
    ],
    "01": [EXERCISES, ("this cell borrows", "this code borrows"), ("and yours will differ", "and differ from one computer to another")],
    "02": [EXERCISES, ("The right-hand grid", "The second grid")],
    "03": [("Give the name in quotes.", "Give its name.")],
    "04": [("The arrow keys help", "The − and + buttons help")],
    "08": [
        ("On the left is the cost curve", "The first picture is the cost curve"),
        ("On the right, the same threshold", "In the second, the same threshold"),
        ("the straight line on the right", "the straight line in the second picture"),
    ],
    "09": [("The left panel", "The first picture"), ("the lines on the left", "the lines in the first picture")],
    "12": [
        ("and then again with your own.", "and then again with your own, in [the notebook](install.md)."),
        ("**If you are on Binder or Colab,…sent anywhere.", ""),
        ("The workbench does the rest.…columns chosen.", "In the notebook, the workbench does the rest, for Tomas's file or for your own. Here is the lab that it shows for each of his filters."),
        ("Drag the threshold up from 0.5.", "Drag the logistic filter's threshold up from 0.5."),
        ("Put `naive_bayes` in the lab.", "Now try naive Bayes."),
        ("Go back to `logistic` at 0.9…in your browser.", 'Open <a href="downloads/report.html">the report</a> that the workbench saves for the logistic filter at 0.9, when a false alarm costs 10.'),
        ("For your own file, press **Upload**.…press **Open**.", ""),
        ("In the notebook, double-click…Shift+Enter.", 'Write a sentence for each of the five prompts below.\n\n<textarea class="essay" aria-label="Your recommendation" data-item="12-recommendation"></textarea>'),
    ],
}  # fmt: skip


def for_the_web(page: str, chapter: str) -> str:
    for old, new in INSTEAD.get(chapter, []):
        page, found = re.subn(re.escape(old).replace("…", ".*?"), new, page)
        if not found:
            raise ValueError(f"Chapter {chapter} no longer says {old!r}. Bring tools/site/wording.py up to date.")
    return page
