"""Usage: lxml_fields.py FILE

Prints each book's title and price as CSV, freeing the elements as it goes.
"""

import csv
import sys

from lxml import etree  # type: ignore[import-not-found, import-untyped, unused-ignore]


def main(file: str) -> None:
    rows = csv.writer(sys.stdout, lineterminator="\n")
    rows.writerow(["title", "price/@amount"])
    for _, book in etree.iterparse(file, tag="book"):
        title = book.find("title")
        rows.writerow(
            ["".join(title.itertext()) if len(title) else title.text, book.find("price").get("amount")]
        )
        book.clear()
        while book.getprevious() is not None:
            del book.getparent()[0]


if __name__ == "__main__":
    main(sys.argv[1])
