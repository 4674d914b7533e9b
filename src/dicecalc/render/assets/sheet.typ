// A sheet: the steps, and under them the odds, which fill the page or go on overleaf.
#let front-size = 13pt
#let least-air = 1.5pt
#let most-air = 7pt

#let first-block(band) = band.first().panels.first().blocks.first()
#let has-grid(band) = first-block(band).kind == "grid"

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
      text(size: front-size, bands(panels.map(column => (column,)), front-size, least-air))
      pagebreak()
      back
    }
  }
}
