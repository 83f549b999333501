"""Owners take turns, however much each has waiting."""

from service.store import keys


def work_of(owner, count):
    return {keys.new_id(): owner for _ in range(count)}


def test_owners_take_turns_and_a_latecomer_goes_first_in_the_next_round(store, other):
    owners = work_of("hog", 50) | work_of("second", 50)
    store.fair_queues.join("turns", owners)
    taken = [owners[other.fair_queues.take("turns")[0]] for _ in range(10)]
    assert [set(taken[n : n + 2]) for n in range(0, 10, 2)] == [{"hog", "second"}] * 5
    store.fair_queues.join("turns", late := work_of("late", 1))
    assert other.fair_queues.owners("turns") == 3 and other.fair_queues.take("turns")[0] in late


def test_joining_again_adds_nothing_and_an_empty_queue_leaves_no_key(store, deployment):
    owners = work_of("hog", 3)
    for _ in range(2):
        store.fair_queues.join("search", owners)
    assert store.fair_queues.lengths()["search"] == 3
    taken = [store.fair_queues.take("search") for _ in range(4)]
    assert taken == [*zip(owners, (2, 1, 0), strict=True), (None, 0)]
    assert not deployment.keys()
