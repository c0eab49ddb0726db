import enum
import sys
import types

import numpy as np
import pytest

from bot.runtime import kernels

CALLEE = """
import enum
import numpy as np
from bot.runtime.kernels import subroutine
class Kind(enum.IntEnum):
    A = 1000
OFFSET = 100
TABLE = np.array([10, 20])
@subroutine
def helper(x):
    return x * 2 + OFFSET + TABLE[0] + Kind.A.value
UNUSED = 5
"""
CALLER = """
from bot import sample_callee
from bot.runtime.kernels import kernel
@kernel
def outer(x: int) -> int:
    return sample_callee.helper(x)
"""


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("PRAETOR_KERNELS", str(tmp_path / "kernels"))
    monkeypatch.setattr(kernels, "_REGISTRY", [])
    return tmp_path / "kernels"


@pytest.fixture
def fresh(cache, monkeypatch):
    """The kernel as a new process would import it."""

    def fresh(callee=CALLEE):
        for name, source in (("bot.sample_callee", callee), ("bot.sample_caller", CALLER)):
            monkeypatch.setitem(sys.modules, name, module := types.ModuleType(name))
            exec(compile(source, __file__, "exec"), vars(module))
        return module.outer

    return fresh


def run(kernel):
    return kernel(1), "loaded" if kernel.stats.cache_hits else "compiled"


def test_an_edit_that_a_kernel_does_not_reach_keeps_its_cache(fresh):
    assert run(fresh()) == (1112, "compiled")
    assert run(fresh("# a new line\n" + CALLEE.replace("= 5", "= 6"))) == (1112, "loaded")


@pytest.mark.parametrize(
    ("old", "new", "result"),
    [
        ("x * 2", "x * 3", 1113),
        ("= 100\n", "= 200\n", 1212),
        ("[10,", "[30,", 1132),
        ("1000", "0", 112),
    ],
    ids=["callee", "constant", "array", "enum"],
)
def test_an_edit_in_another_file_recompiles(fresh, old, new, result):
    run(fresh())
    assert run(fresh(CALLEE.replace(old, new))) == (result, "compiled")


def scramble_machine_code(content):
    """It still unpickles."""
    start = content.index(b"\x7fELF") + 64 if b"\x7fELF" in content else len(content) // 4
    return content[:start] + b"\xcc" * 200 + content[start + 200 :]


@pytest.mark.parametrize("damage", [lambda c: c[:40], lambda c: b"", scramble_machine_code])
def test_a_damaged_cache_is_replaced(fresh, cache, damage):
    run(fresh())
    (path,) = cache.iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert [run(fresh()), run(fresh())] == [(1112, "compiled"), (1112, "loaded")]


def test_a_kernel_that_cannot_be_cached_runs_with_a_warning(fresh, cache):
    with pytest.warns(UserWarning, match="outer must be compiled in every run"):
        assert run(fresh(CALLEE.replace("np.array([10, 20])", "np.full(10**6, 10)")))[0] == 1112
    assert not cache.exists()


def test_an_unwritable_cache_costs_only_time(fresh, cache):
    cache.write_text("a file where the folder should be")
    assert [run(fresh()), run(fresh())] == [(1112, "compiled")] * 2


def test_warming_reports_progress_and_nothing_compiles_later(fresh):
    kernel, progress = fresh(), []
    kernels.warm(lambda *step: progress.append(step))
    assert progress == [(1, 1)] and kernel(np.int32(1)) == 1112
    with pytest.raises(TypeError):
        kernel(np.zeros(3))
    assert len(kernel.overloads) == 1


def test_an_enum_is_passed_as_its_number_without_a_look_at_its_other_members(fresh):
    class Unlisted(enum.EnumMeta):
        def __iter__(cls):
            raise AssertionError("numba went through the members")

    class Kind(enum.IntEnum, metaclass=Unlisted):
        SEVEN = 7

    kernel = fresh()
    assert kernel(Kind.SEVEN) == kernel(7)
