"""Turning the failures that are to be expected into refusals."""

import contextlib
import logging
from collections.abc import Iterator

from bot.core.limits import SearchLimitError
from bot.core.refusals import Reason, RefusedError
from bot.storage.base import StoreError
from bot.storage.records import ContentionError, NewerRecordError
from bot.support import metrics
from bot.workers.pool import BusyError, CompilingError, WorkError

log = logging.getLogger(__name__)
# Each with its reason, and its label in the metrics. A subclass comes before its base.
_EXPECTED: dict[type[Exception], tuple[Reason, str]] = {
    SearchLimitError: (Reason.TOO_MANY_SEARCHES, "limit"),
    BusyError: (Reason.WORKERS_BUSY, "busy"),
    WorkError: (Reason.SEARCH_FAILED, "search"),
    ContentionError: (Reason.CROWDED, "crowded"),
    StoreError: (Reason.STORE_DOWN, "store"),
    NewerRecordError: (Reason.NEWER_RECORD, "newer"),
}


@contextlib.contextmanager
def failures_as_refusals() -> Iterator[None]:
    try:
        yield
    except tuple(_EXPECTED) as error:
        reason, label = next(found for kind, found in _EXPECTED.items() if isinstance(error, kind))
        metrics.FAILURES.labels(label).inc()
        if not isinstance(error, SearchLimitError | CompilingError):
            log.warning("A request was not carried out: %r", error)
        raise RefusedError(reason) from error
