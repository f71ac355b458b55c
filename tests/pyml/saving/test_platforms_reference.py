"""Native Python and Pyodide, whose integers differ in width, open each other's files."""

import pytest

from tests.support.model_files import check_file, read_files, run_in_pyodide, write_files


@pytest.mark.needs_build
def test_files_cross_between_platforms(tmp_path):
    write_files(tmp_path)
    run_in_pyodide(tmp_path)
    assert len(read_files(tmp_path, 32)) == len(read_files(tmp_path, 64)) > 0
    for text in read_files(tmp_path, 32):
        check_file(text)
