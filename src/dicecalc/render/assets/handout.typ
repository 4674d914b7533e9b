// A handout: the largest type in which it fits one page.
#let sizes = (12.5pt, 12pt, 11.5pt, 11pt, 10.5pt, 10pt, 9.5pt)

#let whole(size) = {
  title
  text(size: size, bands(content.bands, size, 0pt))
  footer
}

#context {
  let width = page.width - 2 * margin
  let room = page.height - 2 * margin - 2pt
  let size = sizes.find(size => measure(whole(size), width: width).height <= room)
  whole(if size == none { sizes.last() } else { size })
}
