def pytest_collectstart(collector):
    """HTML outputs embed pictures, which differ between machines. Their text/plain is compared."""
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)
