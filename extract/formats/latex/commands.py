"""What the commands and environments of LaTeX and its common packages do to text.

A command that is not listed prints its symbol if it has one. What its braces hold is printed as text.
"""

from typing import Any


def _each(groups: dict[str, Any], form: str = "\\{}") -> dict[str, Any]:
    return {form.format(name): value for names, value in groups.items() for name in names.split()}


# The arguments that print nothing: * is a star, o is in square brackets, m is mandatory,
# and d is a bare length such as 3pt.
SILENT_ARGUMENTS: dict[str, str] = _each(
    {
        "vspace arrayrulecolor thispagestyle pagestyle bibliographystyle linespread pagenumbering": "*om",
        "color cellcolor columncolor colorbox includegraphics includepdf captionsetup hypersetup": "*om",
        "sisetup thanks author affiliation affil address institute email date keywords nocite index": "*om",
        "documentclass documentstyle usetikzlibrary tikzset pgfplotsset lstset setlist graphicspath": "*om",
        "phantom vphantom hphantom noalign fontfamily fontshape href scalebox rotatebox adjustbox": "om",
        "typeout todo marginpar cmidrulewidth titlerunning authorrunning icmltitlerunning icmlkeywords": "om",
        "stepcounter refstepcounter lstinputlisting tikz pgfmathsetmacro ccsdesc Description": "om",
        "rowfont setstretch extracolsep SetCell SetRow hyperlink hypertarget cline": "om",
        "rowcolor": "omoo",
        "bigstrut": "o",
        "setlength addtolength addtocounter fontsize resizebox fcolorbox rule markboth newlength": "*omm",
        "icmlauthor icmlaffiliation icmlcorrespondingauthor colorlet crefname Crefname": "mm",
        "definecolor rowcolors addcontentsline": "*ommm",
        "newtheorem": "*momo",
        "parbox": "ooom",
        "raisebox": "moo",
        "makebox framebox makecell thead shortstack Gape footnotemark hyperref linebreak pagebreak": "*oo",
        "vskip kern arrayrulewidth tabcolsep baselineskip fboxsep parindent parskip looseness": "d",
        "abovecaptionskip belowcaptionskip aboverulesep belowrulesep extrarowheight vrule hrule": "d",
        "left right big Big bigl bigr mathrm text mathit mathcal mathbb hat bar tilde vec mbox": "",
        "centering small footnotesize scriptsize tiny large Large normalsize maketitle noindent": "",
        "sc rm sf tt cal scshape rmfamily sffamily ttfamily upshape LARGE huge Huge smaller indent": "",
        "nobreak newpage clearpage raggedright raggedleft arraybackslash displaystyle hfil bgroup": "",
        "texttt textsc textsf textrm textnormal protect relax selectfont strut today": "",
    }
)
SPACES: dict[str, str] = _each(
    {
        "quad qquad enspace thinspace space hfill newline , ; : > smallskip medskip bigskip and": "",
        "hspace": "*m",
        "hskip": "d",
        "\\": "*o",
    }
) | dict.fromkeys(("\\ ", "\\\n", "\\\t", "~", "&"), "")
STYLE_COMMANDS: dict[str, dict[str, Any]] = _each(
    {
        "textbf mathbf bm boldsymbol pmb mathbold": {"bold": True},
        "textit emph textsl": {"italic": True},
        "underline uline ul uuline underbar dashuline": {"underline": True},
        "textsuperscript tnote": {"script": "raised"},
        "textsubscript": {"script": "lowered"},
    }
)
STYLE_SWITCHES: dict[str, dict[str, Any]] = _each(
    {
        "bf bfseries boldmath": {"bold": True},
        "it itshape em sl slshape": {"italic": True},
        "normalfont mdseries": {"bold": False},
    }
)
SYMBOLS: dict[str, str] = _each(
    {
        **{"checkmark Checkmark CheckmarkBold cmark": "✓", "XSolidBrush XSolid xmark": "✗"},
        **{"dag dagger textdagger": "†", "ddag ddagger textdaggerdbl": "‡"},
        **{"ast star textasteriskcentered": "*", "S textsection": "§", "P textparagraph": "¶"},
        **{"diamond": "⋄", "triangle": "△", "sharp": "♯", "percent %": "%", "textpm mypm": "±"},
        **{"etal": "et al. ", "eg": "e.g. ", "ie": "i.e. ", "vs": "vs. ", "etc": "etc. ", "wrt": "w.r.t. "},
        **{"textless lt": "<", "textgreater gt": ">", "le leq leqslant": "≤", "ge geq geqslant": "≥"},
        **{"! - / @ ( )": "", "textminus": "−", "to rightarrow": "→", "Delta": "Δ"},
    }
)
ACCENTS = frozenset(f"\\{name}" for name in "' ` ^ \" ~ = . c v u H k r".split())
CITATIONS: dict[str, bool] = _each(  # whether it is part of the sentence, as in "Lee et al. (2019) show"
    {
        "cite citep parencite autocite shortcite citeyearpar citeyear citenum footcite supercite": False,
        "citet newcite textcite citealt citealp citeauthor Citet Citeauthor namecite citeA": True,
    }
)
REFERENCES: dict[str, bool] = _each({"ref eqref subref": False, "autoref cref Cref vref Autoref": True})
ACRONYMS = frozenset(
    f"\\{name}" for name in "gls Gls glspl acrshort acrlong acrfull ac acs acp acl acf".split()
)
HEADINGS: dict[str, int] = _each({"chapter section": 0, "subsection": 1, "subsubsection": 2})
# The arguments of a rule between rows.
RULES: dict[str, str] = _each(
    {
        "hline toprule midrule bottomrule hdashline addlinespace shline tabucline morecmidrules": "o",
        "Xhline hlineB hhline": "m",
        "specialrule": "mmm",
    }
)
PARTIAL_RULES = frozenset(("\\cline", "\\cmidrule", "\\cdashline", "\\Xcline", "\\clineB", "\\cdashlinelr"))
ROW_ENDS = frozenset(("\\\\", "\\tabularnewline", "\\cr"))

