"""The cache's own rules. test_rebuild.py tries them in whole builds."""

import os

import pytest

from _plugins import cache, inputs
from _plugins.book import listings
from _plugins.run import sessions
from _plugins.workers import Workers
from tests.site.building import ROOT

UNIQUE = "import uuid; print(uuid.uuid4())"


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "_folder", None)  # and so off again after the test
    cache.use(tmp_path / "cache", "first")
    return tmp_path / "cache"


def outputs(*fences):
    [transcript] = Workers().map(sessions.run, [[*map(sessions.Fence, fences)]])
    return [(output.printed or output.error).strip() for output in transcript.outputs]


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
    assert "NameError" in outputs("print(x)")[0]


def test_an_edited_fence_sees_the_variables_of_unchanged_ones(home):
    start = ["x = [1]; print('made')", "x.append(2)"]
    outputs(*start, "print(x)")
    assert outputs(*start, "print(sum(x))", "print(x)") == ["made", "", "3", "[1, 2]"]


def test_a_failure_is_not_kept(home, tmp_path):
    code = f"import os; print(os.listdir({str(tmp_path / 'later')!r}))"
    assert "FileNotFoundError" in outputs(code)[0]
    (tmp_path / "later").mkdir()
    assert outputs(code) == ["[]"]


def test_a_file_that_is_no_input_cannot_be_listed():
    with pytest.raises(ValueError, match="could go stale"):
        listings.whole_file("docs/mean.md", "")


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Write a file in an empty project, always with the same time unless one is given."""

    def write(name, text, time=0):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
        os.utime(tmp_path / name, (time, time))

    monkeypatch.setattr(inputs, "ROOT", tmp_path)
    for source in inputs.SOURCES:
        write(f"{source}/first.py" if (ROOT / source).is_dir() else source, "")
    return write


@pytest.mark.parametrize(
    ("name", "is_input"),
    [
        ("reference_impl/deep/inside.py", True),
        ("proofs.lock.yml", True),
        ("docs/_plugins/figures/canvas.py", True),
        ("docs/_plugins/package-lock.json", True),
        ("docs/data/strikes.csv", True),
        ("pyproject.toml", True),
        ("LICENSE", True),
        ("docs/mean.md", False),
        ("tests/theorems/test_mean.py", False),
        ("docs/assets/text.css", False),
        ("reference_impl/__pycache__/inside.pyc", False),
        ("reference_impl/.inside.py.swp", False),
        ("docs/_plugins/lint/node_modules/tsc/index.js", False),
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
    monkeypatch.setenv("REPO_URL", "https://example.org/")
    seen.append(inputs.fingerprint())
    assert len(set(seen)) == 3
