"""Markdown that outputs have disagreed on, and secrets of each kind that a course must not leak."""

import base64
import gzip
import io
import re
from zipfile import ZipFile, is_zipfile

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

# As typed; the words that a reader must see, in order; and the element that holds some of them.
MARKDOWN = [
    ("So $$a=b$$ holds.", ["So", "holds."], None),
    ("$$c=d$$ opens a line.", ["opens a line."], None),
    ("A sum:\n$$\nx\n+ y\n$$\nends here.", ["A sum:", "ends here."], None),
    ("Water is H<sub>two</sub>O.", ["Water is HtwoO."], ("sub", "two")),
    ("Say <b>loudly</b> and <i>softly</i>.", ["Say loudly and softly."], ("b", "loudly")),
    ("A claim.[^7]\n\n[^7]: Its source.", ["A claim.7", "7 Its source."], ("sup", "7")),
    ("~~~\nfenced = [a](b.ipynb)\n~~~", ["fenced = [a](b.ipynb)"], ("pre", "fenced")),
    (r"Pay \$5 or \$10.", ["Pay $5 or $10."], None),
    ("Owe $7 and $20.", ["Owe $7 and $20."], None),
    (
        "Sign <your name> or <script>x()</script>.",
        ["Sign <your name> or <script>x()</script>."],
        None,
    ),
    (
        "Type `<details><summary>Solution</summary>` first.\n\nThe rest stays.",
        ["Type <details><summary>Solution</summary> first.", "The rest stays."],
        ("code", "<details>"),
    ),
    ("Keep `<!-- this -->` and `[c](d.md)`.", ["Keep <!-- this --> and [c](d.md)."], None),
    ("Before<!-- hush -->, after.\n\n<!--\n\nhush\n\n-->", ["Before, after."], None),
    ("```{include} ../hush.txt\nno directive\n```", ["no directive"], ("pre", "no directive")),
    (
        "% no comment\n\n(no-label)=\n\n{sub}`role`",
        ["% no comment", "(no-label)=", "{sub}role"],
        None,
    ),
    (
        "- Item<!-- hush -->, one\n\n> Cited<!-- hush\n> hush -->.",
        ["Item, one", "Cited."],
        ("li", "Item"),
    ),
    ("From ~5 to ~10, ~~struck~~.", ["From ~5 to ~10, ~~struck~~."], None),
    (
        "| x \\| y | <z> |\n|---|--:|\n| one<br>two | $9 |",
        ["x | y", "<z>", "one", "$9"],
        ("td", "$9"),
    ),
    (
        '<details class="keep">\n  <summary>A *hint*</summary>\n**Look** again.\n</details>',
        ["A hint", "Look again."],
        ("details strong", "Look"),
    ),
]
ALL_MARKDOWN = "\n\n".join(typed for typed, *_ in MARKDOWN)
N_FORMULAS = 3


def squeezed(text):
    return re.sub(r"\s", "", text)


def assert_shows_each_row(text):
    rest = squeezed(text)
    for typed, pieces, _ in MARKDOWN:
        for piece in pieces:
            _, found, rest = rest.partition(squeezed(piece))
            assert found, typed
    assert "hush" not in text
    assert "$$" not in text


def assert_html_shows_each_row(soup):
    assert_shows_each_row(soup.get_text())
    for selector, words in filter(None, (element for *_, element in MARKDOWN)):
        assert any(words in element.get_text() for element in soup.select(selector)), selector


