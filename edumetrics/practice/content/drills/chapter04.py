"""Drills on precision, recall, specificity and the two error rates."""

from edumetrics.practice.content.drills.rates import (
    FNR,
    FPR,
    PRECISION,
    RECALL,
    SPECIFICITY,
    Population,
    Rate,
    rate_question,
    rates_to_counts,
)
from edumetrics.practice.content.drills.shared import CELLS, Mistakes, capital, count_box, number, options_for
from edumetrics.practice.content.drills.stories import STORIES
from edumetrics.practice.drill_questions import DrillQuestion, Kind
from edumetrics.practice.random_numbers import RandomNumbers
from edumetrics.practice.validation import require

CONFUSIONS = [
    (PRECISION, [RECALL]),
    (RECALL, [PRECISION, FNR, SPECIFICITY]),
    (SPECIFICITY, [FPR, RECALL]),
    (FPR, [SPECIFICITY, FNR]),
    (FNR, [RECALL, FPR]),
]

# Each story is about one group of cases, so that only one metric fits it.
NEEDS: list[tuple[Rate, str]] = [
    (
        RECALL,
        "A blood bank tests donated blood for a virus. The positive class is “infected”. It wants to find as much of the infected blood as possible. It accepts that some clean blood will be thrown away.",
    ),
    (
        RECALL,
        "An airport scans bags for weapons. The positive class is “contains a weapon”. Searching a harmless bag takes only a minute. The airport wants to find as many of the weapons as possible.",
    ),
    (
        RECALL,
        "A law firm searches a company's files for documents about a crime. The positive class is “about the crime”. The court asks what share of all such documents the search found.",
    ),
    (
        RECALL,
        "A hospital tests babies for a disease that is easy to treat early. The positive class is “sick”. A second test corrects any false positives. The doctors want every sick baby to be flagged.",
    ),
    (
        RECALL,
        "An airline inspects engines for cracks. The positive class is “cracked”. A crack that is not found can cause a crash. The airline asks how many of every 100 cracked engines it finds.",
    ),
    (
        RECALL,
        "A weather service warns a town before floods. The positive class is “flood”. The town asks, “When there is a flood, how often did we get a warning?”",
    ),
    (
        RECALL,
        "A rescue team uses a model to look for people in photographs of mountains. The positive class is “shows a person”. The team asks, “If a photograph shows a person, how likely is the model to flag it?”",
    ),
    (
        RECALL,
        "A school wants to offer help to every child who has difficulty with reading. The positive class is “needs help”. It asks what share of the children who need help are flagged by its test.",
    ),
    (
        RECALL,
        "A food factory scans jars for pieces of glass. The positive class is “contains glass”. To check the scanner, an inspector puts glass into some jars, and counts how many of those jars are flagged.",
    ),
    (
        RECALL,
        "A company's software looks for attacks on its computers. The positive class is “attack”. The manager asks, “Of all the attacks last year, what share did the software detect?”",
    ),
    (
        PRECISION,
        "A video app recommends films. The positive class is “the user likes the film”. The app may ignore many good films, but the user should like nearly every film that it recommends.",
    ),
    (
        PRECISION,
        "A tax office investigates each company that its model flags. The positive class is “fraud”. The office asks what share of its investigations will find fraud.",
    ),
    (
        PRECISION,
        "A woman has just been flagged by a test for a disease. The positive class is “sick”. She asks how likely it is that she has the disease.",
    ),
    (
        PRECISION,
        "A mining company digs wherever a model predicts copper. The positive class is “copper”. Digging is expensive, so most of the places where it digs must contain copper.",
    ),
    (
        PRECISION,
        "A sales team phones the people who are predicted to buy a product. The positive class is “buys”. The team wants a high share of its calls to end in a sale.",
    ),
    (
        PRECISION,
        "A monitor in a hospital rings when it predicts an emergency. The positive class is “emergency”. A nurse asks, “When the monitor rings, how often is there really an emergency?”",
    ),
    (
        PRECISION,
        "A photo app searches for pictures of dogs. The positive class is “dog”. A user asks what share of the search results really show a dog.",
    ),
    (
        PRECISION,
        "A laboratory tests each chemical that a model predicts to be a useful medicine. The positive class is “useful”. It asks how many of every 100 tested chemicals will really be useful.",
    ),
    (
        PRECISION,
        "An engineer travels to each machine that a model flags. The positive class is “faulty”. He wants to find a real fault on as high a share of his trips as possible.",
    ),
    (
        SPECIFICITY,
        "A sports organisation tests athletes for forbidden drugs. The positive class is “takes drugs”. Athletes who take no drugs ask how likely they are to get a negative result.",
    ),
    (
        SPECIFICITY,
        "A bank blocks payments that look like fraud. The positive class is “fraudulent”. It promises shops that nearly all genuine payments will be accepted.",
    ),
    (
        SPECIFICITY,
        "A university checks essays for copying. The positive class is “copied”. It must report what share of the honest essays are not flagged.",
    ),
    (
        SPECIFICITY,
        "An email service blocks spam. The positive class is “spam”. A customer asks, “Of all the good emails that people send to me, what share will be delivered?”",
    ),
    (
        SPECIFICITY,
        "A gate at a shop's exit rings when it detects stolen goods. The positive class is “thief”. The owner asks what share of the honest customers can leave without the gate ringing.",
    ),
    (
        SPECIFICITY,
        "A vet tests cows for an infection. The positive class is “infected”. A farmer asks, “If my cow is healthy, how likely is the test to say that it is healthy?”",
    ),
    (
        SPECIFICITY,
        "A website blocks visitors that seem to be robots. The positive class is “robot”. It wants to know how many of every 100 human visitors are allowed to enter.",
    ),
    (
        SPECIFICITY,
        "A machine throws away bottles that seem to be damaged. The positive class is “damaged”. The manager asks what share of the undamaged bottles are kept.",
    ),
    (
        SPECIFICITY,
        "An antivirus program stops the apps that it flags. The positive class is “harmful”. To check the program, a magazine runs many safe apps, and counts how many of them are not stopped.",
    ),
]


