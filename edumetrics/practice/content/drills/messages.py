"""What a drill says, whatever the question."""

MESSAGES = {
    "correct": "You can compare your steps with the solution, or try another question.",
    "empty": "Type a number in each box.",
    "unreadable": "That could not be read. Type one number, with no words or arithmetic, in the form that the question asks for.",
    "above_one": "A share cannot be more than 1. If you mean a percentage, add the % sign.",
    "close": "That is close. Give enough decimal places, and round only at the end. If you did, check your method.",
    "to_repeat": "You will get more questions on:",
    "no_kernel": "Python is busy or has stopped. If no cell is running, run this cell again.",
    "no_network": "The questions could not be loaded. Check your connection, and press “Another question”.",
}


def instruction_for(places: int, is_share: bool) -> str:
    if places == 0:
        return "Answer in whole numbers."
    percentage = ", or a percentage such as 37.5%" if is_share else ""
    return f"Round to {places} or more decimal places. You can also type a fraction such as 3/8{percentage}."


def describe_drill(chapters: list[str], titles: list[str]) -> str:
    """What a saved notebook shows in place of the card."""
    offer = "Each question has new numbers, and you can ask to see the solution."
    if len(chapters) == 1:
        return "\n".join(
            [
                f"Exam-style questions on chapter {chapters[0]}. {offer} The topics are:",
                *(f"• {title}" for title in titles),
            ]
        )
    return f"Exam-style questions on chapters {', '.join(chapters[:-1])} and {chapters[-1]}. {offer}"
