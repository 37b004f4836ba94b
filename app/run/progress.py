"""What a run shows on standard error while it works. Silent unless asked."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn
from rich.text import Text

from sigaudit.corpus.text import printable


class Display:
    def __init__(self, *, shown: bool) -> None:
        self._console = Console(stderr=True, quiet=not shown, soft_wrap=True)
        self._bars = Progress(
            TextColumn("{task.description}"),
            BarColumn(),
            MofNCompleteColumn(),
            TimeRemainingColumn(),
            console=self._console,
            transient=True,
            refresh_per_second=4,
            redirect_stdout=False,
            disable=not (shown and self._console.is_terminal),
        )

    def say(self, message: str) -> None:
        self._console.print(Text(printable(message)))

    @contextmanager
    def running(self) -> Iterator[None]:
        if self._bars.disable:
            yield
        else:
            with self._bars:
                yield

    def bar(self, label: str, total: int) -> Callable[[], None]:
        """Returns the function that moves the bar on by one. A bar with nothing to do is hidden."""
        return partial(self._bars.advance, self._bars.add_task(label, total=total, visible=total > 0))
