import statistics

from shadowbox.net.video.pacing import LADDER, Pacer

SIZES = (1500, 2500, 4000, 6000, 9000, 14000, 20000)


def stream(pacer, seconds, bits_per_s, round_trip_s, start=0.0, sizes=SIZES):
    """(time, size, delay) for each picture sent over a simulated link, from a 60 fps camera."""
    sent, due, free_at = [], [], start
    for tick in range(round(seconds * 600)):
        now = start + tick / 600
        while due and due[0][0] <= now:
            pacer.acknowledged(due.pop(0)[1], now)
        if tick % 10 == 0 and pacer.wait_s(now) == 0:
            size = sizes[pacer.rung]
            free_at = max(free_at, now) + 8 * size / bits_per_s
            pacer.sent(tick, size, now)
            due.append((free_at + round_trip_s, tick))
            sent.append((now, size, free_at + round_trip_s - now))
    for at, number in due:
        pacer.acknowledged(number, at)
    return sent


def test_a_good_link_gets_the_best_pictures_at_30_fps():
    pacer = Pacer()
    assert 299 <= len(stream(pacer, 10, 100e6, 0.002)) <= 302
    assert pacer.rung == len(LADDER) - 1


def test_a_noisy_camera_stays_under_six_megabits():
    sent = stream(Pacer(), 20, 100e6, 0.002, sizes=[3 * size for size in SIZES])
    assert 8 * sum(size for _, size, _ in sent) / 20 < 6e6


def test_pictures_shrink_when_the_link_does_and_grow_back():
    pacer = Pacer()
    stream(pacer, 5, 100e6, 0.04)
    slow = stream(pacer, 60, 1e6, 0.04, start=5)
    assert statistics.median(delay for _, _, delay in slow[-200:]) < 0.12
    assert pacer.rung <= 2
    stream(pacer, 8, 100e6, 0.04, start=65)
    assert pacer.rung == len(LADDER) - 1


def test_the_delay_does_not_creep_up_on_a_slow_link():
    delays = [delay for _, _, delay in stream(Pacer(), 180, 2e6, 0.04)]
    assert statistics.median(delays[-500:]) <= statistics.median(delays[100:600]) + 0.001


def test_a_longer_route_is_not_taken_for_a_narrower_one():
    pacer = Pacer()
    stream(pacer, 5, 100e6, 0.002)
    stream(pacer, 20, 100e6, 0.12, start=5)
    assert pacer.rung == len(LADDER) - 1


def test_nothing_queues_behind_a_dead_link():
    assert len(stream(Pacer(), 5, 1, 0.04)) == 2
