"""What pandas and scikit-learn leave unsaid, spelt out for the engine."""

from collections.abc import Mapping
from typing import Any

from .errors import caution, refusal
from .own.estimator import kind_of
from .parts import leaves, texts_under
from .protocols import TableLike, is_estimator
from .scoring import with_predictions
from .table import Table, as_table

_ASSESSING = ("assess", "planAssessment", "fitPlan")
# Kinds of model that take no features, or only hand them on.
_WITHOUT_FEATURES = {"baseline", "custom", "tuned"}


def adapted(call: str, data: TableLike, request: dict[str, Any]) -> tuple[Table, dict[str, Any]]:
    for field in ("include", "exclude"):
        if isinstance(request.get(field), str):
            raise refusal(
                "wrong-type", field, f'{field} is "{request[field]}"; give a list, such as ["{request[field]}"].'
            )
    estimators = [value for _, value in leaves(request) if is_estimator(value) and not isinstance(value, type)]
    kinds = {kind_of(estimator) for estimator in estimators}
    target = request.get("target")
    # To scikit-learn the estimator says whether numbers are classes, and to the engine the column does.
    table = as_table(data, (target,) if "classifier" in kinds and isinstance(target, str) else ())
    if call == "score":
        table, request = with_predictions(table, request)
    _check_columns(call, table, request)

    defaults = _by_declared_order(call, table, request)
    has_only_estimators = estimators and texts_under(request, "type") <= _WITHOUT_FEATURES
    if call in _ASSESSING:
        if "regressor" in kinds:
            defaults["classes"] = False
        excluded = [name for name in request.get("exclude") or () if name not in table._unusable]
        if request.get("features") is None:
            excluded += _only_if_named(table, [*excluded, *(request.get("include") or ()), target], bool(estimators))
        request = {**request, "exclude": excluded}
    elif has_only_estimators and "features" not in request:
        in_roles = [*texts_under(request, "target", "groups", "time", "column")]
        left_out = {*in_roles, *_only_if_named(table, in_roles, True)}
        defaults["features"] = [column.name for column in table.describe().columns if column.name not in left_out]
    if estimators and call in ("crossValidate", "compare"):
        defaults["train_error"] = False
    return table, defaults | request


def _only_if_named(table: Table, named: list[Any], has_estimator: bool) -> list[str]:
    """The index is no feature unless the caller says so. Nor is a date, since few estimators can take one."""
    of_index = [name for name in table._index_names if name not in named]
    columns = table.describe().columns if has_estimator else []
    dates = [own.name for own in columns if own.date and own.name not in (*named, *of_index)]
    for name in dates:
        message = (
            f'"{name}" holds dates, so it is not among the features. If your model takes dates, name it in features=.'
        )
        caution("date-left-out", "features", message, column=name)
    return of_index + dates


def _by_declared_order(call: str, table: Table, request: dict[str, Any]) -> dict[str, Any]:
    """The first level of an ordered category is the reference, and the second of two is the event."""
    if call == "compareGroups":
        arms = table._declared_order(request.get("by"))
        references = [arm for arm in arms if request.get("levels") is None or arm in request["levels"]]
        values = table._declared_order(request.get("column"))
        return ({"reference": references[0]} if references else {}) | ({"value": values[1]} if len(values) == 2 else {})
    classes = table._declared_order(request.get("target")) if "models" in request and call not in _ASSESSING else []
    return {"positive": classes[1]} if len(classes) == 2 else {}


def _check_columns(call: str, table: Table, request: Mapping[str, Any]) -> None:
    """A column that the engine cannot hold stops a call that names it."""
    if not table._unusable:
        return
    named = {
        value
        for field, value in leaves(request)
        if isinstance(value, str) and field not in ("exclude", "type", "method")
    }
    takes_all = request.get("features") is None and (call in _ASSESSING or "models" in request)
    for name, error in table._unusable.items():
        if name in named:
            raise error
        if takes_all and name not in (request.get("exclude") or ()):
            caution("unusable-column", "", f"{error.message} It was left out.", **error.values)
