"""Runs functions side by side, so that the questions they ask can be answered in bulk.

The oracle asks the reference as it goes. For small inputs, one trip to that worker a question costs more than
the rest of the verdict.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from greenlet import getcurrent, greenlet

T = TypeVar("T")


class _Task(greenlet):
    pass


def ask(question: Any, answer_all: Callable[[list[Any]], Sequence[T]]) -> T:
    """Within `together`, this waits until each of the other functions has asked too, or has ended."""
    task = getcurrent()
    if isinstance(task, _Task) and task.parent is not None:
        return task.parent.switch(question)
    return answer_all([question])[0]


def together(
    functions: Sequence[Callable[[], T]], answer_all: Callable[[list[Any]], Sequence[Any]]
) -> list[T]:
    tasks = [_Task(function) for function in functions]
    # For each: its question, or once it has ended its result.
    latest = [task.switch() for task in tasks]
    while asking := [index for index, task in enumerate(tasks) if not task.dead]:
        for index, answer in zip(asking, answer_all([latest[index] for index in asking]), strict=True):
            latest[index] = tasks[index].switch(answer)
    return latest