def precision(random: RandomNumbers) -> DrillQuestion:
    return rate_question(random, *CONFUSIONS[0])


def recall(random: RandomNumbers) -> DrillQuestion:
    return rate_question(random, *CONFUSIONS[1])


def specificity(random: RandomNumbers) -> DrillQuestion:
    return rate_question(random, *CONFUSIONS[2])


def error_rates(random: RandomNumbers) -> DrillQuestion:
    return rate_question(random, *random.choice(CONFUSIONS[3:]))


def in_words(random: RandomNumbers) -> DrillQuestion:
    return rate_question(random, *random.choice(CONFUSIONS), in_words=True)


def name_metric(random: RandomNumbers) -> DrillQuestion:
    story = random.choice(STORIES)
    rate, *others = random.shuffled([PRECISION, RECALL, SPECIFICITY, FPR, FNR])[:4]
    names = {each.name: random.choice(each.names) for each in (rate, *others)}
    reasons = {
        capital(names[each.name]): f"The {names[each.name]} is {each.formula}. It answers: “{each.asked_about(story)}”"
        for each in random.shuffled([rate, *others])
    }
    also = "" if names[rate.name] == rate.name else f", which is also called the {names[rate.name]}"
    return DrillQuestion(
        story=f"{story.opening} A manager asks: “{rate.asked_about(story)}”",
        task="Which metric answers this question?",
        options=options_for(capital(names[rate.name]), reasons),
        working=[
            f"The question is about the {rate.group}, so the denominator is {rate.cell} + {rate.other_cell}.",
            f"In that group, the question counts the {CELLS[rate.cell].name}s. So the numerator is {rate.cell}.",
            f"{rate.formula} is the {rate.name}{also}.",
        ],
    )


def from_rates(random: RandomNumbers) -> DrillQuestion:
    return rates_to_counts(
        random,
        Population(
            random.choice([100, 200, 400, 500]),
            random.choice([10, 20, 25, 30, 40]),
            random.choice([60, 70, 75, 80, 90]),
            random.choice([60, 70, 80, 90, 95]),
        ),
    )


def from_precision(random: RandomNumbers) -> DrillQuestion:
    story, positives = random.choice(STORIES), random.choice([20, 30, 40, 50, 60, 80, 100, 120, 200])
    recall, precision = random.choice([50, 60, 75, 80, 90]), random.choice([20, 25, 40, 60, 75, 80])
    tp = positives * recall // 100
    flagged = tp * 100 // precision
    require(positives * recall % 100 == tp * 100 % precision == 0, "the counts are not whole numbers")
    mistakes: Mistakes = {
        "predicted positives": (
            flagged,
            f"That is the number of all the flagged {story.cases}. Subtract the true positives.",
        ),
        "false negatives": (
            positives - tp,
            "That is the number of false negatives. Use the precision to find the false positives.",
        ),
        "share of the actual positives": (
            positives * (100 - precision) / 100,
            f"You took {100 - precision}% of the actual positives. Precision is a share of the predicted positives.",
        ),
    }
    return DrillQuestion(
        story=f"{story.opening} The test set contains {positives} {story.positives}. The model's recall is {recall}%, and its precision is {precision}%.",
        task="How many false positives are there?",
        boxes=[
            count_box(
                "false positives",
                flagged - tp,
                mistakes,
                "Use the recall to find TP. Then use TP and the precision to find how many cases are flagged.",
            )
        ],
        working=[
            f"Recall is a share of the actual positives, so TP = {recall}% of {positives} = {tp}.",
            f"Precision = TP / predicted positives. So there are {tp} / {number(precision / 100)} = {flagged} predicted positives.",
            f"FP = {flagged} − {tp} = {flagged - tp}.",
        ],
    )


