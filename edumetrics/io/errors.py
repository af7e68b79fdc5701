"""The error for a file that can be read in more than one way."""


class OptionNeededError(ValueError):
    """A problem that `option` would settle. The workbench replaces `advice` with the name of one of its fields."""

    def __init__(self, problem: str, option: str = "", advice: str = "") -> None:
        super().__init__(f"{problem} {advice}".strip())
        self.problem = problem
        self.option = option
