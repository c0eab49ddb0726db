"""Run by an entry's own Python while it is packaged: `precompile KERNEL_STORE`.

It compiles the source and the kernels, and copies from the store the kernels that the bot uses.
"""

import os
import py_compile
import shutil
import sys
from pathlib import Path

from bot.tournament.entry import AI_FOLDER, KERNELS_NAME, PORTABLE_ENVIRONMENT


def main(store: Path) -> None:
    os.environ.update(PORTABLE_ENVIRONMENT, PRAETOR_KERNELS=str(store))
    from bot.runtime import kernels
    from bot.tournament.venue_play import load_player

    _check_products()
    load_player(AI_FOLDER)
    kernels.warm()
    _check_ways()
    (AI_FOLDER / KERNELS_NAME).mkdir()
    for file in kernels.cache_files():
        if not file.exists():
            sys.exit(f"error: {file.stem.rpartition('-')[0]} cannot be kept compiled in {store}")
        shutil.copy(file, AI_FOLDER / KERNELS_NAME)
    _compile_imported_source()


def _compile_imported_source() -> None:
    # Unchecked, because unzipping changes the file times that a .pyc is otherwise tied to.
    mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
    for module in list(sys.modules.values()):
        path = Path(getattr(module, "__file__", None) or "")
        if path.suffix == ".py" and path.is_relative_to(AI_FOLDER / "source"):
            shown = str(path.relative_to(AI_FOLDER))
            py_compile.compile(str(path), dfile=shown, doraise=True, invalidation_mode=mode)


def _check_products() -> None:
    """Whatever BLAS the entry carries must agree with integers, which numpy multiplies itself."""
    import numpy as np

    a, b = np.arange(12).reshape(3, 4), np.arange(20).reshape(4, 5)
    for x, y in ((a.astype(np.float32), b.astype(np.float32)), (a / 1, b / 1)):
        found = (x @ y, y.T @ x.T, x @ x.T, x @ y[:, 1], x[1] @ y, x[1] @ y[:, 1])
        wanted = (a @ b, b.T @ a.T, a @ a.T, a @ b[:, 1], a[1] @ b, a[1] @ b[:, 1])
        if not all(map(np.array_equal, found, wanted)):
            sys.exit("numpy's matrix products are wrong")


def _check_ways() -> None:
    """The map of moves packs the most bits into an integer, so it fails first on a narrow one."""
    import numpy as np

    from bot.terrain.footing import Body, Footing

    moves = Footing(Body.LARGE, np.zeros((32, 32), np.int16)).moves
    if moves[4, 4] & 0xFFFF != 0xFFFF:
        sys.exit("the kernels find no way across open ground")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
