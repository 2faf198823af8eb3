"""Heavy work in worker processes: its limits, and how people share the workers."""

import os
import re
import select
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from threading import Event

import pytest

from campaigns.engine import jobs, worker
from campaigns.engine.jobs import Busy, JobQueue, run_in_subprocess
from kiwf_site.server.handler import THREADS
from rules.refusal import Refusal, Stale, refuse_if_stale


def test_work_runs_in_another_process_which_is_used_again(monkeypatch):
    monkeypatch.setattr(jobs, "_LONG_JOB_SECONDS", 600)
    first = run_in_subprocess(os.getpid, account="mira")
    assert first != os.getpid()
    assert run_in_subprocess(os.getpid, account="sam") == first


def test_a_refusal_comes_back_as_it_was_raised():
    with pytest.raises(Stale, match="Someone changed this") as refused:
        run_in_subprocess(refuse_if_stale, "old", "Their text", account="mira")
    assert refused.value.theirs == "Their text"


def test_a_fault_of_ours_is_no_refusal():
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        run_in_subprocess(divmod, 1, 0, account="mira")


def test_work_that_never_lets_go_of_the_interpreter_is_stopped_at_its_time_limit():
    with pytest.raises(Refusal, match=r"over 0\.2 seconds"):
        run_in_subprocess(re.match, "(a+)+b", "a" * 99, account="mira", seconds=0.2)
    assert run_in_subprocess(max, 1, 2, account="mira") == 2


def test_a_worker_that_dies_costs_only_its_own_job():
    with pytest.raises(Refusal, match="could not finish"):
        run_in_subprocess(os._exit, 1, account="mira")
    assert run_in_subprocess(max, 1, 2, account="mira") == 2


if sys.platform == "linux":

    def test_work_that_wants_too_much_memory_is_refused():
        with pytest.raises(Refusal, match="more memory"):
            run_in_subprocess(bytes, worker.MAX_MEMORY, account="mira")


def test_a_killed_server_leaves_no_worker_behind():
    job = "import time; print('working', flush=True); time.sleep(50)"
    script = f"from campaigns.engine.jobs import run_in_subprocess as run; run(exec, {job!r}, account='')"
    with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.PIPE) as server:
        assert server.stderr.readline() == b"working\n"
        server.kill()
        # The worker shares this pipe, which ends only once both have gone.
        assert select.select([server.stderr], [], [], 20)[0]
        assert server.stderr.read() == b""


class Crowd:
    """People whose jobs last until they are told to finish."""

    def __init__(self, stack):
        self.queue, self.served, self.ends = JobQueue(), [], []
        self.threads = stack.enter_context(ThreadPoolExecutor(jobs.MAX_JOBS))
        stack.callback(lambda: [end.set() for end in self.ends])

    def ask(self, *accounts):
        for account in accounts:
            self.ends.append(Event())
            before = len(self.queue)
            self.threads.submit(self._job, account, self.ends[-1])
            self._until(lambda before=before: len(self.queue) > before)

    def first_served(self, count):
        self._until(lambda: len(self.served) >= count)
        return self.served

    def _job(self, account, end):
        with self.queue.turn(account):
            self.served.append(account)
            end.wait()

    def _until(self, happened):
        deadline = time.monotonic() + 20
        while not happened():
            assert time.monotonic() < deadline
            time.sleep(0.001)


@pytest.fixture
def crowd():
    with ExitStack() as stack:
        yield Crowd(stack)


def test_one_persons_jobs_leave_workers_for_others(crowd):
    crowd.ask(*["mira"] * jobs.MAX_JOBS_EACH, "sam")
    assert sorted(crowd.first_served(2)) == ["mira", "sam"]
    with pytest.raises(Busy), crowd.queue.turn("mira"):
        pass


def test_whoever_has_had_a_turn_waits_behind_a_newcomer(crowd):
    crowd.ask("mira", "sam", "tom", "mira", "ana")
    assert sorted(crowd.first_served(3)) == ["mira", "sam", "tom"]
    crowd.ends[0].set()
    assert crowd.first_served(4)[3:] == ["ana"]


def test_waiting_jobs_leave_request_threads_for_taps(crowd):
    crowd.ask(*map(str, range(jobs.MAX_JOBS)))
    with pytest.raises(Busy), crowd.queue.turn("late"):
        pass
    assert len(crowd.queue) <= THREADS - 10
