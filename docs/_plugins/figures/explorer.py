"""The markup of an explorer. The modules in docs/assets/explorer bring it to life."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from fractions import Fraction
from html import escape

import reference_impl as ri
from _plugins.figures.risks import loss_and_risk

Example = tuple[ri.Loss, Iterable[float]]

# The losses that have a formula in losses.js, each with data to offer if it refuses the reader's.
SAMPLES: list[Example] = [
    (ri.Square(), [2, 3, 5, 8, 14]),
    (ri.Absolute(), [2, 3, 5, 8, 14]),
    (ri.Tilted(0.75), [2, 3, 5, 8, 14]),
    (ri.Fractional(), [2, 3, 5, 8, 14]),
    (ri.Percentage(), [2, 3, 5, 8, 14]),
    (ri.Expectile(0.75), [2, 3, 5, 8, 14]),
    (ri.Huber(1), [2, 3, 5, 8, 14]),
    (ri.Poisson(), [0, 1, 1, 3, 10]),
    (ri.Gamma(), [2, 3, 5, 8, 14]),
    (ri.LogLoss(), [0, 1, 1, 1]),
    (ri.Hinge(), [-1, 1, 1, 1]),
    (ri.Logistic(), [-1, 1, 1, 1]),
    (ri.Exponential(), [-1, 1, 1, 1]),
]
EXPLORED = tuple(type(loss) for loss, _ in SAMPLES)

# The controls are in the page from the start, so nothing moves when the script arrives.
MARKUP = """\
<div class="explorer" data-example="{address}" data-domains="{domains}">
<div class="explorer-live" role="group" aria-label="Explorer" tabindex="-1" data-search-exclude>
{presets}
<div class="explorer-row" role="group" aria-label="Loss">{losses}</div>
<div class="explorer-message">
<p data-part="notice" role="alert"></p>
<button data-part="sample" data-preset="" hidden>Try it on data that suit it</button>
</div>
<div class="explorer-settings">
<label>θ <input data-part="theta" aria-label="θ, the prediction" autocomplete="off"></label>
<div data-part="parameter-controls">
<label><span data-part="symbol">τ</span> <input data-part="parameter" autocomplete="off"></label>
<input data-part="slider" type="range" aria-label="Parameter of the loss" autocomplete="off">
</div>
</div>
<p data-part="caption"></p>
<p data-part="minimizers"></p>
<svg data-part="plot" role="group" aria-label="The risk, its slope and the data"></svg>
<dl class="explorer-readout">
<div><dt>◀ left slope</dt><dd data-part="left"></dd></div>
<div><dt>risk</dt><dd data-part="risk"></dd></div>
<div><dt>right slope ▶</dt><dd data-part="right"></dd></div>
</dl>
<p data-part="verdict" role="status"></p>
<div class="explorer-row">
<button data-part="minimize">Minimize</button>
<button data-part="add">Add point</button>
<button data-part="remove">Remove point</button>
<button data-part="copy">Copy link</button>
</div>
<p class="explorer-hint">Drag across the curves to move θ. Drag a point, or press the line to add
one.<span> On a point, ← → move it, ↑ ↓ choose another and Delete removes it.</span></p>
<div class="explorer-paste">
<label>Data: edit them, or paste your own
<textarea data-part="numbers" rows="2" spellcheck="false" autocomplete="off"></textarea></label>
<button data-part="read">Use these</button>
</div>
<div class="explorer-message">
<p class="explorer-waiting">This text is not in use yet.
<button data-part="discard">Discard it</button></p>
<p data-part="report" role="status"></p>
<div class="explorer-preview" data-part="preview" role="group" aria-label="The paste" hidden>
<div class="explorer-row">
<label>Column <select data-part="column"></select></label>
<label>Split at <select data-part="separator"></select></label>
<label>Decimal <select data-part="mark"><option>point</option><option>comma</option></select>
</label>
<label data-part="paging">Rows <select data-part="page"></select></label>
</div>
<div class="explorer-sheet"><table class="explorer-table">
<thead><tr><th>Line</th><th>Read as</th><th data-part="pasted">As pasted</th></tr></thead>
<tbody data-part="rows"></tbody>
</table></div>
<p data-part="tally" role="status"></p>
<button data-part="confirm">Use the ticked rows</button>
</div>
</div>
</div>
<div class="explorer-static">{figure}</div>
</div>"""


def explorer(
    loss: ri.Loss, y: Iterable[float], presets: Mapping[str, Example] | None = None
) -> str:
    """An explorer that starts on `loss` and `y`, with a button for each of the `presets`.

    A static figure of the same risk stands in its place until the script starts, and on paper
    until the reader changes something.
    """
    data = list(y)
    caption = f"The {type(loss).__name__} loss, and its risk on {len(data)} points."
    return MARKUP.format(
        address=escape(address(loss, data)),
        presets=_preset_row(presets) if presets else "",
        losses="".join(_loss_button(*example) for example in SAMPLES),
        domains=escape(json.dumps({_name(type(loss)): _domains(loss) for loss, _ in SAMPLES})),
        figure=loss_and_risk(loss, data, caption=caption),
    )


def address(loss: ri.Loss, y: Iterable[float]) -> str:
    """What follows the # in a link to this example."""
    if type(loss) not in EXPLORED:
        raise ValueError(f"the explorer has no formula for {loss!r}")
    parameters = {name: _decimal(value) for name, value in vars(loss).items()}
    parts = {"y": ",".join(map(_decimal, y)), "loss": _name(type(loss)), **parameters}
    return "&".join(f"{key}={value}" for key, value in parts.items())


def _name(kind: type[ri.Loss]) -> str:
    return kind.__name__.lower()


def _decimal(number: float | Fraction) -> str:
    text = repr(float(number)).removesuffix(".0").replace("+", "")
    if isinstance(number, Fraction) and Fraction(text) != number:
        raise ValueError(f"the explorer reads decimals, and {number} is not one")
    return text


def _domains(loss: ri.Loss) -> dict[str, object]:
    return {"theta": _domain(loss.theta_domain), "y": _domain(loss.y_domain)}


def _domain(domain: ri.Domain) -> dict[str, object]:
    """As domains.js reads it.

    >>> _domain(ri.Poisson.y_domain), _domain(ri.LogLoss.y_domain)["only"]
    ({'at_least': 0}, [0.0, 1.0])
    """
    ends = {name: end for name, end in asdict(domain).items() if end is not None}
    return ends if domain.holds(domain.typical) else {**ends, "only": [domain.lo, domain.hi]}


def _loss_button(loss: ri.Loss, y: Iterable[float]) -> str:
    name = _name(type(loss))
    return (
        f'<button data-loss="{name}" data-sample="{escape(address(loss, y))}"'
        f' style="--loss: var(--loss-{name})">{type(loss).__name__}</button>'
    )


def _preset_row(presets: Mapping[str, Example]) -> str:
    buttons = "".join(
        f'<button data-preset="{escape(address(*example))}">{escape(label)}</button>'
        for label, example in presets.items()
    )
    return f'<div class="explorer-row" role="group" aria-label="Examples">Try:{buttons}</div>'
