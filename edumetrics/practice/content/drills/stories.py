"""The situations that the questions are about. All are invented."""

from typing import NamedTuple


class Story(NamedTuple):
    setting: str
    case: str
    cases: str
    positive: str
    negative: str

    @property
    def opening(self) -> str:
        return f"{self.setting} The positive class is “{self.positive}”."

    @property
    def positives(self) -> str:
        return f"{self.positive} {self.cases}"

    @property
    def negatives(self) -> str:
        return f"{self.negative} {self.cases}"

    def one(self, is_positive: bool) -> str:
        """Such as "a sick person"."""
        label = self.positive if is_positive else self.negative
        return f"{'an' if label[0] in 'aeiou' else 'a'} {label} {self.case}"


STORIES = [
    Story("A clinic uses a model to flag people who may be sick.", "person", "people", "sick", "healthy"),
    Story("A company uses a model to flag spam emails.", "email", "emails", "spam", "good"),
    Story("A bank uses a model to flag payments that may be fraud.", "payment", "payments", "fraudulent", "genuine"),
    Story("A factory uses a model to flag faulty parts.", "part", "parts", "faulty", "good"),
    Story("An online shop uses a model to flag fake reviews.", "review", "reviews", "fake", "real"),
    Story("A farm uses a camera and a model to flag rotten apples.", "apple", "apples", "rotten", "fresh"),
    Story("A chat app uses a model to flag abusive messages.", "message", "messages", "abusive", "harmless"),
    Story("A farmer uses a model to flag infected plants in photographs.", "plant", "plants", "infected", "healthy"),
    Story("A hospital uses a model to flag broken bones in X-ray images.", "bone", "bones", "broken", "normal"),
    Story("A government uses a model to flag lakes that may be polluted.", "lake", "lakes", "polluted", "clean"),
    Story("A security team uses a model to flag harmful files.", "file", "files", "harmful", "safe"),
    Story("A railway uses a scanner and a model to flag cracked wheels.", "wheel", "wheels", "cracked", "good"),
]


def stories_about(*cases: str) -> list[Story]:
    """For a question whose numbers are realistic in only some of the stories."""
    by_cases = {story.cases: story for story in STORIES}
    return [by_cases[each] for each in cases]


FALSE_POSITIVE_IS_WORSE = stories_about("emails", "reviews", "messages")
FALSE_NEGATIVE_IS_WORSE = [story for story in STORIES if story not in FALSE_POSITIVE_IS_WORSE]
