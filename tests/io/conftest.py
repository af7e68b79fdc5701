import openpyxl
import pytest


@pytest.fixture
def save(tmp_path):
    """Text as a file, or a dict of sheets as a workbook."""

    def save(content, encoding="utf-8"):
        path = tmp_path / "predictions"
        if isinstance(content, str | bytes):
            path.write_bytes(content.encode(encoding) if isinstance(content, str) else content)
            return path
        book = openpyxl.Workbook()
        for name, rows in content.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        book.save(path)
        return path

    return save
