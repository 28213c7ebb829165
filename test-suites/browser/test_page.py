"""What a reader of the HTML report sees and can do."""

import json

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

SUITE = {
    "pylit.yaml": "",
    "add.test": """RUN: FileCheck %s < %S/output
CHECK: [[SUM:%[a-z]+]] = add
CHECK-NOT: call
CHECK: mul i32
CHECK: ret i64 [[SUM]]
CHECK: }
""",
    "output": "\U0001f600\t%sum = add 1, 2\n" + "nop\n" * 200 + "%x = mul i32\nret i32 %sum\n}\n",
    "crash.test": "RUN: sh -c 'kill -SEGV $$'",
    "fine.test": "RUN: true",
    "gpu.test": "RUN: true\nREQUIRES: gpu",
    "slow.test": "RUN: sleep 1",
}
MANY = """
import lit.formats, lit.Test
class Many(lit.formats.TestFormat):
    def getTestsInDirectory(self, suite, path, lit_config, config):
        return [lit.Test.Test(suite, (f"t{n:05}",), config) for n in range(10_000)]
    def execute(self, test, lit_config):
        name = test.path_in_suite[0]
        return (lit.Test.FAIL, f"output of {name}") if name.endswith("7") else (lit.Test.PASS, "")
config.name, config.test_format = "many", Many()
"""


@pytest.fixture(scope="module")
def address(report):
    return report(SUITE, "--toolchain=sim")


@pytest.fixture
def page(browser, address):
    browser.get(address)
    wait_for(browser, ".listing")
    return browser


def find(page, selector):
    return page.find_element("css selector", selector)


def wait_for(page, selector):
    return WebDriverWait(page, 30).until(lambda _: find(page, selector))


def texts(page, selector):
    script = "return [...document.querySelectorAll(arguments[0])].map(node => node.textContent)"
    return page.execute_script(script, selector)


def names(page):
    return [name.partition(" :: ")[2] for name in texts(page, ".name")]


def press(page, *keys):
    ActionChains(page).send_keys(*keys).perform()


def is_in_view(page, selector):
    script = """
        const [row, pane] = [arguments[0], arguments[0].closest(".pane")].map(n => n.getBoundingClientRect());
        return row.top >= pane.top && row.bottom <= pane.bottom;
        """
    return page.execute_script(script, find(page, selector))


def test_the_summary(page):
    assert page.title == find(page, "h1").text == "2 failures in 5 tests"
    assert texts(page, "#statuses button") == ["2 Failed", "2 Passed", "1 Unsupported"]
    assert "simulated" in find(page, ".notice").text


def test_nothing_else_is_loaded(page, address):
    events = [json.loads(entry["message"])["message"] for entry in page.get_log("performance")]
    requests = [e["params"]["request"]["url"] for e in events if e["method"] == "Network.requestWillBeSent"]
    assert [url for url in requests if not url.startswith("data:")] == [address]


def test_the_filter(page):
    assert names(page) == ["add.test", "crash.test", "fine.test", "gpu.test", "slow.test"]
    find(page, "[data-status=PASS]").click()
    find(page, "[data-status=UNSUPPORTED]").click()
    assert names(page) == ["fine.test", "gpu.test", "slow.test"]
    find(page, "[value=slowest]").click()
    assert names(page)[0] == "slow.test"
    find(page, "#search").send_keys("sigsegv CRASH")
    assert names(page) == [] and find(page, "#count").text == "0 of 5"
    find(page, "[data-status=FAIL]").click()
    assert names(page) == ["crash.test"] and len(texts(page, ".lane span")) == 1


def test_the_timeline(page):
    assert len(texts(page, ".lane")) == 2
    slow, crash = (find(page, f".lane [title*='{name}']") for name in ("slow.test", "crash.test"))
    assert slow.size["width"] > crash.size["width"] > 0
    crash.click()
    assert "crash.test" in page.switch_to.active_element.text
    assert "exit status: -11" in wait_for(page, ".test:nth-child(2) .output pre").text


def test_a_failure_opens_at_the_check_that_failed(page):
    assert texts(page, ".finding mark") == ["64", "32"]
    assert texts(page, "code.rerun")[0].endswith("-m pylit --toolchain=sim add.test")
    assert texts(page, ".current") == ["CHECK: ret i64 [[SUM]]", "ret i32 %sum"]
    assert is_in_view(page, ".input .current")
    checks, input = find(page, ".checks").rect, find(page, ".input").rect
    assert checks["y"] == input["y"] and checks["x"] + checks["width"] < input["x"]


