"""What the assignment screen reads: kits, their briefs, and the CSV files that they write."""

import io
import json
import re
import time
import zipfile
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from mazepup.basics.errors import BadValueError
from mazepup.lab.screens.assignment.brief import brief_html
from mazepup.lab.screens.assignment.kits import read_kit, unpacked
from mazepup.lab.screens.assignment.sheets import Sheet

STORED = Path(__file__).parents[1] / "stored" / "version-1" / "coursework"
RELEASED = (STORED / "assignment" / "hand-out" / "boxpushing-s1.zip").read_bytes()
FILES = {
    "README.md": "# Stairs\n",
    "learner.py": "x = 1\n",
    "kit/__init__.py": "",
    "kit/worlds/stairs.py": "TOP = 4\n",
    "kit/task.json": json.dumps({"version": 2, "student": "u1", "title": "Stairs"}),
}


def zipped(files, folder="stairs/"):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            if content is not None:
                archive.writestr(folder + name, content)
    return data.getvalue()


def with_a_password(data):
    flags = re.compile(rb"(PK\x01\x02....)\x00", re.DOTALL)  # The first bit of each entry's flags says so.
    return flags.sub(lambda entry: entry[1] + b"\x01", data)


@pytest.mark.parametrize(
    "data",
    [
        zipped(FILES, folder=""),
        zipped(FILES, folder="./"),
        zipped(FILES, folder="Downloads/stairs (1)/"),
        zipped({name.replace("/", "\\"): text for name, text in FILES.items()}, folder="stairs\\"),
        zipped(FILES | {"kit/": "", ".DS_Store": "x", "kit/__pycache__/a.pyc": "x", "__MACOSX/kit/task.json": "x"}),
        zipped(FILES | {"report.pdf": "old", "results/table.csv": "old", "submission-u1.zip": "old"}),
    ],
    ids=["no folder", "tar", "deep folder", "Windows", "macOS", "worked in"],
)
def test_a_kit_that_has_been_zipped_again_is_the_same_kit(data):
    kit = read_kit("stairs.zip", data)
    assert kit == read_kit("stairs.zip", zipped(FILES)) == unpacked("stairs.zip", kit.packed())
    assert (kit.title, kit.student, kit.skeleton, set(kit.files)) == ("Stairs", "u1", "x = 1\n", set(FILES))


