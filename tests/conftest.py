import numpy as np
import pytest

from mrfseg.commands import main


@pytest.fixture
def grey():
    """A noisy 8-bit picture of three regions that no flip or turn leaves the same."""
    picture = np.full((24, 32), 60.0)
    picture[:, 20:], picture[4:12, 3:12] = 120, 190
    return np.rint(np.random.default_rng(0).normal(picture, 6)).astype(np.uint8)


@pytest.fixture
def command(capsys):
    """Run `mrfseg ...`, and return its exit status, output and errors."""

    def run(*words):
        try:
            status = main([str(word) for word in words])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run