def test_checks_and_matches_lead_to_each_other(page):
    find(page, ".checks [data-number='2']").click()
    assert texts(page, ".input mark") == ["%sum = add"] and is_in_view(page, ".input mark")
    assert find(page, ".selection").text == 'Matched input line 1. Bound SUM = "%sum".'
    find(page, ".input [data-number='202']").click()
    assert texts(page, ".checks .current") == ["CHECK: mul i32"] and texts(page, ".input mark") == ["mul i32"]


def test_the_keyboard_is_enough(page):
    press(page, "/", "add")
    assert names(page) == ["add.test"]
    press(page, *[Keys.TAB] * 5, Keys.ENTER)  # past three statuses and the order
    wait_for(page, ".listing")
    press(page, Keys.TAB, Keys.UP, Keys.UP)
    assert page.switch_to.active_element.text == "CHECK-NOT: call"
    assert find(page, ".selection").text == "Passed: nothing matched it."
    press(page, Keys.END)
    assert find(page, ".selection").text.startswith("Not tried")
    press(page, Keys.TAB, Keys.TAB, Keys.SPACE)
    assert "Exit Code: 1" in find(page, ".output pre").text


def test_arrows_move_among_the_tests(page):
    page.execute_script("document.querySelector('.heading').focus()")
    press(page, Keys.DOWN, Keys.DOWN)
    assert "fine.test" in page.switch_to.active_element.text


@pytest.mark.parametrize("system", ["light", "dark"])
def test_the_theme_follows_the_system_until_it_is_switched(page, system):
    def theme():
        colour = page.execute_script("return getComputedStyle(document.body).backgroundColor")
        return "light" if int(colour[4:].partition(",")[0]) > 128 else "dark"

    features = [{"name": "prefers-color-scheme", "value": system}]
    page.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
    assert theme() == system
    find(page, "#theme").click()
    assert theme() != system


def test_output_and_names_stay_text(browser, report):
    markup = "<!--<script></script><img src=x>&amp;$data\"'"
    name = "<img src=x>\x1b\udcff.test"
    checks = f"RUN: sh -c 'cat %S/output; cat %S/output >&2' | FileCheck %s\nCHECK: [[V:.*]]\nCHECK: {markup}"
    browser.get(report({name: checks, "output": markup.encode() + b"\0\xff\n" + bytes(range(256))}))
    wait_for(browser, ".listing")
    assert names(browser) == [r"<img src=x>\x1b\xff.test"]
    assert texts(browser, ".input .line")[0] == markup + r"\x00\xff"
    assert texts(browser, ".checks .line")[1] == f"CHECK: {markup}"
    assert markup in texts(browser, ".output pre")[0]
    assert texts(browser, "img") == [] and len(texts(browser, "script")) == 2


def test_ten_thousand_tests(browser, report):
    browser.get(report({"lit.cfg.py": MANY}))
    assert browser.title == "1,000 failures in 10,000 tests" and len(names(browser)) == 200
    assert len(texts(browser, "*")) < 6000
    find(browser, "#more").click()
    assert len(names(browser)) == 400 and "t02007" in browser.switch_to.active_element.text
    last = find(browser, ".lane .bad:not(:has(~ .bad))")
    name = last.get_attribute("title").split()[3]
    browser.execute_script("arguments[0].click()", last)
    assert wait_for(browser, ".test:focus-within .output pre").text == f"output of {name}"


def test_a_long_input_is_an_excerpt(browser, report):
    output = "".join(f"line {n};\n" for n in range(1, 100_001))
    checks = "RUN: FileCheck %s < %S/output\nCHECK: line 5;\nCHECK: line 90000;\nCHECK-NEXT: other"
    browser.get(report({"a.test": checks, "output": output}))
    wait_for(browser, ".listing")
    assert texts(browser, ".listing h3")[1] == "Input (2,000 of 100,000)"
    assert texts(browser, ".input .current") == ["line 90001;"] and is_in_view(browser, ".input .current")
    find(browser, ".checks .line").click()
    assert texts(browser, ".input mark") == ["line 5;"] and texts(browser, ".gap")[0] == "4 left out"


def test_a_report_with_no_tests(browser, report):
    browser.get(report({"a.test": "RUN: true"}, "--report-failures-only"))
    assert "only the failures" in find(browser, ".notice").text and names(browser) == []
    assert not find(browser, "#workers").is_displayed()
