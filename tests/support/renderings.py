"""A 5E stat block in Markdown, laid out again as other sites and PDFs have it."""

import re
import textwrap

_TABLE = re.compile(r"<table.*?</table>", re.DOTALL)
_SECTION = re.compile(r"^#* *(?:Traits|Actions|Legendary Actions)\n", re.MULTILINE)
_LABEL = re.compile(
    r"^(Armor Class|AC|Hit Points|HP|Speed|Skills|Senses|Languages|Challenge|CR|Saving Throws"
    r"|Immunities|Resistances|Damage \w+|Condition \w+) ",
    re.MULTILINE,
)
LORE = (
    "Few who have met one care to speak of it, and those few do not agree on what they saw out"
    " there among the reeds.\n\nOld Tales. Shepherds leave bread for it at midwinter."
)


def _rows(table):
    rows = re.findall(r"<tr.*?</tr>", table, re.DOTALL)
    cells = [re.findall(r"<t[dh][ >].*?</t[dh]>", row) for row in rows]
    return [[re.sub(r"<[^>]*>", "", cell) for cell in row] for row in cells]


def _with_tables(text, layout):
    return _TABLE.sub(lambda found: layout(_rows(found[0])), text)


def pipe_tables(text):
    """Return Markdown with no HTML in it."""

    def layout(rows):
        lines = ["|" + "|".join(row) + "|" for row in rows]
        return "\n".join([lines[0], "|:---:" * len(rows[0]) + "|", *lines[1:]])

    text = _with_tables(text, layout).replace("<hr>", "___")
    return re.sub(r" ?<br>|&emsp;", "", text)


def homebrewery(text):
    """Return the stat blocks as quotations, with their heads as lists."""
    text = re.sub(r"^(\*\*[A-Z])", r"- \1", pipe_tables(text), flags=re.MULTILINE)
    return "___\n" + "\n".join(f"> {line}".rstrip() for line in text.split("\n"))


def homebrewery_frames(text):
    """Return the stat blocks in the Homebrewery's newer markup."""
    text = re.sub(r"^(\*\*[A-Z][\w ]+\*\*) ", r"\1 :: ", pipe_tables(text), flags=re.MULTILINE)
    return "{{monster,frame\n" + text.replace("\n\n", "\n:\n") + "\n}}\n"


def web_markup(text):
    """Return the stat blocks as a page's source."""
    text = re.sub(r"^#+ (.*)", r"<h3>\1</h3>", text, flags=re.MULTILINE)
    text = re.sub(r"\*\*[*_](.+?)[*_]\*\*", r"<em><strong>\1</strong></em>", text)
    text = re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", text)
    return "".join(f"<p>{each}</p>" for each in text.split("\n\n"))


def _bare(text, between_cells):
    text = _with_tables(text, lambda rows: "\n".join(map(between_cells.join, rows)))
    text = re.sub(r"\[([^\]]*)\]\([^)]*\)", r"\1", text)
    text = re.sub(r"^(?:#+|-) +", "", text, flags=re.MULTILINE)
    return re.sub(r" ?<br>|<hr>|&emsp;|[*_]", "", text)


def plain(text):
    """Return the words alone, with a table's cells parted by tabs."""
    return _bare(text, "\t")


def web_page(text):
    """Return what a browser copies: a line for each cell, lost spaces, and curled quotes."""
    text = _LABEL.sub(r"\1", _bare(text, "\n"))
    text = re.sub(r"(Attack:|Roll:|Hit:|Throw:|Failure:|Success:) ", r"\1", text)
    text = re.sub(r"(?<=\.) (?=Melee|Ranged)", "", text)
    return "\ufeff" + text.replace("'", "’").replace("\n", "\r\n")


def pdf(text, width=52):
    """Return what a PDF's reader copies: short lines, with no gap between paragraphs."""
    lines = []
    for line in _bare(text, " ").replace("fi", "ﬁ").split("\n"):
        lines += textwrap.wrap(line, width)
    return "\n".join(lines)


def wide_pdf(text):
    """Return a PDF's text with its lines broken in other places, and headings in capitals."""
    return _SECTION.sub(lambda found: found[0].upper(), pdf(text, 67))


def without_headings(text):
    """Return plain text that has lost the headings which its wording can stand in for."""
    return _SECTION.sub("", plain(text))


def with_lore(text):
    """Return plain text with some paragraphs after it."""
    return f"{plain(text)}\n\n{LORE}\n"


RENDERINGS = (
    pipe_tables,
    homebrewery,
    homebrewery_frames,
    web_markup,
    plain,
    web_page,
    pdf,
    wide_pdf,
    without_headings,
    with_lore,
)
