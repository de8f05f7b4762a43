from collections.abc import Iterator

from ..lemmas.samples import ON_SAMPLE, on_samples, spelled_out
from ..losses.square import IS_BEST, LOSS, MEAN, only_the_mean
from ..notation import IS_SAMPLE, put, r, theta
from ..programs.calls import run_of
from ..proof import ALGORITHM, proves
from ..statement import Statement


@proves("thm-mean", ALGORITHM)
def mean() -> Iterator[Statement]:
    theorem = on_samples(LOSS.data, IS_BEST == (theta == MEAN), only_the_mean())
    claim, run = put(IS_BEST, ON_SAMPLE) == (theta == r), run_of("mean")
    yield Statement(IS_SAMPLE, claim, theorem, *spelled_out(MEAN), run=run)
