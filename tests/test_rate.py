from shadowbox.rate import RateByCaller


def test_only_recent_addresses_are_remembered_and_a_busy_one_stays_limited():
    rates = RateByCaller(per_s=1, burst=1)
    assert rates.allow("quiet", 0) and rates.allow("busy", 0)
    assert not rates.allow("quiet", 0)
    for number in range(1000):
        rates.allow(str(number), 0)
        assert not rates.allow("busy", 0)
    assert rates.allow("quiet", 0)
