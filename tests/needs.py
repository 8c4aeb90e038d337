import os

import pytest


def skip_if(lack):
    """Skip for want of a tool, but never in CI, where every test must run."""
    if lack and os.environ.get("CI", "").lower() in ("true", "1"):
        pytest.fail(f"CI must run this test, but {lack}")
    if lack:
        pytest.skip(lack)
