"""The explorer's one search gives the package's answers."""

import math
import random
import re
from fractions import Fraction

import pytest

import reference_impl as ri
from _plugins.figures.explorer import address
from _plugins.losses.explored import sample, title_of
from reference_impl.losses import LOSSES
from tests.site.explorer_page import visit
from tests.theorems.discovery import family_of

SAMPLES_PER_LOSS = 100

SOLVE = """async (addresses) => {
    const { Explorer } = await import("../assets/explorer/explorer.js");
    const explorer = new Explorer(document.querySelector(".explorer").cloneNode(true));
    const { panel } = explorer;
    document.body.append(panel.root);
    const answers = addresses.map((address) => {
        explorer.open(address);
        const parts = ["minimizers", "left", "risk", "right", "verdict"];
        const shown = parts.map((name) => [name, panel.part(name).textContent]);
        return { ...explorer.scene.best, ...Object.fromEntries(shown) };
    });
    panel.root.remove();
    return answers;
}"""


@pytest.fixture(scope="module")
def explorer(shared_tab, site_url):
    return visit(shared_tab, f"{site_url}explorer/")


def draw_case(kind, rng):
    """A loss, data and θ, all decimals. Few distinct values and round levels make ties common."""
    unit = Fraction(10) ** rng.choice([-12, -2, -1, -1, 0, 0, 3, 15])
    pool = rng.choice([[1, 2, 3, 6], range(1, 13), range(1, 100_000)])
    counts = [rng.choice(pool) for _ in range(rng.choice([1, 2, 3, 4, 5, 6, 10, 20, 25, 50]))]
    if kind is ri.Percentage and rng.random() < 0.4:
        # k copies of k weigh 1 in all, so two such groups balance.
        counts = [k for k in rng.sample(range(1, 13), 2) for _ in range(k)]
    if has_two_classes(kind):
        return draw_classes(kind, len(counts), rng)
    if kind is ri.Poisson:
        counts += [0] * rng.randrange(3)
    if family_of(kind).outcomes.holds(-1):
        shift = rng.choice([0, -4, -50_000])
        counts = [count + shift for count in counts]
    y = [count * unit for count in counts]

    if kind is ri.Tilted:
        loss = kind(Fraction(rng.choice([0, 100, 10, 20, 28, 50, 70, rng.randrange(100)]), 100))
    elif kind is ri.Expectile:
        loss = kind(Fraction(rng.randrange(1, 100), 100))
    elif kind is ri.Huber:
        loss = kind(unit * rng.choice([1, 3, 5, 10, 30, 1000]) / 10)
    else:
        loss = family_of(kind).examples[0]
    inside = list(filter(family_of(kind).predictions.holds, y))
    return loss, y, rng.choice([rng.choice(inside), (rng.choice(inside) + rng.choice(y)) / 2])


def has_two_classes(kind):
    return not family_of(kind).outcomes.holds(0.5)


def draw_classes(kind, count, rng):
    """Both classes, often in equal numbers."""
    family = family_of(kind)
    sizes = {family.outcomes.lo: count, family.outcomes.hi: rng.choice([count, 1, 3, 40])}
    y = [label for label, size in sizes.items() for _ in range(size)]
    thetas = [Fraction(k, 20) for k in (-2000, -30, -20, -1, 0, 1, 5, 10, 15, 19, 20, 50, 900)]
    return family.examples[0], y, rng.choice(list(filter(family.predictions.holds, thetas)))


def number(text):
    return float(text.split()[0].replace("−", "-"))


def assert_same_minimizers(answer, loss, y):
    best = ri.minimizers(loss, y)
    expected = float(best.lo), float(best.hi)
    if best.is_unique and best.lo not in y:
        assert answer["lo"] == answer["hi"] == pytest.approx(expected[0], rel=1e-15, abs=0)
    else:
        assert (answer["lo"], answer["hi"]) == expected
    if best.is_unique:
        shown = answer["minimizers"].removeprefix("One minimizer: θ ")
        assert number(shown[1:]) == pytest.approx(expected[0], rel=1e-5, abs=0)
        if shown.startswith("="):
            assert ri.certify(loss, Fraction(shown[1:].replace("−", "-")), y).optimal


def test_every_loss_of_one_number_is_offered_with_data_that_suit_it(explorer):
    buttons = explorer.page.locator(".explorer [data-loss]")
    assert buttons.all_text_contents() == [title_of(kind) for kind in LOSSES]
    links = buttons.evaluate_all("buttons => buttons.map(button => button.dataset.sample)")
    for kind, answer in zip(LOSSES, explorer.page.evaluate(SOLVE, links), strict=True):
        assert_same_minimizers(answer, *sample(kind))


@pytest.mark.parametrize("loss", [ri.Poisson(), ri.Gamma()], ids=repr)
def test_a_risk_whose_terms_cancel_keeps_its_digits(explorer, loss):
    y, theta = [10**12, 10**12 + 3], 10**12 + 1
    [answer] = explorer.page.evaluate(SOLVE, [f"{address(loss, y)}&theta={theta}"])
    assert number(answer["risk"]) == pytest.approx(ri.risk(loss, theta, y), rel=6e-5, abs=0)


