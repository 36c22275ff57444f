import time

MAX_ATTEMPTS = 3


def fetch_with_retry(request):
    """Retry a failed request, up to a limit."""
    for attempt in range(MAX_ATTEMPTS):
        try:
            return request.send()
        except OSError:
            time.sleep(2**attempt)
    raise TimeoutError("gave up")
