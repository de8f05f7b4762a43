"""What a reader copies or downloads works outside the site."""

import doctest
import html
import re
import subprocess
import sys
from io import BytesIO

from matplotlib.image import imread

from _plugins.book import dom
from _plugins.export import picture
from _plugins.run import doctests
from tests.site.building import THEOREMS

ABSOLUTE_IN_LIGHT = (0xBD, 0x43, 0x1C)
PAPER = r"""\documentclass{article} \usepackage{amsmath, amssymb} \newtheorem{theorem}{Theorem}
\begin{document} %s \end{document}"""


def copied(tab, block):
    tab.context.grant_permissions(["clipboard-read"])
    block.get_by_title("Copy to clipboard").click()
    return tab.evaluate("navigator.clipboard.readText()")


def saved(tab, figure, form):
    with tab.expect_download() as download:
        figure.locator("button", has_text=form).click()
    assert download.value.suggested_filename == f"{figure.get_attribute('id')}.{form.lower()}"
    return download.value.path().read_bytes()


def test_a_statement_copies_as_latex(tab, site_url):
    tab.goto(f"{site_url}mean/")
    fold = tab.locator("#thm-mean .cite", has_text="LaTeX")
    fold.locator("summary").click()
    source = copied(tab, fold)
    assert r"\begin{theorem}[{The mean minimizes the square risk}]\label{thm-mean}" in source
    assert "\\[\nL(\\theta) = L(\\bar y) + (\\theta - \\bar y)^2.\n\\]" in source
    assert source.count(r"\item") == 3


def test_every_statement_compiles(site, latex):
    pages = "".join(file.read_text(encoding="utf-8") for file in site.rglob("index.html"))
    statements = re.findall("<code data-latex>([^<]*)", pages)
    printed = latex(PAPER % html.unescape("\n\n".join(statements)))
    assert f"Theorem{len(THEOREMS)}(" in "".join(printed.split())


def test_a_figure_keeps_its_colours_though_saved_in_the_dark_theme(tab, site_url):
    tab.emulate_media(color_scheme="dark")
    tab.goto(f"{site_url}median/")
    figure = tab.locator("#fig-absolute-risk")
    assert b"#%02x%02x%02x" % ABSOLUTE_IN_LIGHT in saved(tab, figure, "SVG")
    pixels = (imread(BytesIO(saved(tab, figure, "PNG"))) * 255).round()
    assert pixels.shape[1] > 1500
    assert tuple(pixels[0, 0]) == (255, 255, 255, 255)
    assert (pixels[..., :3] == ABSOLUTE_IN_LIGHT).all(axis=-1).sum() > 5000


def test_an_api_example_copies_as_a_script_that_prints_what_the_page_shows(tab, site_url):
    tab.goto(f"{site_url}api/")
    example = tab.locator(".language-pycon").first
    script = copied(tab, example)
    assert ">>>" not in script
    shown = doctest.DocTestParser().get_examples(example.inner_text())
    printed = subprocess.check_output([sys.executable, "-c", script], encoding="utf-8")
    assert printed == "".join(step.want for step in shown) != ""


def test_every_api_example_runs_alone(site, capsys):
    examples = doctests.examples_in(dom.parse((site / "api/index.html").read_text("utf-8")))
    assert len(examples) > 20
    for example in examples:
        exec(example.pre["data-copy"], {})
        shown = "".join(step.want for step in doctests.steps(example))
        assert capsys.readouterr().out.split() == shown.split()


def test_the_readme_picture_can_be_taken_again(chromium_path, site, tmp_path):
    # In a process of its own, since this one may be driving a browser already.
    take = "from _plugins.export.picture import *; take(*map(Path, sys.argv[1:]))"
    subprocess.run([sys.executable, "-c", take, site, tmp_path / "new.png"], check=True)
    assert imread(tmp_path / "new.png").shape[:2] == imread(picture.PICTURE).shape[:2]
