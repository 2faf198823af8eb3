from rules.cache import cached


def test_a_cache_drops_its_oldest_results_to_stay_within_its_bytes():
    made = []

    @cached(megabytes=1)
    def text(key, length):
        made.append(key)
        return key * length

    for key in "abac":
        text(key, 400_000)
    assert made == ["a", "b", "c"]

    for key in "bca":
        text(key, 400_000)
    assert made == ["a", "b", "c", "a"]


def test_a_result_larger_than_the_cache_is_returned_and_not_kept():
    made = []

    @cached(megabytes=1)
    def large():
        made.append(1)
        return "x" * 2_000_000

    assert large() == large()
    assert len(made) == 2