# For a table, the arguments before the one that describes its columns.
TABULARS: dict[str, str] = _each(
    {
        "tabular longtable NiceTabular tblr supertabular xtabular tabu longtabu longtblr talltblr": "o",
        "tabular* tabularx tabulary xltabular NiceTabular* NiceTabularX": "mo",
    },
    "{}",
)
TABLE_FLOATS: dict[str, str] = _each(
    {
        "table table* sidewaystable sidewaystable* SCtable margintable": "oo",
        "wraptable": "omom",
        "longtable": "",
    },
    "{}",
)
FIGURE_FLOATS: dict[str, str] = _each(
    {"figure figure* sidewaysfigure SCfigure teaserfigure marginfigure floatrow": "oo", "wrapfigure": "omom"},
    "{}",
)
PANELS: dict[str, str] = _each(
    {"subtable subfigure minipage varwidth": "ooom", "center threeparttable": "o"}, "{}"
)
ENVIRONMENT_ARGUMENTS: dict[str, str] = _each(
    {"adjustbox turn spacing multicols CJK rotate thebibliography array": "m", "CJK* adjustwidth": "mm"}, "{}"
)
SKIPPED_ENVIRONMENTS = frozenset(
    name + star
    for name in (
        "equation align eqnarray gather multline displaymath flalign alignat IEEEeqnarray algorithm overpic "
        "icmlauthorlist IEEEbiography IEEEbiographynophoto keywords keyword IEEEkeywords"
    ).split()
    for star in ("", "*")
)

# A paper may define these again to change their looks, but they still mean what they did.
UNDERSTOOD = {
    *_each({"caption label paragraph item footnote title multicolumn multirow par": None}),
    *_each({"textbf emph textit hline toprule midrule bottomrule cline cmidrule": None}),
    *_each({"cite citep citet newcite shortcite ref maketitle author abstract \\": None}),
    *HEADINGS,
    *(f"\\begin{{{name}}}" for name in (*TABULARS, *TABLE_FLOATS, "abstract", "thebibliography", "document")),
}
