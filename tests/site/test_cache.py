"""The cache's own rules. test_rebuild.py tries them in whole builds."""

import os

import pytest
from markdown_exec import ExecutionError

from _plugins import cache, inputs, listings
from _plugins.fences import Session

UNIQUE = "import uuid; print(uuid.uuid4())"


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "_folder", None)  # and so off again after the test
    cache.use(tmp_path / "cache", "first")
    return tmp_path / "cache"


def outputs(*fences):
    session = Session()
    return [session.output(code).strip() for code in fences]


def test_results_are_kept_until_the_inputs_change_and_then_discarded(home):
    before = outputs(UNIQUE)
    cache.use(home, "first")
    assert outputs(UNIQUE) == before
    cache.use(home, "second")
    assert outputs(UNIQUE) != before
    assert [folder.name for folder in home.iterdir()] == ["second"]


def test_a_function_is_remembered_by_its_name_and_arguments(home):
    calls = []

    @cache.kept
    def power(base, *, exponent):
        calls.append(base)
        return base**exponent

    @cache.kept
    def product(base, *, exponent):
        return base * exponent

    assert [power(2, exponent=3), power(2, exponent=3), power(2, exponent=4)] == [8, 8, 16]
    assert [power(3, exponent=3), product(2, exponent=3)] == [27, 6]
    assert calls == [2, 2, 3]


def test_a_fence_follows_the_fences_before_it(home):
    assert outputs("x = 1", "print(x)") == ["", "1"]
    assert outputs("x = 2", "print(x)") == ["", "2"]
    with pytest.raises(ExecutionError, match="NameError"):
        outputs("print(x)")


def test_an_edited_fence_sees_the_variables_of_recalled_ones(home):
    start = ["x = [1]; print('made')", "x.append(2)"]
    outputs(*start, "print(x)")
    assert outputs(*start, "print(sum(x))", "print(x)") == ["made", "", "3", "[1, 2]"]


def test_a_failure_is_not_kept(home, tmp_path):
    code = f"import os; print(os.listdir({str(tmp_path / 'later')!r}))"
    with pytest.raises(ExecutionError, match="FileNotFoundError"):
        outputs(code)
    (tmp_path / "later").mkdir()
    assert outputs(code) == ["[]"]


def test_a_file_that_is_no_input_cannot_be_listed():
    with pytest.raises(ValueError, match="could go stale"):
        listings.read("docs/mean.md")


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Write a file in an empty project, always with the same time unless one is given."""

    def write(name, text, time=0):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
        os.utime(tmp_path / name, (time, time))

    monkeypatch.setattr(inputs, "ROOT", tmp_path)
    for source in inputs.SOURCES:
        write(source if source in ("pyproject.toml", "LICENSE") else f"{source}/first.py", "")
    return write


@pytest.mark.parametrize(
    ("name", "is_input"),
    [
        ("reference_impl/deep/inside.py", True),
        ("tests/theorems/test_mean.py", True),
        ("docs/_plugins/figures.py", True),
        ("docs/_plugins/package-lock.json", True),
        ("docs/data/strikes.csv", True),
        ("pyproject.toml", True),
        ("LICENSE", True),
        ("docs/mean.md", False),
        ("docs/assets/text.css", False),
        ("reference_impl/__pycache__/inside.pyc", False),
        ("reference_impl/.inside.py.swp", False),
        ("docs/_plugins/node_modules/katex/index.js", False),
    ],
)
def test_the_fingerprint_follows_the_files_that_are_inputs(write, name, is_input):
    write(name, "1")
    before = inputs.fingerprint()
    write(name, "2")
    assert (inputs.fingerprint() != before) == is_input


def test_an_edit_that_was_undone_is_still_a_change(write):
    before = inputs.fingerprint()
    write("reference_impl/first.py", "", time=10)
    assert inputs.fingerprint() != before


def test_the_fingerprint_follows_the_libraries_and_the_settings(write, monkeypatch):
    assert f"pytest {pytest.__version__}" in inputs.LIBRARIES
    seen = [inputs.fingerprint()]
    monkeypatch.setattr(inputs, "LIBRARIES", [*inputs.LIBRARIES, "numpy 9"])
    seen.append(inputs.fingerprint())
    monkeypatch.setenv("PYTEST_ADDOPTS", "-k mean")
    seen.append(inputs.fingerprint())
    assert len(set(seen)) == 3