def move_threshold(random: RandomNumbers) -> DrillQuestion:
    story, (old, new) = random.choice(STORIES), (step / 10 for step in random.shuffled(range(2, 9))[:2])
    rate, is_raised = random.choice([PRECISION, RECALL, SPECIFICITY, FPR, FNR]), new > old
    name = random.choice(rate.names)
    rises, falls, either, same = (
        "It rises or stays the same. It cannot fall.",
        "It falls or stays the same. It cannot rise.",
        "It can rise or fall.",
        "It always stays the same.",
    )
    movement = f"A {'higher' if is_raised else 'lower'} threshold can only move cases from predicted {'positive to predicted negative' if is_raised else 'negative to predicted positive'}. So TP and FP cannot {'rise' if is_raised else 'fall'}, and FN and TN cannot {'fall' if is_raised else 'rise'}."
    if rate is PRECISION:
        right, reason = (
            either,
            f"Both its numerator and its denominator can change. It usually {'rises' if is_raised else 'falls'}. But it can {'fall' if is_raised else 'rise'}, for example if the only case that moves is an actual positive.",
        )
        advice = f"The {name} is {rate.formula}. Suppose that only one prediction changes. What happens if that case is an actual positive? What happens if it is an actual negative?"
    else:
        goes_up = is_raised == (rate.cell in ("TN", "FN"))
        right, reason = (
            rises if goes_up else falls,
            f"Its denominator is the number of {rate.group}, which does not change. Its numerator, {rate.cell}, cannot {'fall' if goes_up else 'rise'}.",
        )
        advice = f"The {name} is {rate.formula}. Are more cases flagged now, or fewer? Does the denominator change?"
    return DrillQuestion(
        story=f"{story.opening} The threshold is changed from {old} to {new}. The cases and their scores stay the same, and some cases are flagged at both thresholds.",
        task=f"Which statement about the {name} is correct?",
        options=options_for(right, dict.fromkeys([rises, falls, either, same], advice) | {right: reason}),
        working=[movement, f"The {name} is {rate.formula}. {reason}", right],
    )


def choose_metric(random: RandomNumbers) -> DrillQuestion:
    rate, need = random.choice(NEEDS)
    meanings = {
        "precision": "the share of the predicted positives that are actually positive",
        "recall": "the share of the actual positives that are flagged",
        "specificity": "the share of the actual negatives that are not flagged",
        "accuracy": "the share of all cases that are predicted correctly",
    }
    reasons = {
        capital(
            name
        ): f"{capital(name)} is {meaning}. {'The story is about that share.' if name == rate.name else 'Is the story about that group of cases?'}"
        for name, meaning in meanings.items()
    }
    return DrillQuestion(
        story=need,
        task="Which metric gives the information that is needed here?",
        options=options_for(capital(rate.name), reasons),
        working=[
            f"The story is about one group of cases: the {rate.group}.",
            f"The errors in that group are the {'false positives' if rate.other_cell == 'FP' else 'false negatives'}.",
            f"{capital(rate.name)} is {meanings[rate.name]}: {rate.formula}.",
        ],
    )


KINDS = {
    "precision": Kind("Precision (PPV)", precision),
    "recall": Kind("Recall (sensitivity, TPR)", recall),
    "specificity": Kind("Specificity (true negative rate)", specificity),
    "error-rates": Kind("False positive rate and false negative rate", error_rates),
    "in-words": Kind("Computing a share that is described in words", in_words),
    "name-metric": Kind("Naming the metric that answers a question", name_metric),
    "from-rates": Kind("A confusion matrix from rates", from_rates),
    "from-precision": Kind("Counts from precision and recall", from_precision),
    "move-threshold": Kind("What happens when the threshold moves", move_threshold),
    "choose-metric": Kind("Choosing between precision, recall and specificity", choose_metric),
}
