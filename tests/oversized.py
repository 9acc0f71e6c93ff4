"""Files that are small to send, and would be large or slow to read."""

import struct
from io import BytesIO
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

from openpyxl import Workbook

# With a column that each reader needs, so that one file serves for all of them.
HEADER = "full name,question,answer,round,action,seat,amount"
SHEET, STYLES, TEXTS = "xl/worksheets/sheet1.xml", "xl/styles.xml", "xl/sharedStrings.xml"
MB = 1 << 20


def workbook(part=SHEET, before="</sheetData>", piece="", times=0, around=("", ""), **options):
    """A good workbook, with `piece` so many times in one of its parts."""
    book = Workbook()
    book.active.append(HEADER.split(","))
    book.active.append(["Ana", "Who?", "Ana", 1, "bet", 1, 5])
    book.save(plain := BytesIO())
    with ZipFile(plain) as source:
        parts = {name: source.read(name) for name in source.namelist()}
    if TEXTS not in parts:
        main = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
        kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
        parts[TEXTS] = f'<sst xmlns="{main}"></sst>'.encode()
        listed = f'<Override PartName="/{TEXTS}" ContentType="{kind}"/></Types>'.encode()
        parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace(b"</Types>", listed)
    if shared := options.get("shared"):
        head, _, rest = parts[TEXTS].partition(b">")
        parts[TEXTS] = head + f"><si><t>{shared}</t></si>".encode() + rest
    with ZipFile(made := BytesIO(), "w", options.get("method", ZIP_DEFLATED)) as target:
        for name, content in parts.items():
            head, mark, tail = content.partition(before.encode())
            if name != part:
                target.writestr(name, content)
                continue
            assert mark
            with target.open(name, "w") as written:
                written.write(head + around[0].encode())
                at_once = max(1, MB // max(len(piece), 1))
                for done in range(0, times, at_once):
                    written.write(piece.encode() * min(at_once, times - done))
                written.write(around[1].encode() + mark + tail)
        for number in range(options.get("more_parts", 0)):
            target.writestr(str(number), "")
    return made.getvalue()


def understated(content, part):
    """The zip's directory says that the part is 2 KB."""
    size_at = content.rindex(part.encode()) - 46 + 24
    return content[:size_at] + struct.pack("<I", 2048) + content[size_at + 4 :]


def swollen(part, megabytes):
    before = {SHEET: "</sheetData>", STYLES: "</cellXfs>", TEXTS: "</sst>"}[part]
    return workbook(part, before, " ", megabytes * MB)


def one_text_in_every_cell():
    row = "<row>" + '<c t="s"><v>0</v></c>' * 7 + "</row>"
    return workbook(piece=row, times=400, shared="x" * 32_000)


# Each with words of its refusal. All are under 1 MB, and pass the check of their unzipped size.
TABLES = {
    "endless styles": (lambda: workbook(STYLES, "</cellXfs>", "<xf/>", MB), "600000"),
    "an endless row": (
        lambda: workbook(piece="<c/>", times=2 * MB, around=("<row>", "</row>")),
        "00000 ",
    ),
    "very many parts": (lambda: workbook(more_parts=9_000), "2000"),
    "a row past the last": (lambda: workbook(piece='<row r="2000000000"/>', times=1), "XLSX"),
    "bzip2": (lambda: workbook(method=ZIP_BZIP2), "XLSX"),
}
TOMLS = {
    "a key of 100,000 parts": ("a." * 100_000 + "a = 1", "16"),
    "a key of quoted parts": ("[" + '"a" . ' * 40_000 + "a]", "16"),
    "lists within lists": ("id = " + "[" * 100_000 + "]" * 100_000, "16"),
    "fewer lists within lists": ("id = " + "[" * 17 + "]" * 17, "16"),
    "a long number": ("id = " + "9" * 200_000, "100"),
    "a long number in hex": ("id = 0x" + "f" * 200_000, "100"),
    "a huge exponent": ("[table]\nmax = 1e999999999999", "100"),
    "a huge exponent of nothing": ("[table]\nmax = 0e999999", "100"),
    "an exponent past Decimal": ("[table]\nmax = 1e" + "9" * 30, "100"),
}
