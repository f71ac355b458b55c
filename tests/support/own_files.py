"""Files such as a user would open, and the output of the scripts that are exported for them."""

import csv
import hashlib
import io

import numpy as np

from pyml.workbench.data import file_cache

HOSTILE = [
    '"""); raise SystemExit(9) #',
    "</title><script>alert(1)</script>",
    "=HYPERLINK(A1)",
    "it's {a} \\",
    "__proto__",
]


def as_csv(columns, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([list(columns), *zip(*columns.values(), strict=True)])
    return text.getvalue().encode()


def from_csv(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def remembered(content):
    name = hashlib.sha256(content).hexdigest()[:32]
    file_cache.remember(name, content)
    return name


def opened_as(content, target=None, **settings):
    """The settings of a link to a file, which may be given as its columns."""
    content = content if isinstance(content, bytes) else as_csv(content)
    named = {"data": "file", "data.file": remembered(content), "data.name": "rows.csv"}
    return named | ({"data.target": target} if target else {}) | settings


def customers(n=160, seed=0):
    """Columns of every kind, with gaps in the inputs and in both targets (`churn` and `spend`)."""
    random = np.random.default_rng(seed)
    age, income = random.integers(18, 80, n), random.normal(50, 12, n).round(1)
    plan = random.choice(["Basic", "Plus", "Max"], n)
    risk = (age - 50) / 12 + (plan == "Basic") + random.normal(0, 0.5, n)
    spend = 2 * income + 30 * (plan == "Max") + random.normal(0, 8, n)

    def with_gaps(values, every):
        return ["" if index % every == 5 else value for index, value in enumerate(values.tolist())]

    return {
        "customer_id": range(1001, 1001 + n),
        "age": with_gaps(age, 17),
        "income": income,
        "plan": with_gaps(plan, 19),
        "shop": random.choice(list("ABCDEFGHIJKL"), n),
        "joined": np.datetime64("2022-01-01") + random.integers(0, 700, n) * np.timedelta64(1, "D"),
        "spend": with_gaps(spend.round(2), 29),
        "churn": with_gaps(np.where(risk > 0.3, "yes", "no"), 23),
    }


def rare_event(n=2400):
    """About 3% say Yes. `signal` ranks them well, but hardly ever makes Yes the likelier answer."""
    random = np.random.default_rng(0)
    signal, noise = random.normal(size=(2, n)).round(2)
    is_yes = random.random(n) < 1 / (1 + np.exp(4.2 - 1.2 * signal))
    return {"signal": signal, "noise": noise, "buys": np.where(is_yes, "Yes", "No")}


def hostile_columns(n=160):
    """The last column is the target. Labels and names alike would do harm if they were taken for code."""
    random = np.random.default_rng(0)
    x = random.normal(size=n).round(3)
    labels = np.where(x + random.normal(0, 0.5, n) > 0, "<img src=x onerror=alert(1)>", "=1+1")
    others = [random.normal(size=n).round(3), random.choice(["@SUM(A1)", "<b>&amp;"], n), random.random(n)]
    return dict(zip(HOSTILE, [x, *others, labels], strict=True))


def printed_scores(output):
    """Read lines such as `test accuracy: 0.9`."""
    pairs = (line.split(": ") for line in output.splitlines() if ": " in line)
    return {name: float(value) for name, value in pairs}
