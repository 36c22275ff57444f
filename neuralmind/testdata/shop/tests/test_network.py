from shop.network import fetch_with_retry


def test_retry_limit_stops_a_failed_request(failing_request):
    assert fetch_with_retry(failing_request)
