"""What a process keeps of its campaigns, for tests to evict or to go without."""

from contextlib import ExitStack, contextmanager
from unittest.mock import patch

from cachetools import LRUCache

from campaigns.engine.lock import COMMITS
from campaigns.engine.snapshots import SNAPSHOTS, VIEWS

CACHES = (SNAPSHOTS, VIEWS, COMMITS)


def forget_everything():
    """After a test has changed rows itself, without the campaign's lock."""
    for cache in CACHES:
        cache.clear()


def evict_some(generator):
    for cache in CACHES:
        for name in list(cache._entries):
            if generator.random() < 0.5:
                del cache._entries[name]


class Process:
    """Caches of its own, as another server process has."""

    def __init__(self):
        self._entries = [LRUCache(10**9) for _ in CACHES]

    @contextmanager
    def running(self):
        with ExitStack() as stack:
            for cache, entries in zip(CACHES, self._entries, strict=True):
                stack.enter_context(patch.object(cache, "_entries", entries))
            yield


def without_caches():
    """As a process that has just started. The real caches are left as they were."""
    return Process().running()
