import pytest

from tests.browser.lab import CHROMIUM, start_browser, start_lab


@pytest.fixture(scope="session")
def chromium():
    """Chromium's path. Whatever needs it is skipped where there is none."""
    if not CHROMIUM:
        pytest.skip("needs a browser: install Chromium, so that `chromium` is on PATH")
    return CHROMIUM


# Playwright holds an event loop while it is open, so it must not outlive the browser tests.
@pytest.fixture(scope="module")
def browser(chromium):
    with start_browser() as browser:
        yield browser


@pytest.fixture(scope="session")
def lab(chromium):
    """JupyterLab on a copy of the lessons."""
    with start_lab() as lab:
        yield lab


@pytest.fixture(scope="session")
def dark_lab(chromium):
    """The same, in the dark theme."""
    with start_lab(dark=True) as lab:
        yield lab
