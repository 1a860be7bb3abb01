import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from rocfold.engine import Cancelled
from rocfold.engine.base.lazy import PROGRESS, Cache, Pending, Request, if_ready


def test_a_result_is_kept_until_its_arguments_change():
    calls, cache = [], Cache()

    def double(number):
        calls.append(number)
        return 2 * number

    assert if_ready(lambda: cache.peek(Request(double, (1,)))) == Pending()
    assert [cache.get(Request(double, (number,))) for number in (1, 1, 2, 2, 1)] == [2, 2, 4, 4, 2]
    assert (calls, cache.peek(Request(double, (1,)))) == ([1, 2, 1], 2)
    assert if_ready(lambda: cache.peek(Request(double, (2,)))) == Pending()


def test_two_threads_do_shared_work_once():
    calls, both_asked, cache = [], threading.Barrier(2), Cache()

    def large():
        calls.append(1)
        threading.Event().wait(0.05)
        return [1, 2]

    def ask(work):
        both_asked.wait()
        return cache.for_another_model().get(Request(work, (Request(large, (), is_shared=True),)))

    with ThreadPoolExecutor(2) as pool:
        assert (list(pool.map(ask, [sum, len])), calls) == ([3, 2], [1])


def test_cancelled_work_leaves_nothing_behind():
    def work(progress):
        progress("", None)
        return "done"

    def cancel(task, fraction):
        raise Cancelled

    cache, request = Cache(), Request(work, (PROGRESS,))
    with pytest.raises(Cancelled):
        cache.get(request, cancel)
    assert cache.get(request) == "done"


def test_a_copy_and_its_original_do_not_disturb_each_other():
    cache = Cache()
    cache.get(Request(str, (1,)))
    copy = cache.copy()
    cache.get(Request(str, (2,)))
    assert (copy.peek(Request(str, (1,))), cache.peek(Request(str, (2,)))) == ("1", "2")
