"""The site hands out the code that it tells readers to run."""

import subprocess
import sys
import tarfile

from _plugins import downloads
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
    with tarfile.open(download(tab, site_url, "The source archive").path()) as archive:
        archive.extractall(tmp_path, filter="data")
    [folder] = tmp_path.iterdir()
    assert not list(folder.rglob("node_modules"))
    for name in ("mkdocs.yml", "docs/median.md", "docs/_plugins/package-lock.json", ".ci/run"):
        assert (folder / name).read_bytes() == (ROOT / name).read_bytes()
    command = [sys.executable, "-m", "pytest", "-n0", "tests/theorems/test_median.py"]
    assert " passed" in subprocess.check_output(command, cwd=folder, text=True)


def test_the_repository_is_linked_once_it_is_configured_and_stray_files_stay_home(tmp_path):
    project, address = Project(tmp_path), "https://example.org/risk.git"
    project.write("private.txt", "not for readers")
    assert "Repository" not in project.built_home()
    assert f'<a href="{address}">Repository</a>' in project.built_home(REPO_URL=address)
    with tarfile.open(tmp_path / "site" / downloads.SOURCE) as archive:
        assert not [name for name in archive.getnames() if "private" in name]
