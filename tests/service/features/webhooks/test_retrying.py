"""A receiver that fails. The service's clock is moved on, so that a day takes a moment."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest
from standardwebhooks import Webhook

from service.features.webhooks import WEBHOOKS
from service.features.webhooks import client as webhook_client
from tests.service.features.webhooks.receiver import SECRET, Receiver
from tests.support.serving import eventually

pytestmark = pytest.mark.slow


HOUR, DAY = 3600, 86_400


def cause_one(player):
    """A game whose one webhook so far is `game.started`."""
    return player.create("spades", setup={"dealer": 0})


def wait_for_next(api, post):
    """Move on to when the next webhook is due, and send it. The seconds that passed."""
    seconds = max(0, min(post.waiting().values()) - api.store.clock.now() + 1) / 1000
    api.wait(seconds)
    post.send_due()
    return seconds


@pytest.mark.parametrize("manner", [500, 404, 429, 307, "hanging_up"])
def test_anything_but_success_is_retried_with_the_same_id_and_body(api, ann, post, receiver, manner):
    receiver.manner = manner
    cause_one(ann)
    post.send_due()
    receiver.manner = 200
    wait_for_next(api, post)
    first, second = receiver.attempts
    assert (first.id, first.message) == (second.id, second.message)
    assert not post.waiting()


def test_the_pause_doubles_up_to_an_hour_and_after_four_days_it_is_given_up(
    api, ann, post, receiver, redis_server, caplog
):
    receiver.manner, times, start = 503, [], api.store.clock.now()
    cause_one(ann)
    while post.waiting():
        wait_for_next(api, post)
        times.append((api.store.clock.now() - start) / 1000)
        for due in post.waiting().values():
            longest = min(2 ** (len(times) - 1), HOUR)
            assert 0.8 * longest - 5 <= (due - start) / 1000 - times[-1] <= longest
    assert 4 * DAY <= times[-1] <= 4 * DAY + HOUR + 60
    assert len({attempt.id for attempt in receiver.attempts}) == 1
    assert len(receiver.attempts) == len(times) - 1
    assert not redis_server.client.keys("*outbox*")
    assert "Gave up on webhook" in caplog.text


def test_one_that_is_answered_410_is_not_sent_again(ann, post, receiver, caplog):
    receiver.manner = 410
    cause_one(ann)
    post.send_due()
    assert (len(receiver.attempts), post.waiting()) == (1, {})
    assert "410 Gone" in caplog.text


def test_one_that_waited_days_for_a_worker_is_still_sent(api, ann, post, receiver):
    cause_one(ann)
    api.wait(5 * DAY)
    post.send_due()
    assert len(receiver.taken()) == 1


def test_a_job_that_comes_twice_does_not_cut_the_pause_short(api, ann, post, receiver):
    receiver.manner = 500
    cause_one(ann)
    for _ in range(8):
        wait_for_next(api, post)
    before = post.waiting()
    post.deliver(*before)
    assert (len(receiver.attempts), post.waiting()) == (8, before)


def test_two_senders_never_make_the_same_attempt_at_once(ann, post, receiver):
    receiver.manner = "silent"
    cause_one(ann)
    [webhook_id] = post.waiting()
    with ThreadPoolExecutor() as senders:
        senders.submit(post.deliver, webhook_id)
        eventually(lambda: receiver.attempts)
        post.deliver(webhook_id)
        receiver.closing.set()
    assert len(receiver.attempts) == 1


@pytest.mark.timeout(60)
def test_a_silent_receiver_is_given_up_on_and_tried_again(api, ann, post_to, receiver, monkeypatch, caplog):
    monkeypatch.setattr(webhook_client, "ANSWER_SECONDS", 0.5)
    receiver.manner = "silent"
    cause_one(ann)
    post_to(receiver.url).send_due()
    assert "failed: ReadTimeout" in caplog.text
    monkeypatch.undo()
    post = post_to(receiver.url)
    receiver.manner = 204
    wait_for_next(api, post)
    assert len(receiver.taken()) == 1


@pytest.mark.timeout(60)
def test_success_with_a_body_that_never_ends_is_success(ann, post, receiver):
    receiver.manner = "endless"
    cause_one(ann)
    post.send_due()
    assert len(receiver.attempts) == 1 and not post.waiting()


def test_one_connection_carries_many_webhooks(ann, post, receiver):
    receiver.manner = 200
    for _ in range(10):
        cause_one(ann)
    post.send_due()
    assert len({attempt.port for attempt in receiver.attempts}) < len(receiver.attempts) == 10


def test_the_first_success_after_an_outage_makes_the_whole_backlog_due(api, ann, post_to):
    with Receiver() as receiver:
        post = post_to(receiver.url)
        for _ in range(5):
            cause_one(ann)
        for _ in range(13):
            api.wait(HOUR)
            post.send_due()
        assert min(post.waiting().values()) > api.store.clock.now() + HOUR * 500
        receiver.listen()
        post = post_to(receiver.url)  # Another worker, which saw none of the failures.
        cause_one(ann)
        post.send_due()
        post.send_due()
        assert len(receiver.taken()) == 6


def test_a_message_that_alone_is_refused_keeps_its_pause_while_others_go(api, ann, post, receiver):
    refused = cause_one(ann)
    receiver.manner = lambda message: 500 if message["data"]["game_id"] == refused["id"] else 204
    for _ in range(10):
        wait_for_next(api, post)
    for _ in range(8):
        cause_one(ann)
        api.wait(10)
        post.send_due()
    # So far it looked like an outage, which earns it one early try.
    assert [attempt.manner for attempt in receiver.attempts].count(500) == 10 + 1
    assert len(receiver.taken()) == 8


def test_a_receiver_with_another_secret_takes_nothing(ann, post, receiver, caplog):
    receiver.verifier = Webhook(SECRET.replace("YS", "Yi"))
    cause_one(ann)
    post.send_due()
    assert not receiver.attempts and "status 401" in caplog.text


@pytest.mark.parametrize(
    ("asked", "seconds"),
    [
        ("120", 120),
        ("90.5", 90),
        ("%a, %d %b %Y %H:%M:%S GMT", 600),
        ("%A, %d-%b-%y %H:%M:%S GMT", 600),
        ("%a %b %d %H:%M:%S %Y", 600),
        pytest.param("9" * 5000, HOUR, id="huge"),
        ("Fri, 31 Dec 9999 23:59:59 GMT", HOUR),
        ("Sun, 06 Nov 1994 08:49:37 GMT", 1),
        ("Sun, 06 Nov 99999999999999999999 08:49:37 GMT", 1),
        *((nonsense, 1) for nonsense in ("0", "-300", "nan", "soon", "²")),
    ],
)
def test_retry_after_lengthens_the_pause_up_to_an_hour(api, ann, post, receiver, asked, seconds):
    cause_one(ann)
    receiver.manner, before = 429, api.store.clock.now()
    receiver.retry_after = (datetime.now(UTC) + timedelta(seconds=600)).strftime(asked)
    post.send_due()
    [due] = post.waiting().values()
    assert (
        max(before + seconds * 1000 - 1500, before + 700)
        <= due
        <= api.store.clock.now() + seconds * 1000 + 600
    )


def test_a_success_does_not_cut_short_the_time_that_a_receiver_asked_for(api, ann, post, receiver):
    receiver.manner, receiver.retry_after = 429, 600
    for _ in range(3):
        cause_one(ann)
        post.send_due()
        api.wait(10)
    put_off, receiver.manner = post.waiting(), 204
    cause_one(ann)
    post.send_due()
    assert len(put_off) == 3 and post.waiting() == put_off


def test_a_receiver_has_the_time_that_the_specification_advises_and_the_job_outlasts_it():
    assert (
        15 + webhook_client.CONNECT_SECONDS <= webhook_client.ANSWER_SECONDS <= WEBHOOKS.jobs[0].seconds - 5
    )
