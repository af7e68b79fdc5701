import re

from bs4 import BeautifulSoup


def rows_of(html):
    """Each table's rows by their first cell, and the tables by their second heading."""
    tables = {}
    for table in BeautifulSoup(html, "html.parser").find_all("table"):
        header, *rows = ([cell.text for cell in row.find_all(["th", "td"])] for row in table.find_all("tr"))
        tables[header[1]] = {name: cells for name, *cells in rows}
    return tables


def text_of(html):
    """As a browser shows it, where a line break in the source is a space."""
    return re.sub(r" *\n\s*", " ", BeautifulSoup(html, "html.parser").text)
