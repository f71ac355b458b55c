"""Input past a limit is refused before it is all read, and long reading can be stopped."""

import pytest

from pyml import read_table
from pyml._core.steps import run
from pyml.table import _limits
from pyml.table._read import reading
from tests.support.tables import ods, xlsx, zipped


def progress_at_refusal(content, cause):
    shares = [0.0]
    with pytest.raises(ValueError, match=cause):
        shares.extend(step.progress for step in reading(content))
    return shares[-1]


def test_a_file_past_100_megabytes(tmp_path):
    path = tmp_path / "large.csv"
    with path.open("wb") as file:
        file.truncate(100_000_001)
    assert progress_at_refusal(path, "limit of 100 MB") == 0


@pytest.mark.parametrize("n_columns", [2_001, 1_500_000])
def test_too_many_columns(n_columns):
    assert progress_at_refusal(b",".join([b"1"] * n_columns), "limit of 2,000 columns") == 0


def test_2000_columns_pass():
    assert read_table((b",".join([b"7"] * 2_000) + b"\n") * 2).shape == (2, 2_000)


def test_too_many_rows_are_refused_soon_after_the_limit():
    assert progress_at_refusal(b"a,b\n" + b"1,2\n" * 5_000_000, "limit of 500,000 rows") < 0.04


def test_too_many_cells():
    row = b",".join([b"7"] * 1_000) + b"\n"
    assert progress_at_refusal(row * 20_000, "limit of 10,000,000 cells") < 0.16


def test_titles_header_and_totals_do_not_count_as_rows(monkeypatch):
    monkeypatch.setattr(_limits, "MAX_ROWS", 30)
    assert len(read_table(b"Title\n\na,b\n" + b"1,2\n" * 30 + b"Total,60")) == 30
    with pytest.raises(ValueError, match="limit of 30 rows"):
        read_table(b"a,b\n" + b"1,2\n" * 31)


def test_a_workbook_is_measured_as_unpacked():
    content = zipped({f"xl/worksheets/sheet{n}.xml": bytes(10_000_001) for n in range(10)})
    assert len(content) < 200_000
    assert progress_at_refusal(content, "Unpacked.*limit of 100 MB") == 0


def test_a_stray_cell_far_from_the_table():
    rows = '<row r="1"><c r="A1"><v>1</v></c></row><row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'
    assert progress_at_refusal(xlsx({"S": rows}), "1,048,576 rows and 16,384 columns") == 0


def test_repeated_ods_cells_count_only_if_filled():
    block = (
        '<table:table-row table:number-rows-repeated="{}">'
        '<table:table-cell table:number-columns-repeated="{}" {}/></table:table-row>'
    )
    filled = 'office:value-type="float" office:value="7"'
    assert progress_at_refusal(ods({"S": block.format(10**6, 1000, filled)}), "10,000,000 cells") == 0
    assert read_table(ods({"S": block.format(3, 2, filled) + block.format(10**6, 1000, "")})).shape == (3, 2)


def test_reading_pauses_with_rising_progress():
    content = b"n,name\n" + b"".join(b"%d.5,x%d\n" % (row, row) for row in range(60_000))
    shares = [step.progress for step in reading(content)]
    assert len(shares) > 20
    assert shares == sorted(shares)
    assert 0 <= shares[0] < 0.5 < shares[-1] <= 1
    assert run(reading(content))["n"][-1] == 59_999.5
