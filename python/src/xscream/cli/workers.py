"""Reads documents on several threads, and hands over what they give in the order of the documents."""

import queue
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from .._reader import Reader
from .._sources import Document

Result = TypeVar("Result")

# Together these bound the memory: how many results of one document may wait, and how many documents for each thread.
_WAITING_RESULTS = 3
_DOCUMENTS_AHEAD = 2


@dataclass(frozen=True)
class _End:
    error: BaseException | None


class _Task(Generic[Result]):
    def __init__(self, document: Document) -> None:
        self.document = document
        self.results: queue.Queue[Result | _End] = queue.Queue(_WAITING_RESULTS)

    def __iter__(self) -> Iterator[Result]:
        while not isinstance(result := self.results.get(), _End):
            yield result
        if result.error:
            raise result.error


def in_order(
    documents: Sequence[Document],
    thread_count: int,
    new_reader: Callable[[], Reader],
    work: Callable[[Reader, Document], Iterator[Result | None]],
) -> Generator[tuple[Document, Iterator[Result]]]:
    """Each thread has a reader of its own. `work` gives None where it has nothing to say, but may be stopped.

    The threads are daemons, since one that waits for a pipe cannot be stopped.
    """
    tasks: queue.SimpleQueue[_Task[Result] | None] = queue.SimpleQueue()
    stopped = threading.Event()

    def run(reader: Reader, task: _Task[Result]) -> BaseException | None:
        try:
            for result in work(reader, task.document):
                if stopped.is_set():
                    break
                if result is not None:
                    task.results.put(result)
        except BaseException as error:
            return error
        return None

    def serve(reader: Reader) -> None:
        while (task := tasks.get()) and not stopped.is_set():
            task.results.put(_End(run(reader, task)))

    threads = [
        threading.Thread(target=serve, args=[new_reader()], daemon=True)
        for _ in range(min(thread_count, len(documents)))
    ]
    for thread in threads:
        thread.start()
    begun: deque[_Task[Result]] = deque()
    waiting = iter(documents)
    try:
        for _ in documents:
            while len(begun) < _DOCUMENTS_AHEAD * len(threads) and (document := next(waiting, None)):
                begun.append(_Task(document))
                tasks.put(begun[-1])
            yield begun[0].document, iter(begun[0])
            begun.popleft()
    finally:
        stopped.set()
        for task in begun:
            while not task.results.empty():
                task.results.get()
        for _ in threads:
            tasks.put(None)
        for thread in threads:
            thread.join(timeout=1)
