// Lays out report.json. Its strings are only ever shown, never evaluated.
#let report = json("report.json")
#let accent = rgb("#005c91")
#let quiet = luma(80)

#set document(title: report.title, date: none)
#set text(font: "Libertinus Serif", size: 10.5pt, lang: "en", region: "gb")
#set par(justify: true, leading: 0.58em, spacing: 0.9em)
#set page(
  paper: "a4",
  margin: (x: 2.3cm, top: 2.3cm, bottom: 2.5cm),
  footer: context align(center, text(9pt, quiet, counter(page).display())),
)
#set heading(numbering: (..levels) => if levels.pos().len() == 1 { text(accent, [#levels.at(0)#h(0.4em)]) })
#show heading: set par(justify: false)
#show heading.where(level: 1): set text(13.5pt)
#show heading.where(level: 1): set block(above: 1.7em, below: 0.85em)
#show heading.where(level: 2): set text(11pt)
#show heading.where(level: 2): set block(above: 1.5em, below: 0.75em)
#show heading.where(level: 3): set text(10.5pt, style: "italic", weight: "regular")
#set list(indent: 0.3em, spacing: 0.75em)

// A very long word may break anywhere, so that it cannot leave its cell.
#let breakable(string) = string.replace(regex("\\S{23,}"), word => word.text.clusters().join("\u{200b}"))

#let caption(part) = text(9pt, {
  if part.label != "" [*#part.label.* ]
  part.caption
})

#let show-grid(part) = block(above: 1.4em, below: 1.4em, width: 100%, breakable: part.rows.len() > 21, {
  if part.caption != "" { block(sticky: true, below: 0.7em, caption(part)) }
  set text(8.5pt, number-width: "tabular")
  set par(justify: false, leading: 0.45em)
  let (header, rows) = part
  align(center, table(
    columns: if part.shares == none { header.len() } else { part.shares.map(share => share * 1fr) },
    align: (x, y) => (if part.numeric.at(x) { right } else { left }) + (if y == 0 { bottom } else { top }),
    stroke: none,
    inset: (x: if part.shares == none { 5pt } else { 4pt }, y: 3.3pt),
    table.header(table.hline(stroke: 0.8pt), ..header.map(strong), table.hline(stroke: 0.4pt)),
    ..rows.flatten().map(cell => table.cell(breakable: false, breakable(cell))),
    table.hline(stroke: 0.8pt),
  ))
})

#let show-paragraph(part) = {
  set text(8.7pt, quiet) if part.aside
  par({
    if part.lead != "" [*#part.lead* ]
    part.text
  })
}

#let show-references(items) = {
  set text(9pt)
  set par(hanging-indent: 1.2em, spacing: 0.65em, justify: false)
  for item in items { par(item) }
}

#let show-part(part, level) = {
  if part.kind == "Section" {
    heading(level: level, part.title, ..if level > 1 { (numbering: none) })
    for (at, inner) in part.blocks.enumerate() {
      if inner.at("hanging", default: false) {
        show-references(inner.items)
      } else if part.blocks.at(at + 1, default: (kind: none)).kind in ("Quotation", "Crop") {
        block(sticky: true, show-part(inner, level + 1)) // a question stays with its evidence
      } else if at == 0 and inner.at("aside", default: false) {
        block(sticky: true, show-paragraph(inner)) // a subtitle
      } else {
        show-part(inner, level + 1)
      }
    }
  } else if part.kind == "Paragraph" {
    show-paragraph(part)
  } else if part.kind == "Bullets" {
    list(tight: false, ..part.items.map(item => [#item]))
  } else if part.kind == "Grid" {
    show-grid(part)
  } else if part.kind == "Chart" {
    block(breakable: false, above: 1.4em, below: 1.4em, {
      image(part.name + ".svg", width: 100%, alt: part.alt)
      block(above: 0.5em, caption(part))
    })
  } else if part.kind == "Quotation" {
    let words = [#emph("“" + part.text + "”") #text(9pt, quiet, "(" + part.source + ")")]
    block(inset: (left: 0.8em, y: 0.15em), stroke: (left: 1pt + luma(200)), text(9.8pt, words))
  } else if part.kind == "Crop" {
    block(stroke: 0.4pt + luma(190), inset: 1pt, image(part.name + ".png", width: part.inches * 1in, alt: part.alt))
  }
}

#block(width: 100%, inset: (bottom: 1.1em), stroke: (bottom: 1pt), {
  set par(justify: false, leading: 0.4em)
  show regex("\\d{4}–\\d{4}"): box
  block(below: 1.1em, text(21pt, weight: "bold", hyphenate: false, report.title))
  text(10pt, quiet, report.subtitle)
})

#for section in report.sections { show-part(section, 1) }
