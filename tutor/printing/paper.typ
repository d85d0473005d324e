// A question paper, with room to work that grows with the marks.

#import "formulas.typ": written

#let data = json(bytes(sys.inputs.data))
#let (width, number-width, pencil) = (174mm, 10mm, rgb("5b6570"))

#set document(title: data.title)
// What is printed also fits on US Letter.
#set page("a4", margin: (x: 18mm, top: 21mm, bottom: 32mm), numbering: "1 of 1")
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

// In one piece, unless that would leave much of a page empty.
#let row(number, body, ..style) = context {
  let room = calc.clamp(measure(strong(number)).width / 1mm, number-width / 1mm, 30) * 1mm
  let whole = grid(columns: (room, 1fr), column-gutter: 2mm, strong(number), body)
  block(breakable: measure(whole, width: width).height > 150mm, ..style, whole)
}

#let part(it) = {
  let body = {
    wording(it.text, it.pictures)
    block(height: 10mm + 8mm * calc.min(it.marks, 8), width: 100%, align(bottom + right)[
      #box(width: 55mm, line(length: 100%, stroke: (thickness: 0.6pt, dash: "dotted")))
      #if it.marks > 0 [#h(0.5em) *\[#it.marks\]*]
    ])
  }
  if it.label == "" { body } else { grid(columns: (auto, 1fr), column-gutter: 3mm, it.label, body) }
}

#block(width: 100%, inset: (bottom: 10pt), below: 18pt, stroke: (bottom: 1.2pt), {
  text(size: 1.7em, strong(data.title))
  v(6pt)
  grid(
    columns: (auto, 1fr, auto),
    column-gutter: 1em,
    align: bottom,
    [Name], line(length: 80%, stroke: 0.5pt),
    text(fill: pencil)[#data.total #if data.total == 1 [mark] else [marks]],
  )
})

#for question in data.questions {
  let (first, ..others) = question.parts
  row(question.number, wording(question.opening, question.pictures) + part(first), above: 20pt)
  for each in others { row([], part(each), above: 14pt) }
}
