"""One file for each loss: its formula, its domains, its shape, and perhaps its theorem."""

from .absolute import Absolute as Absolute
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

# In the order in which the site shows them.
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
