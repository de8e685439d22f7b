"""A result as rows, for a data frame or for print."""

from typing import Any

from .record import Record

Row = dict[str, Any]

# Of these lists, the first that a result has is its main one.
_MAIN_LISTS = (
    "candidates",
    "ranking",
    "terms",
    "contrasts",
    "features",
    "steps",
    "trials",
    "methods",
    "splits",
    "models",
    "kinds",
    "series",
)
_MOST_PRINTED = 30
# Of a row's columns, those that print shows if it has a name for them.
_PRINTED = (
    "name",
    "label",
    "feature",
    "kind",
    "model",
    "method",
    "size",
    "value",
    "estimate",
    "error",
    "low",
    "high",
    "se",
    "p",
    "increase",
    "train_error",
    "log_interval_low",
    "log_interval_high",
    "percentile_low",
    "percentile_high",
    "bca_low",
    "bca_high",
    "corrected",
    "leave_one_out",
    "e632",
    "e632plus",
    "true_error",
    "coverage",
)


def rows_of(result: Record) -> list[Row]:
    fields = result._fields()
    if "sizes" in fields:
        return [
            {
                "model": _model_name(curve.model),
                "size": size,
                "error": curve.errors[place],
                "train_error": curve.train_errors[place],
            }
            | {name: scores[place] for name, scores in curve.metrics.items()}
            for curve in fields["candidates"]
            for place, size in enumerate(fields["sizes"])
        ]
    lists = (fields[name] for name in _MAIN_LISTS if isinstance(fields.get(name), list) and fields[name])
    alone = fields["estimate"] if isinstance(fields.get("estimate"), Record) else result
    return [_row(part) for part in next((own for own in lists if isinstance(own[0], Record)), [alone])]


def _model_name(model: dict[str, Any]) -> str:
    if model["type"] == "custom":
        return " ".join(str(model["fit"]).split())
    options = [
        f"{key}={_model_name(own) if key == 'model' else own}"
        for key, own in model.items()
        if key not in ("type", "models", "scheme")
    ]
    return f"{model['type']}({', '.join(options)})" if options else str(model["type"])


def _row(part: Record) -> Row:
    row: Row = {}
    for name, value in part._fields().items():
        if name == "model":
            row[name] = _model_name(value)
        elif name in ("metrics", "test_metrics"):
            for metric, scores in value.items():
                row |= (
                    {f"{metric}_{key}": own for key, own in _row(scores).items()}
                    if isinstance(scores, Record)
                    else {metric: scores}
                )
        elif name in ("interval", "log_interval", "normal", "basic", "percentile", "bca", "studentized"):
            row[f"{name}_low"], row[f"{name}_high"] = value or (None, None)
        elif name in ("train", "test") or not isinstance(value, list | dict | Record):
            row[name] = value
    return row


def _cell(value: Any) -> str:
    if isinstance(value, list):
        return f"{len(value):,} rows"
    return "" if value is None else f"{value:.4g}" if isinstance(value, float) else str(value)


def as_text(rows: list[Row]) -> str:
    filled = [name for name in rows[0] if any(row[name] is not None for row in rows)]
    of_metrics = [name for name in filled if name.endswith("_mean")]
    chosen = [name for name in _PRINTED if name in filled] + of_metrics
    names = chosen if len(chosen) > 1 else filled
    lines = [names, *([_cell(row[name]) for name in names] for row in rows[:_MOST_PRINTED])]
    widths = [max(len(line[place]) for line in lines) for place in range(len(names))]
    text = ["  ".join(cell.ljust(width) for cell, width in zip(line, widths, strict=True)).rstrip() for line in lines]
    return "\n".join(text + [f"… and {len(rows) - _MOST_PRINTED:,} more"] * (len(rows) > _MOST_PRINTED))
