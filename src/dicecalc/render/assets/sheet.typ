// A sheet: the steps, and under them the odds, which fill the page or go on overleaf.
#let margin = 11mm
#let step-size = 10.5pt
#let front-size = 13pt
#let least-size = 9pt
#let least-air = 1.5pt
#let most-air = 7pt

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
  set text(size: 1em - 0.5pt)
  context plain-table(it, 0.36 * text.size)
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
  let size = if content.title.clusters().len() > 30 { 14pt } else { 22pt }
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

#let first-block(band) = band.first().panels.first().blocks.first()
#let has-grid(band) = first-block(band).kind == "grid"

#let bands(some, size, air) = for band in some {
  block(below: 1.05em, grid(
    columns: band.map(column => column.width * 1fr),
    column-gutter: 5mm,
    ..band.map(column => column.panels.map(each => panel(each, size, air)).join()),
  ))
}

// The largest type, and then the most air, with which `draw` fits one page. None if none does.
// Only the smallest type may be packed tight.
#let fitted(draw, may-be-tight: true) = {
  let width = page.width - 2 * margin
  let room = page.height - 2 * margin - 2pt
  let rows-in(panel) = panel.blocks.filter(is-odds).map(it => {
    it.rows.len() + it.at("groups", default: ()).len() + 1
  })
  let rows = content.bands.map(band => band.first().panels.map(rows-in)).flatten().sum()
  // Measuring is slow, so skip it where one page is out of reach.
  if rows * least-size > room { return none }
  for size in (11pt, 10pt, least-size) {
    let spare = room - measure(draw(size, least-air), width: width).height
    let wanted = if size == least-size and may-be-tight { 0pt } else { rows * 2pt }
    if spare >= wanted { return draw(size, calc.min(least-air + spare / rows / 2, most-air)) }
  }
}

#context {
  let whole(size, air) = title + bands(content.bands, size, air) + footer
  let first-grid = content.bands.position(has-grid)
  // A grid in groups is hard to read when it is tight, and is better off on the back.
  let has-groups = first-grid != none and first-block(content.bands.at(first-grid)).groups.len() > 0
  let page-one = fitted(whole, may-be-tight: not has-groups)
  if page-one != none {
    page-one
  } else if not content.has-pages {
    page(height: auto, whole(least-size, 2pt))
  } else if first-grid == none {
    whole(least-size, least-air)
  } else {
    // The band before the first grid says how to read it.
    let back = fitted((size, air) => bands(content.bands.slice(first-grid - 1), size, air) + footer)
    if back == none {
      whole(least-size, least-air)
    } else {
      title
      // The card has the front to itself, so each panel takes the whole width, in large type.
      let panels = content.bands.slice(0, first-grid - 1).flatten()
      text(size: front-size, bands(panels.map(column => (column,)), least-size, least-air))
      pagebreak()
      back
    }
  }
}
