// A sheet, in black, white and one grey, at the largest type size that fits one page.
#let sheet = json(bytes(sys.inputs.sheet))
#let smallest = 8pt
#let grey = luma(215)

#set document(title: sheet.title, keywords: sheet.footer.last(), date: none)
#set page(paper: sheet.paper, margin: (x: 9mm, y: 8mm))
#set text(font: "DejaVu Sans", size: smallest, hyphenate: false)
#set par(leading: 0.5em, spacing: 0.8em)
#set block(spacing: 0.7em)

#let pips = ((4,), (2, 6), (2, 4, 6), (0, 2, 6, 8), (0, 2, 4, 6, 8), (0, 2, 3, 5, 6, 8))
#let die(face, side: 1.65em) = box(width: side, height: side, radius: side / 6, stroke: 0.8pt, {
  for pip in pips.at(face - 1) {
    let at(step) = side * (0.25 * (step + 1) - 0.095)
    place(dx: at(calc.rem(pip, 3)), dy: at(calc.quo(pip, 3)), circle(radius: side * 0.095, fill: black))
  }
})

// Lets a very long word, such as a ranking or an odd title, break anywhere.
#let breaking(body) = {
  show regex("\\S{25,}"): word => word.text.clusters().join(sym.zws)
  body
}

#let cell(it) = {
  if it.dice.len() > 0 {
    stack(dir: ltr, spacing: 0.25em, ..it.dice.map(die), h(0.45em), strong(it.text))
  } else if it.bar != none {
    box(width: 4.6em, height: 1.3em, {
      place(left + horizon, rect(width: it.bar * 100%, height: 100%, fill: grey))
      place(right + horizon, strong(it.text))
    })
  } else if it.stamp {
    box(fill: black, inset: (x: 0.35em), outset: (y: 0.28em), radius: 2pt, text(white, strong(it.text)))
  } else {
    it.text
  }
}

// `air` is extra height for each main row, which fills the page.
#let plain-table(it, air) = {
  let head = it.header.len() > 0
  let sides = it.sides.map(side => horizon + if side == "left" { left } else { right })
  let make(size, gap) = {
    set text(size: size)
    let heading(name) = text(size: calc.max(smallest, 0.78 * size), strong(
      if it.rows.len() > 12 { name.replace(regex(" (\\S+)$"), m => "\n" + m.captures.first()) } else { name }
    ))
    table(
      columns: sides.len(),
      align: (x, y) => if head and y == 0 { bottom + sides.at(x).x } else { sides.at(x) },
      inset: (x, y) => (left: if x > 0 { 0.5em + gap } else { 0pt }, right: 0pt, y: if it.rows.len() > 12 { 0.3em } else { 0.2em } + air / 2),
      stroke: none,
      ..it.header.map(heading),
      ..it.rows.enumerate().map(((y, row)) => (
        table.hline(stroke: if y > 0 { 0.3pt + luma(140) } else if head { 0.7pt } else { none }),
        row.map(cell),
      )).flatten(),
    )
  }
  layout(room => {
    let size = calc.max(smallest, text.size * calc.min(1, 0.97 * room.width / measure(make(text.size, 0pt)).width))
    let spare = calc.max(room.width - measure(make(size, 0pt)).width - 0.1pt, 0pt)
    make(size, spare / calc.max(sides.len() - 1, 1))
  })
}

