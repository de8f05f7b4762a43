"""The site hands out the code that it tells readers to run."""

import shutil
import subprocess
import sys
import tarfile
import zipfile

import pytest

from _plugins.export import downloads
from tests.site.building import ROOT
from tests.site.project import Project


def download(tab, site_url, words):
    tab.goto(f"{site_url}verifying/")
    with tab.expect_download() as started:
        tab.get_by_role("link", name=words).click()
    return started.value


def test_the_wheel_holds_a_package_that_answers(tab, site_url, tmp_path):
    wheel = download(tab, site_url, "The wheel")
    assert tab.get_by_text(f"pip install {wheel.suggested_filename}").is_visible()
    wheel.save_as(tmp_path / "package.whl")
    program = """import sys; sys.path.insert(0, "package.whl")
import reference_impl as ri; print(ri.__file__, ri.median([1, 2, 4, 9]))"""
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True)
    assert "package.whl" in printed
    assert printed.endswith("[2, 4]\n")


def test_the_tests_of_a_theorem_run_in_the_source_archive(tab, site_url, tmp_path):
    archive = download(tab, site_url, "The source archive").path()
    subprocess.run(["tar", "xf", archive], cwd=tmp_path, check=True)
    [folder] = tmp_path.iterdir()
    assert not list(folder.rglob("node_modules"))
    for name in ("mkdocs.yml", "docs/median.md", "docs/_plugins/package-lock.json", ".ci/run"):
        assert (folder / name).read_bytes() == (ROOT / name).read_bytes()
    command = [sys.executable, "-m", "pytest", "--numprocesses=0", "--theorem=thm-median"]
    command += ["tests/theorems/test_median.py", "tests/proofs/test_record.py"]
    assert " passed" in subprocess.check_output(command, cwd=folder, text=True)


@pytest.mark.slow
def test_the_repository_is_linked_once_it_is_configured(tmp_path):
    project, address = Project(tmp_path), "https://example.org/risk.git"
    assert "Repository" not in project.built_home()
    assert f'<a href="{address}">Repository</a>' in project.built_home(REPO_URL=address)


def packed_sources(site):
    with tarfile.open(site / downloads.SOURCE) as archive:
        return {name.partition("/")[2] for name in archive.getnames()}


def test_only_named_or_tracked_files_are_published_wherever_the_clone_lies(tmp_path, monkeypatch):
    project = Project(tmp_path / ".cache/clone")
    monkeypatch.setattr(downloads, "ROOT", project.root)
    shutil.copy(ROOT / ".gitignore", project.root)
    strays = ["private.txt", "docs/private.key", "reference_impl/.private", "tests/private.sqlite"]
    for name in [*strays, "docs/_plugins/lint/node_modules/private/package.json"]:
        project.write(name, "not for readers")
    downloads.publish(site := tmp_path / "site")
    with zipfile.ZipFile(site / downloads.WHEEL) as wheel:
        names = {*packed_sources(site), *wheel.namelist()}
    assert "docs/citing.md" in names
    assert not [name for name in names if "private" in name or "node_modules" in name]

    for command in (["git", "init", "--quiet"], ["git", "add", "docs/index.md"]):
        subprocess.run(command, cwd=project.root, check=True)
    project.write("docs/data/private.csv", "not for readers")
    downloads.publish(site)
    assert [name for name in packed_sources(site) if name.startswith("docs")] == ["docs/index.md"]


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="an unpacked archive tracks nothing")
def test_the_source_archive_lacks_no_tracked_file(site):
    tracked = downloads.tracked_files(ROOT)
    assert set(tracked) - packed_sources(site) == set(), "name their kind in pyproject.toml"
