"""What each earlier release tested and documented of the mock detector holds for today's."""

import re
import runpy

import pytest

pytestmark = pytest.mark.slow


def test_the_releases_own_tests_pass(old):
    names = runpy.run_path(str(old.root / "tests" / "vision" / "test_mock.py"))
    tests = [test for name, test in names.items() if name.startswith("test_")]
    assert len(tests) >= 3
    for test in tests:
        test()


def test_the_documented_example_runs(old):
    examples = re.findall(r"```python\n(.*?)```", old.read("docs/architecture.md"), re.S)
    [example] = [code for code in examples if "MockDetector" in code]
    exec(example, {})
