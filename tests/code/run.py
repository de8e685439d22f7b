"""Runs script.py in each folder that is named, and leaves beside it what it printed and drew."""

import contextlib
import os
import runpy
import sys
import warnings
from pathlib import Path

import matplotlib.pyplot as plt

# A student should see no warning.
warnings.simplefilter("error")


def save():
    if any(axes.has_data() for axes in plt.gcf().axes):
        plt.savefig("figure.png")


plt.show = save

for folder in sys.argv[1:]:
    os.chdir(folder)
    with Path("printed.txt").open("w", encoding="utf-8") as printed, contextlib.redirect_stdout(printed):
        runpy.run_path("script.py")
    plt.close("all")
