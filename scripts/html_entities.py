"""Prints src/fields/xml/html_entities.inc, the named references of HTML, from Python's list of them."""

import html.entities


def rows() -> list[str]:
    named = sorted((name[:-1], text) for name, text in html.entities.html5.items() if name.endswith(";"))
    return ['{{"{}","{}"}},'.format(name, "".join(f"\\{b:o}" for b in text.encode())) for name, text in named]


def main() -> None:
    print("/* Made by scripts/html_entities.py: each name in byte order, with its text in UTF-8. */")
    line = ""
    for row in rows():
        if len(line + row) > 110:
            print(line)
            line = ""
        line += row
    print(line)


if __name__ == "__main__":
    main()
