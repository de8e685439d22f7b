"""Hold-out, cross-validation and the bootstrap, on a data frame and with your own models.

>>> import resample_lab as rl
>>> rl.assess(frame, target="weight")  # doctest: +SKIP

`assess`, `estimate` and `compare_groups` decide how to find out. The other calls do as they are told. `lab` shows a lesson
or the workbench in a notebook.
"""

from typing import TYPE_CHECKING, Any

from . import calls
from ._engine import __version__
from .calls import *  # noqa: F403
from .errors import Error, ResampleWarning
from .model import FittedModel, Predictions
from .own.metric import Metric
from .record import Record
from .result import Figure, Result
from .splits import Splitter, each_split
from .table import Table
from .tables import add_columns, plan_table, read_table, simulate, simulate_formulas

if TYPE_CHECKING:
    from .widget import Lab

__all__ = [
    "Error",
    "Figure",
    "FittedModel",
    "Metric",
    "Predictions",
    "Record",
    "ResampleWarning",
    "Result",
    "Splitter",
    "Table",
    "__version__",
    "add_columns",
    "each_split",
    "lab",
    "plan_table",
    "read_table",
    "simulate",
    "simulate_formulas",
]
__all__ += calls.__all__


def lab(lesson: str, data: Any = None, **settings: Any) -> "Lab":
    """A lesson, or "workbench", as a live widget that needs no network.

    Parameters
    ----------
    data
        A table, or the name of an example table. Without one, the lesson has its own.
    settings
        The lesson's own, such as `k=5` or `x="horsepower"`, and the attributes of an embed, such as `lock` or `text`.
    """
    # Imported here, since anywidget takes longer to load than all the rest.
    from .widget import Lab

    return Lab(lesson, data, **settings)
