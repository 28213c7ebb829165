"""Each flag of `lit --help`, and each of lit's environment variables."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

SUITE = {
    "fail.t": "RUN: echo before\nRUN: false\n",
    "flaky.t": "ALLOW_RETRIES: 2\nRUN: sh -c 'rm %t 2>/dev/null || ! touch %t'\n",
    "no-run-line.t": "",
    "pass.t": "RUN: echo out\n",
    "requires.t": "REQUIRES: absent || !present\nRUN: false\n",
    "sub.dir/a&b.t": "RUN: echo ']]> <'\nRUN: false\n",
    "unsupported.t": "UNSUPPORTED: present\nRUN: true\n",
    "xfail.t": "XFAIL: *\nRUN: false\n",
    "xpass.t": "XFAIL: present\nRUN: true\n",
}

FLAGS = [
    "",
    "--threads 1 --workers=1",
    "--test-output=failed-or-flaky",
    "--test-output=all --print-result-after=failed",
    "--print-result-after=off",
    "--print-result-after=failed-or-flaky -v",
    "--terse-summary",
    "-q --no-terse-summary",
    "--quiet",
    "--succinct",
    "-s --no-progress-bar --verbose",
    "--progress-bar --min-output-interval=0",
    "-vv",
    "--echo-all-commands",
    "--show-all",
    "--relative-paths -v",
    "--show-excluded --filter-out=fail",
    "--show-unsupported --show-pass --show-flakypass --show-fixed --show-xfail",
    "--no-execute",
    "--ignore-fail",
    "--max-tests=2",
    "--max-time=600",
    "--timeout=600 -a",
    "--max-retries-per-test=2",
    "--filter=PASS",
    "--filter=nothing",
    "--filter=nothing --allow-empty-runs",
    "--xfail=fail.t;pass.t",
    "--xfail=pass.t --xfail-not=pass.t;xpass.t",
    "--exclude-xfail",
    "--exclude-xfail --xfail-not=xfail.t",
    "--unsupported=fail.t",
    "--unsupported-not=unsupported.t",
    "--num-shards=3 --run-shard=2",
    "--num-shards=30 --run-shard=30",
    "--show-suites",
    "--show-tests",
    "--show-used-features",
]

VARIABLES = [
    {"LIT_OPTS": "-v --filter 'fail'"},
    {"LIT_FILTER": "pass"},
    {"LIT_FILTER_OUT": "pass"},
    {"LIT_XFAIL": "suite :: fail.t", "LIT_XFAIL_NOT": "xpass.t"},
    {"LIT_UNSUPPORTED": "fail.t", "LIT_UNSUPPORTED_NOT": "unsupported.t"},
    {"LIT_NUM_SHARDS": "2", "LIT_RUN_SHARD": "1"},
    {"LIT_MAX_WORKERS": "1"},
]


@pytest.mark.parametrize("flags", FLAGS)
def test_flags(compare, flags):
    compare(SUITE, f"{flags} .")


@pytest.mark.parametrize("variables", VARIABLES, ids=" ".join)
def test_environment_variables(compare, variables):
    compare(SUITE, ".", env=variables)


@pytest.mark.parametrize("flags", ["", "--report-failures-only"])
def test_reports(compare, flags):
    command = f"{flags} --output=json --xunit-xml-output=xml --resultdb-output=db --filter-out=xpass ."
    assert "<failure>" in compare(SUITE, command, outputs=["json", "xml", "db"])


def test_max_failures(compare):
    # The slow test keeps lit from finishing more tests before it stops.
    files = {"a.t": "RUN: false", "b.t": "RUN: sleep 5", "c.t": "RUN: true"}
    command = "--max-failures=1 --show-skipped -o json --xunit-xml-output=xml ."
    assert "Skipped Tests (2)" in compare(files, command, outputs=["json", "xml"])


def test_time_trace(compare):
    assert "traceEvents" in compare(SUITE, "--time-trace-output=trace .", outputs=["trace"])


def test_time_tests(compare):
    assert "Slowest Tests (1 of 1)" in compare(SUITE, "--time-tests pass.t", "--time-tests=all pass.t")


def test_skip_test_time_recording(compare):
    assert "absent" in compare(SUITE, "--skip-test-time-recording .", outputs=[".lit_test_times.txt"])


def test_the_last_run_decides_order_and_selection(compare):
    files = {"a.t": "RUN: true", "b.t": "RUN: false"}
    seen = compare(files, ".", "--order=smart .", "--order=smart --incremental .", "--filter-failed .")
    assert "FAIL: suite :: b.t (1 of 2)" in seen


def test_random_order_runs_everything(compare):
    compare(SUITE, "--order=random --print-result-after=off .", "--shuffle --print-result-after=off .")


def test_parameters_and_diagnostic_levels(compare):
    config = "lit_config.note(repr(sorted(lit_config.params.items())))\nlit_config.warning('careful')\n"
    commands = [
        f"-Da=1=2 --param b --diagnostic-level={level} pass.t" for level in ("note", "warning", "error")
    ]
    assert "('a', '1=2'), ('b', '')" in compare(SUITE, *commands, config=config)


def test_config_prefix(compare):
    other = "import lit.formats\nconfig.name = 'other'\nconfig.suffixes = ['.t']\n"
    files = {**SUITE, "other.cfg": other + "config.test_format = lit.formats.ShTest()\n"}
    assert "other :: pass.t" in compare(files, "--config-prefix=other pass.t")


def test_path(compare, tmp_path):
    files = {"bin/own-tool": "#!/bin/sh\necho found\n", "a.t": "RUN: own-tool"}
    assert "# | found" in compare(files, f"-a --path={tmp_path}/suite/bin .")


def test_response_file(compare):
    compare({**SUITE, "arguments": "-v\nfail.t\n"}, "@arguments")


def test_timeout(compare):
    assert "TIMEOUT" in compare({"a.t": "RUN: sleep 60"}, "--timeout=1 -v .")


def test_per_test_coverage(compare):
    files = {"a.t": "RUN: printenv LLVM_PROFILE_FILE\nRUN: printenv LLVM_PROFILE_FILE\n"}
    assert "1.profraw" in compare(files, "--per-test-coverage -a .")


def test_valgrind(compare):
    config = "print(lit_config.valgrindArgs, sorted(config.available_features))\n"
    seen = compare(SUITE, "--vg pass.t", "--vg --vg-leak --vg-arg=-x pass.t", config=config)
    assert "--leak-check=full" in seen


def test_update_tests(compare):
    files = {
        "file.t": "RUN: echo new > %t\nRUN: diff %t %S/reference\n",
        "reference": "old\n",
        "slice.t": "ALLOW_RETRIES: 1\nRUN: split-file %s %t\nRUN: echo new > %t/out\n"
        "RUN: diff %t/ref %t/out\n#--- ref\nold\n",
    }
    files["bin/split-file"] = (
        f'#!/bin/sh\nexec "{Path(sys.executable).with_name("pylit-tool")}" split-file "$@"\n'
    )
    config = "config.environment['PATH'] += ':' + os.path.dirname(__file__) + '/bin'\n"
    seen = compare(files, "--update-tests -v .", config=config, outputs=["reference", "slice.t"])
    assert "FIXED" in seen and "[reference]\nnew\n" in seen


def test_no_flag_of_lit_is_left_out(compare):
    script = "from lit.main import main; main()"
    usage = subprocess.run([sys.executable, "-c", script, "--help"], capture_output=True, text=True).stdout
    flags = {
        flag
        for heading in re.findall(r"(?m)^  (-\S+(?: \S+)*)", usage)
        for flag in re.findall(r"--[-\w]+", heading)
    }
    tests = "".join(path.read_text() for path in Path(__file__).parent.glob("test_*.py"))
    # These print the program's own name and workings.
    assert {flag for flag in flags if not re.search(rf"{flag}\b(?!-)", tests)} <= {
        "--" + name for name in ("help", "version", "debug")
    }
