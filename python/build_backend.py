"""maturin's build backend, after building the JavaScript that the package carries. That takes Node as well as Rust."""

import shutil
import subprocess
from collections.abc import Callable
from typing import Any

import maturin
from maturin import (  # noqa: F401
    get_requires_for_build_editable,
    get_requires_for_build_wheel,
    prepare_metadata_for_build_editable,
    prepare_metadata_for_build_wheel,
)


def _after_assets(build: Callable[..., str]) -> Callable[..., str]:
    def hook(*arguments: Any, **options: Any) -> str:
        node = shutil.which("node")
        if node is None:
            raise SystemExit(
                "Building resample-lab needs Node 20.19 or later, from https://nodejs.org. A wheel needs neither Node nor Rust."
            )
        subprocess.run([node, "scripts/build-python-assets.mjs"], check=True)
        return build(*arguments, **options)

    return hook


build_wheel = _after_assets(maturin.build_wheel)
build_editable = _after_assets(maturin.build_editable)
