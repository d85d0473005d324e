// Booklets to write in. Every copy has the same body, so one without a name says where the boxes are.

#import "formulas.typ": written

#let data = json(bytes(sys.inputs.data))
#let (width, number-width) = (178mm, 10mm)
#let at(x, y, body) = place(top + left, dx: x * 1mm, dy: y * 1mm, body)

#let corner-mark(cells) = {
  let side = data.mark_side * 1mm / cells.len()
  let squares = for (y, row) in cells.enumerate() {
    for (x, is-black) in row.enumerate() {
      if is-black {
        (curve.move((x * side, y * side)),)
        ((side, 0pt), (0pt, side), (-side, 0pt)).map(step => curve.line(step, relative: true))
        (curve.close(),)
      }
    }
  }
  curve(fill: black, ..squares)
}

#let furniture = context if "stride" in data {
  let index = here().page() - 1
  let (booklet, n) = (data.booklets.at(calc.quo(index, data.stride)), calc.rem(index, data.stride))
  if n < booklet.codes.len() {
    for ((x, y), cells) in data.marks.zip(data.cells) { at(x, y, corner-mark(cells)) }
    for (x, y) in data.codes { at(x, y, image(bytes(booklet.codes.at(n)), width: data.code_side * 1mm)) }
    let (x, y, across, down) = data.name_box
    at(x, y, box(width: across * 1mm, height: down * 1mm, inset: 2.5mm, clip: true, stroke: 0.5pt, {
      set align(left + top)
      set par(spacing: 0.6em)
      par(text(size: 9pt)[Name])
      text(size: if booklet.name.len() > 28 { 10pt } else { 16pt }, strong(booklet.name))
    }))
    at(55, 255, box(width: 74mm, height: 15mm, align(left, text(size: 9.5pt)[
      Page #(n + 1) of #booklet.codes.len(), booklet #booklet.tag. \
      Write inside the boxes. \
      Put your name only at the top.
    ])))
  }
}

#set document(title: data.title)
#set page("a4", margin: (x: 16mm, top: 39mm, bottom: 297mm - 244mm), background: furniture)
#set text(font: ("Libertinus Serif", "New Computer Modern"), size: 12pt, ligatures: false)
#show math.equation: set text(top-edge: "bounds", bottom-edge: "bounds")
// A run with no spaces must wrap, or its end would fall off the page.
#show regex("[^\s\u{200b}]{20}"): it => it + sym.zws

#let wording(lines, pictures) = {
  for line in lines { par(written(line, width - 3 * number-width)) }
  for each in pictures {
    let scale = calc.min(0.6pt, 120mm / each.width, 65mm / each.height)
    block(image(each.file, alt: each.alt, width: each.width * scale))
  }
}

#let frame(kind, part, across, down) = block(width: across, height: down, stroke: 0.7pt, spacing: 0pt, {
  place(top + left, context {
    let (page, x, y) = here().position()
    [#metadata((kind: kind, problem: part.key, page: page, place: (x, y, across, down).map(it => it.mm())))<box>]
  })
})

#let boxes(part) = block(breakable: false, above: 5mm, {
  frame("working", part, width, 8mm * calc.clamp(calc.max(part.steps + 1, 2 + part.marks), 3, 14))
  v(2mm)
  align(right, grid(
    columns: 2, column-gutter: 5mm, align: horizon,
    [Answer #if part.marks > 0 [#h(0.3em) *\[#part.marks\]*]],
    frame("answer", part, 70mm, 14mm),
  ))
})

// Wording stays with its boxes, unless it is too long to.
#let row(number, body) = context {
  let room = calc.clamp(measure(strong(number)).width / 1mm, number-width / 1mm, 30) * 1mm
  let whole = grid(columns: (room, 1fr), column-gutter: 2mm, strong(number), body)
  let is-long = measure(whole, width: width).height > 75mm
  block(above: 7mm, breakable: is-long, sticky: not is-long, whole)
}

#for (n, _) in data.booklets.enumerate() {
  if n > 0 { pagebreak(to: if calc.even(data.stride) { "odd" }) }
  block(below: 0pt, text(size: 1.5em, strong(data.title)))
  for question in data.questions {
    for (index, part) in question.parts.enumerate() {
      let own = wording(part.text, part.pictures)
      if part.label != "" { own = grid(columns: (auto, 1fr), column-gutter: 3mm, part.label, own) }
      if index == 0 { row(question.number, wording(question.opening, question.pictures) + own) } else { row([], own) }
      boxes(part)
    }
  }
}
