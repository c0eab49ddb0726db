"""`functools.cached_property` without its lock, which costs a microsecond before Python 3.12."""

from typing import TYPE_CHECKING

__all__ = ["lazy"]

if TYPE_CHECKING:
    from functools import cached_property as lazy
else:
    from functools import cached_property

    class lazy(cached_property):
        """A property that is worked out when it is first read, and then kept."""

        def __get__(self, instance, owner=None):
            if instance is None:
                return self
            value = instance.__dict__[self.attrname] = self.func(instance)
            return value