def test_a_skeleton_saved_by_notepad_reads_the_same():
    assert read_kit("a.zip", zipped(FILES | {"learner.py": "\ufeffx = 1\r\n"})).skeleton == "x = 1\n"


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "is not a zip"),
        (b"%PDF-1.4", "is not a zip"),
        (RELEASED[:-200], "is damaged. Download it again"),
        (RELEASED[:200] + bytes(50) + RELEASED[250:], "is damaged. Download it again"),
        (zipped({"essay.txt": "words"}), "is not a kit, because it has no kit/task.json"),
        ((STORED / "submissions" / "submission-s1.zip").read_bytes(), "is a submission, not a kit"),
        (zipped({"boxpushing-s1.zip": RELEASED}), "holds other zips"),
        (zipped(FILES | {"other/kit/task.json": "{}"}), "more than one kit"),
        (zipped(FILES | {"../outside.py": ""}), "leads out of its folder"),
        (zipped(FILES, folder="/"), "leads out of its folder"),
        (zipped(FILES | {"big.txt": bytes(5_000_001)}), "up to 200 files, and 5 MB"),
        (zipped(FILES | {f"{number}.txt": "" for number in range(200)}), "up to 200 files, and 5 MB"),
        (with_a_password(zipped(FILES)), "has a password"),
        (zipped(FILES | {"learner.py": None}), "has no learner.py"),
        (zipped(FILES | {"kit/task.json": "[1"}), "kit/task.json is damaged"),
        (zipped(FILES | {"kit/task.json": "{}"}), "kit/task.json is damaged"),
        (zipped(FILES | {"README.md": "é".encode("cp1252")}), "README.md is not UTF-8"),
        (zipped(FILES | {"README.md": "a" * 200_001}), "at most 200,000 letters"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_zip_that_is_no_kit_is_refused_with_the_reason(data, words):
    with pytest.raises(BadValueError, match=re.escape(words)):
        read_kit("mine.zip", data)


OWN_BRIEF = """\
# Stairs for A \\*star\\* \\<b\\>

A *short* and **very `bold`** line, where a_b_c, 2 * 3 * 4 and _this_ are in
3. no list. See [the book](https://example.org/a?b=1&c=2).

- one
  - inside, and
    carried on
- two
lazily

3. three

   ```python
   if a < b:

       pass
   ```
4. four

> Quoted **words**
> go on.

    indented(code)

---

Name | Sum
--|:-:
`a \\| b` | <script>alert(1)</script>
![picture](x) | [link](javascript:alert(1))
"""


def outline(html):
    """Tags and words, less the differences that are meant: headings' levels, and paragraphs in lists."""
    html = re.sub(r"<pre[^>]*>(?:<code[^>]*>)?(.*?)(?:</code>)?</pre>", r"<pre>\1</pre>", html, flags=re.DOTALL)
    html = re.sub(r' (?:scope|style|target|rel)="[^"]*"|</?p>| ?/(?=>)', "", html)
    return re.findall(r"<[^>]*>|[^<\s]+", re.sub(r"(</?h)\d", r"\1", html.replace("</p><p>", " ")))


@pytest.mark.parametrize(
    "brief", [read_kit("kit.zip", RELEASED).brief, OWN_BRIEF.replace("(x)", "")], ids=["0.1.0", "own"]
)
def test_a_brief_is_drawn_as_a_markdown_library_draws_it(brief):
    library = MarkdownIt("commonmark", {"html": False}).enable("table")
    assert outline(brief_html(brief).replace("</p>", " </p>")) == outline(library.render(brief))


def test_a_briefs_text_stays_text():
    html = brief_html(OWN_BRIEF + '\n<img src=x onerror="alert(1)"> [a](https://a"onclick="b) <!--part x-->')
    assert re.findall(r'<(?:script|img|!--)|href="(?!https:)|"onclick', html) == []
    assert "&lt;script&gt;alert(1)" in html


@pytest.mark.parametrize("piece", ["- ", "> ", "*a ", "**a ", "[a](", "`", " _a", "|-", "- - x"])
def test_an_odd_brief_is_drawn_quickly(piece):
    began = time.process_time()
    assert brief_html("a|b\n" + piece * 5000 + "end")
    assert time.process_time() - began < 2


def test_rows_with_the_same_episode_become_a_line_for_each_state():
    sheet = Sheet(
        b"episode,test,row,column,box,up,down\n"
        b"1,-9,0,0,5,,-1\n1,-9,0,1,5,-2,-3\n1,-9,1,0,6,-2,-3\n2,-7,0,0,5,-4,-5\n2,-7,0,1,5,-6,nan\n2,-7,1,0,6,-1,-3\n"
    )
    assert (sheet.keys, list(sheet.columns)) == (["row", "column", "box"], ["test", "up", "down"])
    assert sheet.curve("up", "0, 0, 5")[1:3] == ([2], [-4])  # An empty cell is a gap, not a 0.
    assert sheet.curve("down", "0, 1, 5")[1:3] == ([1], [-3])
    assert [sheet.is_shared(name) for name in sheet.columns] == [True, False, False]


@pytest.mark.parametrize("data", [b"", b"a,b\n", b"a,b\n1\n", b"\xff\xfe", b"a,b\nx,y\n", b"a\n1\n", b"a,b\nx,1\n"])
def test_a_file_with_nothing_to_draw_has_no_columns(data):
    assert Sheet(data).columns == {}
