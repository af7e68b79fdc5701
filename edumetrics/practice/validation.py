"""Refuses a practice item that could not work, with the reason."""


def require(condition: object, fault: str) -> None:
    if not condition:
        raise ValueError(f"This item is faulty: {fault}.")


def require_text(**texts: object) -> None:
    for name, text in texts.items():
        require(isinstance(text, str) and text.strip(), f"its {name} is {text!r}, and must be some words")


def require_list(values: object, name: str, kind: type) -> None:
    is_list = isinstance(values, list | tuple) and all(isinstance(each, kind) for each in values)
    require(is_list, f"its {name} must be a list of {kind.__name__}s")
