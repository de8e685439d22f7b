"""What pandas and scikit-learn leave unsaid, spelt out for the engine."""

import warnings
from collections.abc import Iterator, Mapping
from typing import Any

from ..errors import ResampleWarning, refusal
from ..protocols import TableLike, is_estimator
from ..table import Table, as_table
from .estimator import kind_of

_ASSESSING = ("assess", "planAssessment", "fitPlan")
_ROLES = ("target", "scheme", "groups", "strata")


def adapted(call: str, data: TableLike, request: dict[str, Any]) -> tuple[Table, dict[str, Any]]:
    models = list(_models_in(request))
    estimators = [model for model in models if not isinstance(model, Mapping)]
    kinds = {kind_of(estimator) for estimator in estimators if not isinstance(estimator, type)}
    target = request.get("target")
    # To scikit-learn the estimator says whether numbers are classes, and to the engine the column does.
    table = as_table(data, (target,) if "classifier" in kinds and isinstance(target, str) else ())
    if call == "score":
        table, request = _with_predictions(table, request)
    _check_columns(call, table, request)

    defaults: dict[str, Any] = {}
    of_index = table._given.index_names if table._given else ()
    if call in _ASSESSING:
        if "regressor" in kinds:
            defaults["classes"] = False
        unnamed = [
            name for name in of_index if name not in request.get("include", ()) and request.get("features") is None
        ]
        request = {**request, "exclude": [*request.get("exclude", ()), *unnamed]}
    elif estimators:
        if len(estimators) == len(models):
            in_roles = {*_texts_in({key: value for key, value in request.items() if key in _ROLES}), *of_index}
            defaults["features"] = [column.name for column in table.describe().columns if column.name not in in_roles]
        if call in ("crossValidate", "compare"):
            defaults["train_error"] = False
    return table, defaults | request


def _models_in(part: Any) -> Iterator[Any]:
    """Those that fit, wherever they are in a request."""
    if is_estimator(part):
        yield part
    elif isinstance(part, Mapping):
        models = part.get("models")
        inner = [
            *(models if isinstance(models, list | tuple) else ()),
            *(part[key] for key in ("model", "winner", "fit") if key in part),
        ]
        if not inner and part.get("type") not in (None, "baseline"):
            yield part
        for own in inner:
            yield from _models_in(own)


def _texts_in(part: Any) -> Iterator[str]:
    if isinstance(part, str):
        yield part
    elif isinstance(part, Mapping | list | tuple):
        for own in (
            [value for key, value in part.items() if key not in ("type", "method")]
            if isinstance(part, Mapping)
            else part
        ):
            yield from _texts_in(own)


def _check_columns(call: str, table: Table, request: dict[str, Any]) -> None:
    if not table._unusable:
        return
    named = set(_texts_in({key: value for key, value in request.items() if key != "exclude"}))
    for name, error in table._unusable.items():
        if name in named:
            raise error
        if call in _ASSESSING and name in request.get("exclude", ()):
            request["exclude"] = [own for own in request["exclude"] if own != name]
        elif request.get("features") is None and (call in _ASSESSING or "models" in request):
            message = f"{error.message} It was left out."
            warnings.warn(ResampleWarning(message, "unusable-column", error.reason, "", error.values), stacklevel=5)


def _with_predictions(table: Table, request: dict[str, Any]) -> tuple[Table, dict[str, Any]]:
    """Predictions may come as arrays, in place of the names of columns."""
    columns = {column.name: table._array(column.name) for column in table.describe().columns}
    count, index = len(columns), table._given.index if table._given else None

    def named(wanted: str, values: Any) -> Any:
        if values is None or isinstance(values, str):
            return values
        own_index = getattr(values, "index", None)
        if index is not None and hasattr(own_index, "equals") and not index.equals(own_index):
            raise refusal(
                "other-index",
                "predictions",
                "The predictions have another index than the table; reindex them, or give their to_numpy().",
            )
        name = next(
            name for name in (wanted + "'" * primes for primes in range(len(columns) + 1)) if name not in columns
        )
        columns[name] = values
        return name

    request = {**request, "predictions": named("prediction", request.get("predictions"))}
    if "probabilities" in request:
        if not isinstance(request["probabilities"], Mapping):
            raise refusal(
                "wrong-type",
                "probabilities",
                'probabilities must say whose they are: give a dict by class, such as {"yes": shares}.',
            )
        request["probabilities"] = {
            label: named(f"probability of {label}", own) for label, own in request["probabilities"].items()
        }
    return (Table(columns) if len(columns) > count else table), request
