"""Lets a user's file be called `bot.py`, and still say `from bot import Bot`.

Python looks in the script's folder first, so that file would import itself. `praetor.pth` loads
this as Python starts. It leaves alone every `bot.py` that does not import `bot`.
"""

import sys


class _PastOwnFile:
    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> object:
        if name != "bot":
            return None
        import re
        from importlib.machinery import PathFinder
        from pathlib import Path

        for folder in sys.path:
            spec = PathFinder.find_spec(name, [folder])
            if not (spec and spec.origin):
                continue
            if spec.submodule_search_locations:
                return spec
            if not re.search(rb"(?m)^\W*(from|import) bot\b", Path(spec.origin).read_bytes()):
                break
        return None


sys.meta_path.insert(0, _PastOwnFile)  # type: ignore[arg-type]