#let chance-grid(it, air) = {
  let even(x, y) = y < it.rows.len() and x < it.columns.len() and it.cells.at(y).at(x).at(1)
  let thick = 1.6pt
  let labels = ("", ..it.columns.map(str)).map(name => table.cell(fill: black, text(white, strong(name))))
  table(
    columns: (calc.max(1fr, 0.33fr * it.rows.last().len()),) + (1fr,) * it.columns.len(),
    align: center + horizon,
    inset: (x: 0pt, y: if it.rows.len() > 24 { 0.13em } else { 0.28em } + air / 2),
    stroke: none,
    table.header(
      table.cell(colspan: it.columns.len() + 1, align: left, inset: (x: 0pt, top: 0pt, bottom: 0.35em),
        text(size: calc.min(text.size, 11pt))[#sym.arrow.b #it.down #h(1fr) #it.across #sym.arrow.r]),
      ..labels,
    ),
    ..it.rows.enumerate().map(((y, label)) => {
      let below = if calc.rem(y + 1, 5) == 0 { 0.6pt } else { 0.25pt + luma(150) }
      let row = it.cells.at(y).enumerate().map(((x, (shown, is-even))) => {
        let last = is-even and not even(x + 1, y)
        table.cell(
          fill: if is-even { grey },
          stroke: (bottom: if even(x, y + 1) and not is-even { thick } else { below }) + if last { (right: thick) },
          if last { strong(shown) } else { shown },
        )
      })
      (table.cell(stroke: (bottom: below, right: 0.6pt), strong(label)), ..row)
    }).flatten(),
    ..if it.rows.len() > 12 and air > 1pt { labels },
  )
}

#let key(it) = {
  let swatch(fill) = box(width: 1.5em, height: 0.9em, fill: fill, stroke: 0.6pt, baseline: 0.1em)
  [#swatch(grey) #strong(it.key.at(0)) #h(1fr) #swatch(white) #strong(it.key.at(1)) #h(1fr) #it.blanks]
}

#let panel(it, size, air) = block(width: 100%, below: 0.8em, breakable: false, {
  if it.title != "" {
    block(sticky: true, width: 100%, below: 0.4em, inset: (bottom: 0.25em), stroke: (bottom: 1pt),
      text(size: 1.1em, strong(it.title)))
  }
  for each in it.blocks {
    if each.kind == "text" {
      par(each.text, hanging-indent: if each.text.starts-with(regex("\\d\\. ")) { 1.25em } else { 0pt })
    } else if each.kind == "table" {
      let main = each.rows.len() > 12
      set text(size: size) if main
      context plain-table(each, if main { air } else { 0pt })
    } else {
      // Two digits and the gap beside them need 1.8 em.
      block(layout(room => {
        set text(size: calc.max(smallest, calc.min(size, room.width / (each.columns.len() + 0.5 * each.rows.last().len() + 0.5) / 1.8)))
        context chance-grid(each, air)
      }))
    }
  }
})

// Prose stays modest, so that the room goes to what is read at a glance.
#let body(size, air) = {
  set text(size: calc.min(smallest + (size - smallest) / 2, 10pt))
  set par(leading: 0.36em, spacing: 0.55em) if size == smallest
  block(below: 0.8em, text(size: if sheet.title.clusters().len() > 44 { 1.1em } else { 1.8em }, breaking(strong(sheet.title))))
  block(below: 0.8em, sheet.reading)
  for band in sheet.bands {
    block(below: 0.7em, grid(
      columns: band.map(column => column.width * 1fr),
      column-gutter: 4mm,
      ..band.map(column => column.panels.map(each => panel(each, size, air)).join()),
    ))
    let first = band.first().panels.first().blocks.first()
    if first.kind == "grid" { block(above: 0.7em, below: 0.5em, width: 100%, key(first)) }
  }
}

#let footer = block(width: 100%, breakable: false, inset: (top: 0.5em), stroke: (top: 0.5pt),
  breaking(sheet.footer.join(linebreak())))

#context {
  let width = page.width - 18mm
  let height = page.height - 16mm - measure(footer, width: width).height - 3mm
  // The main table comes last.
  let main = sheet.bands.last().first().panels.map(each => each.blocks.first())
  let rows = main.map(each => each.rows.len()).sum() + 3
  // Measuring is slow, so search by halves, and not at all where one page is out of reach.
  let (size, spare) = (smallest, 0pt)
  let sizes = if rows * 1.3 * smallest > height { () } else { (smallest, 9pt, 10pt, 11pt, 12pt, 14pt, 20pt) }
  while sizes.len() > 0 {
    let middle = calc.quo(sizes.len(), 2)
    let left-over = height - measure(body(sizes.at(middle), 0pt), width: width).height
    if left-over >= 0pt { (size, spare) = (sizes.at(middle), left-over) }
    sizes = if left-over >= 0pt { sizes.slice(middle + 1) } else { sizes.slice(0, middle) }
  }
  let stacked = sheet.bands.filter(band => band.first().panels.first().blocks.first().kind == "grid").len()
  body(size, calc.min(spare / rows / calc.max(stacked, 1), 14pt))
  v(1fr)
  footer
}
