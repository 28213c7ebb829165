"""The HTML report in Chromium. These tests run only when this folder is named: `pytest test-suites/browser`.

They need selenium, and `chromium` and `chromedriver` on PATH. Every page is a local file.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent


def pytest_ignore_collect(config):
    named = (config.invocation_params.dir / argument.partition("::")[0] for argument in config.args)
    return None if any(path.resolve().is_relative_to(HERE.resolve()) for path in named) else True


@pytest.fixture(scope="session")
def chromium():
    from selenium import webdriver

    # With both paths given, selenium does not go looking for downloads.
    browser, driver = (
        shutil.which("chromium") or shutil.which("chromium-browser"),
        shutil.which("chromedriver"),
    )
    assert browser and driver, "these tests need chromium and chromedriver on PATH"
    options = webdriver.ChromeOptions()
    options.binary_location = browser
    for flag in ("--headless=new", "--window-size=1280,900", "--disable-background-networking"):
        options.add_argument(flag)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")  # Chromium's sandbox refuses to run as root.
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as session:
        yield session


@pytest.fixture
def browser(chromium):
    """A test also fails if its page logs anything, such as an exception or a breach of its policy."""
    chromium.get_log("performance")
    yield chromium
    assert chromium.get_log("browser") == []


@pytest.fixture(scope="session")
def report(tmp_path_factory):
    def make(files, *flags):
        """Run a suite of these files, and give the address of its report."""
        folder = tmp_path_factory.mktemp("run") / "suite"
        folder.mkdir()
        for name, content in files.items():
            (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        page = folder.parent / "report.html"
        command = [sys.executable, "-m", "pylit", "-q", "-j2", f"--html-report={page}", *flags, "."]
        done = subprocess.run(command, cwd=folder, capture_output=True, check=False)
        assert done.returncode in (0, 1), done.stderr
        return page.as_uri()

    return make
