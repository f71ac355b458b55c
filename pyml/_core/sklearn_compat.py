"""What lets scikit-learn's tools and scripts work with pyml, without pyml ever importing it first.

Every program loads this module, so it holds only hooks. The tables and messages behind them are in
`porting/`, which is imported when a script gives an argument or asks for a name that pyml lacks.
"""

import sys
import warnings
from collections.abc import Callable, Collection
from functools import cache, wraps
from importlib import import_module
from importlib.util import find_spec
from types import FrameType, FunctionType, ModuleType
from typing import Any, TypeVar, cast

Signal = TypeVar("Signal", bound=Exception)
Function = TypeVar("Function", bound=Callable[..., Any])

_TAKES_ANY_KEYWORD = 0x08  # inspect.CO_VARKEYWORDS, without the import.


def shared_with_sklearn(ours: type[Signal]) -> type[Signal]:
    """Return `ours`, made a subclass of scikit-learn's class of that name too if the user has loaded it."""
    theirs = getattr(sys.modules.get("sklearn.exceptions"), ours.__name__, None)
    parents: tuple[type, Any] = (ours, theirs)
    return ours if theirs is None else _joined(parents)


@cache
def _joined(parents: tuple[type, type]) -> Any:
    ours = parents[0]
    # A class made at run time cannot be pickled by name, so it crosses to another process as `ours`.
    members = {"__module__": ours.__module__, "__reduce__": lambda self: (ours, self.args)}
    return type(ours.__name__, parents, members)


def warn(message: str, category: type[Warning] = UserWarning) -> None:
    """Warn in a way that filters set for either library's class will catch."""
    warnings.warn(message, shared_with_sklearn(category), stacklevel=2)


def sklearn_tags(estimator: Any) -> Any:
    """Describe an estimator to scikit-learn. Only scikit-learn calls this, so the import costs nothing."""
    from sklearn.utils import ClassifierTags, InputTags, RegressorTags, Tags, TargetTags, TransformerTags

    kind = estimator._estimator_type
    return Tags(
        estimator_type=kind,
        target_tags=TargetTags(required=kind in ("classifier", "regressor")),
        classifier_tags=ClassifierTags() if kind == "classifier" else None,
        regressor_tags=RegressorTags() if kind == "regressor" else None,
        transformer_tags=TransformerTags() if hasattr(estimator, "transform") else None,
        input_tags=InputTags(allow_nan=estimator._allows_missing),
    )


def portable(function: Function) -> Function:
    """Let a function or method take the further arguments that `porting/arguments.py` lists for its name."""
    own, passes_others_on = _argument_names(function), function.__code__.co_flags & _TAKES_ANY_KEYWORD

    @wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        if others := [name for name in kwargs if name not in own]:
            from pyml._core.porting.arguments import refusal, rules_of

            rules = rules_of(function.__name__)
            is_method = function.__code__.co_varnames[:1] == ("self",)
            title = f"{type(args[0]).__name__}." * is_method + function.__name__
            for name in others:
                if passes_others_on and name not in rules:
                    continue
                if message := refusal(title, rules, name, kwargs.pop(name), own):
                    raise TypeError(message)
        return function(*args, **kwargs)

    return cast(Function, call)


def make_constructor_portable(cls: Any) -> None:
    """Let a class of pyml take the further arguments that `porting/arguments.py` lists for it."""
    if "__init__" not in vars(cls) or not cls.__module__.startswith("pyml."):
        return
    store, own = cls.__init__, _argument_names(cls.__init__)

    @wraps(store)
    def construct(self: Any, *args: Any, **kwargs: Any) -> None:
        others = {name: kwargs.pop(name) for name in list(kwargs) if name not in own}
        try:
            store(self, *args, **kwargs)
        except TypeError as error:
            # Python names the class that defines the constructor, which may be a private one.
            error.args = (str(error).replace(store.__qualname__, type(self).__name__),)
            raise
        for name, value in others.items():
            keep_further_argument(self, name, value, own, TypeError)

    construct.is_portable = True  # type: ignore[attr-defined]
    cls.__init__ = construct


def further_rules(estimator: Any) -> dict[str, Any]:
    """Return the rules for the arguments that scikit-learn's class has beyond this estimator's."""
    from pyml._core.porting.arguments import rules_of

    ours = next(cls for cls in type(estimator).__mro__ if cls.__module__.startswith("pyml."))
    return rules_of(ours.__name__)


