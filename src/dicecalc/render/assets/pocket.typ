// Four pocket cards to a page, with lines to cut along.
#let margin = (x: 7mm, y: 6mm)
#let airs = (4.5pt, 3.5pt, 3pt, 2.5pt, 2pt, 1.5pt, 1pt) // between lines, from roomy to tight

#set page(paper: content.paper, margin: 0pt)
#set text(size: 11pt)

#let card(air) = {
  let gap = 2.2pt + air
  set par(leading: 1.5pt + air, spacing: 1.4 * gap)
  set block(spacing: 1.4 * gap)
  let is-long = content.title.clusters().len() > 20
  block(text(size: if is-long { 11pt } else { 16pt }, breaking(strong(content.title))))
  for each in content.blocks {
    if each.kind == "line" { par(cell(each)) } else { plain-table(each, air) }
  }
}

#context {
  let width = page.width / 2 - 2 * margin.x
  let room = page.height / 2 - 2 * margin.y
  let air = airs.find(air => measure(card(air), width: width).height <= room)
  assert(air != none, message: "overfull")
  let dotted = (thickness: 0.6pt, dash: "dotted")
  grid(
    columns: (1fr, 1fr),
    rows: (1fr, 1fr),
    inset: margin,
    grid.vline(x: 1, stroke: dotted),
    grid.hline(y: 1, stroke: dotted),
    ..(card(air),) * 4,
  )
}
