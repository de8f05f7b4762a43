"""One file for each loss: its formula, its domains, its shape, and perhaps its theorem."""

from .absolute import Absolute as Absolute
from .costs import Costs as Costs
from .expectile import Expectile as Expectile
from .exponential import Exponential as Exponential
from .fractional import Fractional as Fractional
from .gamma import Gamma as Gamma
from .hinge import Hinge as Hinge
from .huber import Huber as Huber
from .log_loss import LogLoss as LogLoss
from .logistic import Logistic as Logistic
from .percentage import Percentage as Percentage
from .poisson import Poisson as Poisson
from .square import Square as Square
from .tilted import Tilted as Tilted
from .zero_one import ZeroOne as ZeroOne

# The losses on labels, and then those on numbers, in the order in which the site shows them.
LABEL_LOSSES = (ZeroOne, Costs)
LOSSES = (
    Square,
    Absolute,
    Tilted,
    Fractional,
    Percentage,
    Expectile,
    Huber,
    Poisson,
    Gamma,
    LogLoss,
    Hinge,
    Logistic,
    Exponential,
)