def keep_further_argument(
    estimator: Any, name: str, value: Any, own: Collection[str], error: type[Exception]
) -> None:
    """Store an argument that has no effect, so that it can be read, cloned and saved. Refuse any other."""
    from pyml._core.porting.arguments import refusal

    if message := refusal(type(estimator).__name__, further_rules(estimator), name, value, own):
        raise error(message)
    setattr(estimator, name, value)
    estimator._further_arguments = tuple(sorted({name, *getattr(estimator, "_further_arguments", ())}))


def _argument_names(function: Any) -> tuple[str, ...]:
    code = function.__code__
    return tuple(
        name for name in code.co_varnames[: code.co_argcount + code.co_kwonlyargcount] if name != "self"
    )


class Explanation:
    """The message for a missing name, written only if it is shown. Most such errors end in `hasattr`."""

    def __init__(self, owner: Any, name: str) -> None:
        self.owner, self.name = owner, name

    def __str__(self) -> str:
        from pyml._core.porting.names import about_attribute, about_export

        explain = about_export if isinstance(self.owner, ModuleType) else about_attribute
        return explain(self.owner, self.name)

    def __repr__(self) -> str:
        return repr(str(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return str, (str(self),)


class PublicModule(ModuleType):
    """A module that explains the names that it lacks, and imports those of its `_HOMES` on first use."""

    def __setattr__(self, name: str, value: Any) -> None:
        # Python binds each imported module to its package, so the class spreads from `pyml` to all of them.
        is_child = type(value) is ModuleType and value.__name__ == f"{self.__name__}.{name}"
        if is_child and not name.startswith("_") and name not in ("workbench", "cli"):
            value.__class__ = PublicModule
            _hide_private_bases(value)
            for inner_name, inner in list(vars(value).items()):  # Bound while it was being imported.
                setattr(value, inner_name, inner)
        super().__setattr__(name, value)

    def __getattr__(self, name: str) -> Any:
        if home := vars(self).get("_HOMES", {}).get(name):
            return getattr(import_module(home), name)
        if name.startswith("_") or f"{self.__name__}.{name}" in sys.modules:
            raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")
        # After `import pyml`, `pyml.tree` works without an import of its own.
        if self.__name__ == "pyml" and name.isidentifier() and find_spec(f"pyml.{name}"):
            return import_module(f"pyml.{name}")
        # `from … import` would replace the message of an AttributeError, and `hasattr` needs one.
        if _is_importing_a_name(sys._getframe(1)):
            raise ImportError(str(Explanation(self, name)), name=self.__name__)
        raise AttributeError(Explanation(self, name))

    def __dir__(self) -> list[str]:
        return [*vars(self), *vars(self).get("_HOMES", ())]

    def __reduce__(self) -> tuple[Any, ...]:
        return import_module, (self.__name__,)


def _hide_private_bases(module: ModuleType) -> None:
    """Python's error for a wrong call names the class that defines the method. Hide private ones."""
    exported = [vars(module).get(name) for name in vars(module).get("__all__", ())]
    classes = {one for one in exported if isinstance(one, type)}
    for base in {base for cls in classes for base in cls.__mro__} - classes:
        if base.__module__.startswith(f"{module.__name__}._"):
            for name, method in vars(base).items():
                while isinstance(method, FunctionType) and not name.startswith("_"):
                    method.__qualname__, method = name, getattr(method, "__wrapped__", None)


def _is_importing_a_name(frame: FrameType) -> bool:
    from opcode import opmap

    return frame.f_code.co_code[frame.f_lasti] == opmap["IMPORT_FROM"]


class MissingModules:
    """The last finder on `sys.meta_path`. It finds nothing, and explains the modules that pyml lacks."""

    @staticmethod
    def find_spec(name: str, path: Any = None, target: Any = None) -> None:
        parent = sys.modules.get(name.rpartition(".")[0])
        # `importlib.util.find_spec` asks too, and must get None for an answer.
        if isinstance(parent, PublicModule) and sys._getframe(2).f_code.co_name != "find_spec":
            from pyml._core.porting.names import about_module

            raise ModuleNotFoundError(about_module(name), name=name)