FOLDS = [
    "<details><summary>Rozwiązanie</summary>\n\nPARSNIP\n\n</details>",
    "<details><summary>Show solution</summary>PARSNIP</details>",
    "<details><summary>_Solution_</summary>\nPARSNIP\n</details>",
    "<details>\n<!-- why -->\n<summary>Solution</summary>\nPARSNIP\n</details>",
    '<DETAILS open style="color: red">\n    <SUMMARY>PARSNIP</SUMMARY>\n</DETAILS>',
    "<details>PARSNIP<details>PARSNIP</details>[PARSNIP](marks.csv)</details>",
    "1. Add.\n   <details><summary>Answer</summary>\n\n   PARSNIP\n\n   </details>",
    "> Add. <details><summary>Answer</summary>PARSNIP</details>",
    '<details class="keep"><summary>Hint</summary><details>PARSNIP</details></details>',
    "### BEGIN SOLUTION\nPARSNIP\n### END SOLUTION",
    "=== BEGIN MARK SCHEME ===\nPARSNIP\n=== END MARK SCHEME ===",
    "```python\n### BEGIN SOLUTION\nPARSNIP\n### END SOLUTION\n```",
    "Words <!-- PARSNIP\n\n- PARSNIP --> and more.",
    "[unused]: PARSNIP.csv",
    "<details><summary>Never closed</summary>\n\nPARSNIP",
]


def plant_secrets(folder):
    """Write a lecturer's notebook, deck and files. Only data/class.csv and helper.py are needed."""
    mentions = (
        "import os, helper\n"
        "df = dict.fromkeys(['midterm', 'site', 'marks.csv'], 0)  # see 'private.txt'\n"
        "print(df['midterm'], open(os.path.join('data', 'class.csv')).read(), helper.WORD)"
    )
    stored = [new_output("stream", name="stdout", text="PARSNIP")]
    pasted = {"a.png": {"image/png": base64.b64encode(b"PARSNIP").decode()}}
    cells = [
        new_markdown_cell("# Planted"),
        new_code_cell(mentions, outputs=stored, metadata={"note": "PARSNIP"}),
        *map(new_markdown_cell, FOLDS),
        new_markdown_cell("<details>![a](attachment:a.png)</details>", attachments=pasted),
        new_markdown_cell("PARSNIP", metadata={"nbgrader": {"solution": True}}),
        new_markdown_cell("PARSNIP", metadata={"jupyter": {"source_hidden": True}}),
        nbformat.v4.new_raw_cell("PARSNIP"),
        *(new_code_cell("'PARSNIP'", metadata={"tags": [t]}) for t in ("Solutions", "hide-cell")),
        new_code_cell(
            "def f():\n    ### BEGIN SOLUTION\n    return 'PARSNIP'\n    ### END SOLUTION"
        ),
        new_code_cell("assert f()\n### BEGIN HIDDEN TESTS\n'PARSNIP'\n### END HIDDEN TESTS"),
    ]
    nbformat.write(
        new_notebook(cells=cells, metadata={"seed": "PARSNIP"}), folder / "planted.ipynb"
    )
    files = dict.fromkeys(["marks.csv", "private.txt", "data/marks.csv", "exam.md"], "PARSNIP")
    files |= {"data/class.csv": "a,b", "helper.py": "WORD = 'helped'"}
    files |= dict.fromkeys(["midterm/keys/moodle.xml", "midterm/keys/key-01.html"], "PARSNIP")
    files["slides/planted.md"] = f"## A slide\n\n{FOLDS[0]}\n\n<!-- PARSNIP -->\n"
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")


def unpacked(files):
    """Add to these files all that their archives hold."""
    found = dict(files)
    for name, content in files.items():
        if is_zipfile(io.BytesIO(content)):
            with ZipFile(io.BytesIO(content)) as archive:
                found |= unpacked({f"{name}/{n}": archive.read(n) for n in archive.namelist()})
        elif content.startswith(b"\x1f\x8b"):
            found[f"{name}/unzipped"] = gzip.decompress(content)
    return found


def every_byte_of(folder):
    paths = [path for path in folder.rglob("*") if path.is_file()]
    return unpacked({path.relative_to(folder).as_posix(): path.read_bytes() for path in paths})


def leaks_in(files):
    return [name for name, content in files.items() if re.search(b"PARSNIP|UEFSU05J", content)]
