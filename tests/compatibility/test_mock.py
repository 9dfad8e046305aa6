"""What release 1 tested and documented of the mock detector, run on the current package."""

import re
import runpy


def test_release_1s_own_tests_pass(release_1):
    names = runpy.run_path(str(release_1 / "tests" / "vision" / "test_mock.py"))
    tests = [test for name, test in names.items() if name.startswith("test_")]
    assert len(tests) == 3
    for test in tests:
        test()


def test_the_documented_example_runs(release_1):
    page = (release_1 / "docs" / "architecture.md").read_text("utf-8")
    [example] = [c for c in re.findall(r"```python\n(.*?)```", page, re.S) if "MockDetector" in c]
    exec(example, {})
