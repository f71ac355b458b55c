"""What may follow `pyml` on a command line."""

import json
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence

from pyml import __version__
from pyml.table._options import BY_COLUMN, LISTS, merged
from pyml.workbench.catalog import AUTO, MODELS
from pyml.workbench.common.link_settings import Settings

_FILE = "a CSV, TSV, text, Excel or ODS file"
_READING = "an override for reading the file, such as read.encoding=cp1252"
_COLUMN_LISTS = ("data.drop", "data.keep")


def parse(argv: Sequence[str] | None) -> Namespace:
    parser = ArgumentParser(prog="pyml", description="Read a table, fit a model to it, and predict new rows.")
    parser.add_argument("--version", action="version", version=f"pyml {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, about: str, setting: str) -> ArgumentParser:
        own = commands.add_parser(name, help=about, description=f"{about.capitalize()}.", allow_abbrev=False)
        own.add_argument("--set", action="append", default=[], type=_pair, metavar="NAME=VALUE", help=setting)
        return own

    inspect = command("inspect", "show a file's columns, their kinds, and how it was read", _READING)
    inspect.add_argument("file", metavar="FILE", help=_FILE)

    fit = command("fit", "fit a model and print its scores", "a setting as in a link, such as max_depth=6")
    fit.add_argument("file", metavar="FILE", help=_FILE)
    fit.add_argument("--target", metavar="COL", help="the column to predict; leave it out to cluster")
    fit.add_argument("--model", metavar="ID", help=f"{AUTO} to find the best, or one of {', '.join(MODELS)}")
    fit.add_argument("--out", metavar="MODEL.json", help="save the model, with its preparation, here")
    fit.add_argument("--rows-out", metavar="FILE.csv", help="save the file's rows with their results here")
    fit.add_argument("--json", action="store_true", help="print the rows, scores and warnings as JSON")

    compare = command("compare", "rank models by cross-validation", "a setting, such as goal.metric=auc")
    compare.add_argument("file", metavar="FILE", help=_FILE)
    compare.add_argument("--target", metavar="COL", required=True, help="the column to predict")
    compare.add_argument("--json", action="store_true", help="print the models and their scores as JSON")
    compare.set_defaults(model=None)

    predict = command("predict", "print a file's rows with their predictions", _READING)
    predict.add_argument("model", metavar="MODEL.json", help="from pyml fit, the workspace or pyml.save")
    predict.add_argument("file", metavar="FILE", help=_FILE)
    predict.add_argument("--reasons", type=int, metavar="N", help="add the N largest reasons for each row")
    arguments = parser.parse_args(argv)
    settings: dict[str, str] = {}
    for key, text in arguments.set:
        settings[key] = _repeated(key, settings[key], text) if key in settings else text
    arguments.set = list(settings.items())
    return arguments


def _repeated(key: str, earlier: str, later: str) -> str:
    """Merge the lists or mappings of a setting that is given twice. Of other values, the later wins."""
    both, name = (Settings({key: earlier}), Settings({key: later})), key.removeprefix("read.")
    if key in _COLUMN_LISTS:
        return json.dumps(list(dict.fromkeys(column for own in both for column in own.names(key))))
    if key != name and name in (*BY_COLUMN, *LISTS):
        return json.dumps(merged(name, *(own.structure(key) for own in both)))
    return later


def _pair(text: str) -> tuple[str, str]:
    name, sign, value = text.partition("=")
    if not (name and sign):
        raise ArgumentTypeError(f"{text!r} must read NAME=VALUE, such as seed=1")
    return name, value
