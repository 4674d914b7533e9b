// How each kind of block is drawn, in black, white and one grey. A layout follows this file.
#let content = json(bytes(sys.inputs.content))
#let grey = luma(215)
#let hairline = 0.3pt + luma(130)

#set document(title: content.title, keywords: content.footer.last(), date: none)
#set text(font: "DejaVu Sans", hyphenate: false)
#set par(leading: 0.5em, spacing: 0.8em)

// Each face's places on a square of three by three.
#let pips = ((4,), (2, 6), (2, 4, 6), (0, 2, 6, 8), (0, 2, 4, 6, 8), (0, 2, 3, 5, 6, 8))

#let die(face) = {
  let side = 1.45em
  let radius = side * 0.095
  let offset(step) = side * (step + 1) / 4 - radius
  box(width: side, height: side, radius: side / 6, stroke: 0.8pt, {
    for pip in pips.at(face - 1) {
      let dot = circle(radius: radius, fill: black)
      place(dx: offset(calc.rem(pip, 3)), dy: offset(calc.quo(pip, 3)), dot)
    }
  })
}

// Lets a very long word, such as a ranking or an odd title, break anywhere.
#let breaking(body) = {
  show regex("\\S{25,}"): word => word.text.clusters().join(sym.zws)
  body
}

#let cell(it) = if it.kind == "line" {
  it.parts.map(cell).join()
} else if it.kind == "dice" {
  box({
    box(baseline: 0.36em, stack(dir: ltr, spacing: 0.25em, ..it.faces.map(die)))
    if it.text != "" { h(0.3em) + strong(it.text) + h(0.6em) }
  })
} else if it.kind == "bar" {
  box(width: 5em, height: 1.3em, {
    place(left + horizon, rect(width: it.share * 100%, height: 100%, fill: grey))
    place(right + horizon, strong(it.text))
  })
} else if it.kind == "stamp" {
  box(fill: black, inset: (x: 0.35em), outset: (y: 0.25em), radius: 2pt, text(white, strong(it.text)))
} else if it.kind == "bold" {
  strong(it.text)
} else {
  it.text
}

#let heading-cell(name) = table.cell(fill: black, text(white, strong(name)))

// It fills the width. `air` is the space above and below each row.
#let plain-table(it, air, heading: name => name) = layout(room => {
  let sides = (left: left, center: center, right: right)
  let is-prose = it.header.len() == 0 and it.sides == ("left", "left")
  let is-answers = it.header.len() == 0 and it.sides == ("left", "right")
  let draw(gap) = table(
    columns: if is-prose { (2fr, 3fr) } else if is-answers { (1fr, auto) } else { it.sides.len() },
    align: (x, y) => horizon + sides.at(it.sides.at(x)),
    inset: (x, y) => (
      left: if x > 0 { 0.2em + gap } else { 0.2em },
      right: if it.sides.at(x) == "center" { 0.2em + gap } else { 0.2em },
      y: if y == 0 and it.header.len() > 0 { calc.max(air, 3pt) } else { air },
    ),
    stroke: (x, y) => (bottom: hairline),
    ..it.header.map(name => heading-cell(heading(name))),
    ..it.rows.flatten().map(cell),
  )
  let spare = room.width - measure(draw(0pt)).width - 0.1pt
  let gaps = it.sides.len() - 1 + it.sides.filter(side => side == "center").len()
  draw(if is-prose or is-answers { 4pt } else { calc.max(spare, 0pt) / gaps })
})

#let chance-grid(it, air) = {
  let width = it.columns.len() + 1
  let row(place, label) = {
    let group = it.groups.at(str(place), default: none)
    if group != none {
      let name = table.cell(colspan: width, align: left, stroke: (y: 0.7pt), strong(group))
      (table.header(level: 2, name),)
    }
    let is-fifth = it.groups.len() == 0 and calc.rem(place + 1, 5) == 0
    let stroke = if is-fifth { (bottom: 0.7pt) } else { (bottom: hairline) }
    (table.cell(stroke: stroke, strong(label)),)
    for (shown, is-even) in it.cells.at(place) {
      (table.cell(fill: if is-even { grey }, stroke: stroke, shown),)
    }
  }
  table(
    columns: (1.2fr,) + (1fr,) * it.columns.len(),
    align: center + horizon,
    inset: (x: 0pt, y: air),
    stroke: none,
    table.header(..("", ..it.columns.map(str)).map(heading-cell)),
    ..it.rows.enumerate().map(((place, label)) => row(place, label)).flatten(),
  )
}