@pytest.mark.parametrize("kind", LOSSES)
def test_seeded_samples_get_the_answers_of_the_package(explorer, kind):
    rng = random.Random(kind.__name__)
    cases = [draw_case(kind, rng) for _ in range(SAMPLES_PER_LOSS)]
    links = [f"{address(loss, y)}&theta={float(theta)}" for loss, y, theta in cases]
    answers = explorer.page.evaluate(SOLVE, links)

    for (loss, y, theta), answer in zip(cases, answers, strict=True):
        assert_same_minimizers(answer, loss, y)
        certificate = ri.certify(loss, theta, y)
        assert answer["verdict"].startswith("θ is a minimizer") == certificate.optimal
        assert number(answer["left"]) == pytest.approx(certificate.left, rel=6e-3, abs=0)
        assert number(answer["right"]) == pytest.approx(certificate.right, rel=6e-3, abs=0)
        assert number(answer["risk"]) == pytest.approx(ri.risk(loss, theta, y), rel=6e-5, abs=0)

    if kind in (ri.Absolute, ri.Tilted, ri.Percentage, ri.Huber, ri.Hinge):
        assert sum(answer["lo"] < answer["hi"] for answer in answers) >= 10, "too few ties drawn"
    if kind is ri.Tilted:
        assert {-math.inf, math.inf} <= {answer[end] for answer in answers for end in ("lo", "hi")}


@pytest.mark.parametrize("kind", LOSSES)
def test_ten_thousand_points_get_the_answer_of_the_package(explorer, kind):
    rng = random.Random(0)
    y = [Fraction(rng.randrange(1, 10**5), 100) for _ in range(10_000)]
    if has_two_classes(kind):
        y = [family_of(kind).outcomes.hi if x > 3 else family_of(kind).outcomes.lo for x in y]
    awkward = {ri.Tilted: 0.28, ri.Expectile: 0.28, ri.Huber: 0.001}
    loss = kind(awkward[kind]) if kind in awkward else family_of(kind).examples[0]
    [answer] = explorer.page.evaluate(SOLVE, [address(loss, y)])
    assert_same_minimizers(answer, loss, y)


@pytest.mark.parametrize(
    ("loss", "y", "shown"),
    [
        (ri.Tilted(0.28), range(10, 251, 10), "Minimizers: all of [70, 80]"),
        (ri.Tilted(0.28000000000001), range(10, 251, 10), "One minimizer: θ = 80"),
        (ri.Tilted(0), [-7, 6], "Minimizers: all of (−∞, −7]"),
        (ri.Tilted(1), [-7, 6], "Minimizers: all of [6, ∞)"),
        (ri.Percentage(), [1, 2, 2], "Minimizers: all of [1, 2]"),
        (ri.Percentage(), [0.1, 0.3, 0.3, 0.3], "Minimizers: all of [0.1, 0.3]"),
        (ri.Huber(1), [0, 10], "Minimizers: all of [1, 9]"),
        (ri.Huber(1), [0, 1e15], "Minimizers: all of [1, 999999999999999]"),
        (ri.Huber(0.1), [0.1, 0.3], "One minimizer: θ = 0.2"),
        (ri.Square(), [0.1, 0.2, -0.3], "One minimizer: θ = 0"),
        (ri.Square(), [1e50, 1, -1e50], "One minimizer: θ ≈ 0.333333"),
        (ri.Square(), [0, 0], "One minimizer: θ = 0"),
        (ri.Fractional(), [1, 2, 24], "One minimizer: θ = 4"),
        (ri.Fractional(), [1e-50, 1e50], "One minimizer: θ = 1"),
        (ri.Expectile(0.1), [0, 1, 2, 3, 50], "One minimizer: θ ≈ 2.75862"),
        (ri.Poisson(), [0, 0, 0, 1e-49], "One minimizer: θ = 2.5e−50"),
        (ri.Gamma(), [1e-50, 1e50], "One minimizer: θ ≈ 5e49"),
        (ri.Hinge(), [1, 1], "Minimizers: all of [1, ∞)"),
        (ri.Logistic(), [1, -1], "One minimizer: θ = 0"),
        (ri.Exponential(), [1, -1], "One minimizer: θ = 0"),
    ],
)
def test_ties_and_extremes_are_shown_exactly(explorer, loss, y, shown):
    explorer.follow(address(loss, y))
    assert explorer.text("minimizers") == shown
    explorer.press("Minimize")
    assert "✓" in explorer.text("left")
    assert "✓" in explorer.text("right")
    assert "NaN" not in explorer.part("plot").inner_html()


@pytest.mark.parametrize(
    ("loss", "y", "limit"),
    [
        (ri.Poisson(), [0, 0], "0"),
        (ri.LogLoss(), [0], "0"),
        (ri.LogLoss(), [1, 1], "1"),
        (ri.Logistic(), [1, 1], "∞"),
        (ri.Exponential(), [-1], "−∞"),
    ],
)
def test_there_is_no_minimizer_where_the_package_finds_none(explorer, loss, y, limit):
    with pytest.raises(ValueError, match="no minimizer"):
        ri.minimizers(loss, y)
    explorer.follow(address(loss, y))
    assert explorer.text("minimizers") == f"No minimizer: the risk falls as θ → {limit}"
    explorer.press("Minimize")
    assert explorer.text("notice").startswith("There is no minimizer")
    assert explorer.text("verdict").startswith("θ is not a minimizer")
    assert not re.search("NaN|Infinity", explorer.part("plot").inner_html())
