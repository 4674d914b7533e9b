// A page of panels, in bands of columns, between a title and a footer.
#let margin = 11mm
#let step-size = 10.5pt
#let least-size = 9pt
#let long-strip = 8 // columns
#let longest-strip = 10

#set page(paper: content.paper, margin: margin)
#set text(size: step-size)
#set block(spacing: 0.8em)

// The table of calls, or a grid.
#let is-odds(it) = it.kind == "grid" or (it.kind == "table" and it.rows.len() > 12)

#let draw(it, size, air) = if it.kind == "line" {
  par(cell(it))
} else if it.kind == "grid" {
  layout(room => {
    // Two digits and the gap beside them need 1.9 em.
    let fitting = room.width / (it.columns.len() + 1.2) / 1.9
    set text(size: calc.max(least-size, calc.min(size, fitting)))
    chance-grid(it, air)
  })
} else if is-odds(it) {
  set text(size: calc.max(size, 10pt))
  // Each heading on two lines.
  let halved(name) = {
    let words = name.split(" ")
    let half = calc.ceil(words.len() / 2)
    text(size: 10pt, (words.slice(0, half), words.slice(half)).map(some => some.join(" ")).join("\n"))
  }
  plain-table(it, air, heading: halved)
} else {
  // A long strip has no room for large type, and a full page has none for air.
  let is-long = it.sides.len() > long-strip
  set text(size: if is-long { 10pt } else { 1em - 0.5pt })
  let air = if size == least-size { 0.22 } else { 0.36 }
  // In the longest, each range of dice takes two lines, so that the rows' names need only one.
  let stacked(name) = if it.sides.len() > longest-strip { name.replace("–", "–\n") } else { name }
  context plain-table(it, air * text.size, heading: stacked)
}

#let panel(it, size, air) = {
  if it.title != "" {
    let names-a-grid = it.blocks.first().kind == "grid"
    block(
      sticky: true,
      width: 100%,
      below: 0.55em,
      inset: (top: if names-a-grid { 0pt } else { 0.55em }),
      stroke: (top: if not names-a-grid { 1.3pt }),
      text(size: if names-a-grid { 10pt } else { 1.2em }, strong(it.title)),
    )
  }
  for each in it.blocks { draw(each, size, air) }
}

#let title = {
  let letters = content.title.clusters().len()
  let size = 22pt
  if letters > 30 { size = 14pt }
  if letters > 70 { size = 11pt }
  block(below: 1em, grid(
    columns: (1fr, auto),
    column-gutter: 1em,
    align: bottom,
    text(size: size, breaking(strong(content.title))),
    content.reading,
  ))
}

#let footer = block(breakable: false, above: 0.9em, {
  set text(size: least-size)
  breaking((content.key, ..content.footer).filter(line => line != "").join(linebreak()))
})

#let bands(some, size, air) = for band in some {
  block(below: 1.05em, grid(
    columns: band.map(column => column.width * 1fr),
    column-gutter: 5mm,
    ..band.map(column => column.panels.map(each => panel(each, size, air)).join()),
  ))
}

