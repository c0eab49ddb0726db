"""Reads the tables in `data/`, which hold the values that BWAPI 4.4.0 publishes."""

import csv
from pathlib import Path

import numpy as np
from numpy.typing import NDArray


class Table:
    """One row per id."""

    def __init__(self, name: str) -> None:
        with (Path(__file__).parent / "data" / f"{name}.csv").open(encoding="utf-8") as file:
            self._rows = list(csv.DictReader(file))

    def texts(self, column: str) -> tuple[str, ...]:
        return tuple(row[column] for row in self._rows)

    def ints(self, column: str) -> NDArray[np.int32]:
        return np.array([int(text) for text in self.texts(column)], np.int32)

    def floats(self, column: str) -> NDArray[np.float32]:
        return np.array([float(text) for text in self.texts(column)], np.float32)

    def lists(self, column: str) -> tuple[tuple[int, ...], ...]:
        return tuple(tuple(map(int, text.split())) for text in self.texts(column))

    def trait(self, word: str) -> NDArray[np.bool_]:
        return np.array([word in text.split() for text in self.texts("traits")])
