// Feedback sheets. Each colour comes with a word or an edge, so they also print in black and white.

#import "formulas.typ": written

#let data = json(bytes(sys.inputs.data))
#let (pencil, pen, red, green) = ("5b6570", "24527a", "a8281e", "1d6b3f").map(rgb)
#let (rule, margin-line, red-wash, green-wash) = ("c9d3dc", "e9b8b4", "fdeeec", "e8f5ec").map(rgb)
#let (width, height, number-width, tag-width, pad) = (174mm, 250mm, 8mm, 17mm, 6pt)
#let gap = 9pt

// The name of whoever's sheet runs on from the page before.
#let running-name = context {
  let open = query(selector(<name>).before(here())).at(-1, default: none)
  if open != none and open.value != none {
    text(size: 10pt)[#strong(open.value), continued]
  }
}

#set document(title: data.title)
// What is printed also fits on US Letter.
#set page("a4", margin: (x: 18mm, top: 21mm, bottom: 297mm - 21mm - height), header: running-name)
#set text(font: ("Libertinus Serif", "New Computer Modern"), size: if data.as_slips { 10.5pt } else { 11.5pt })
#set text(ligatures: false)
#set par(spacing: if data.as_slips { 0.6em } else { 0.85em })
#show math.equation: set text(top-edge: "bounds", bottom-edge: "bounds")
// A run with no spaces must wrap, or its end would fall off the page.
#show regex("[^\s\u{200b}]{20}"): it => it + sym.zws

#let quiet = text.with(size: 0.82em, fill: pencil)

#let working(part) = {
  let column = (width - number-width) / if part.is_mended { 2 } else { 1 }
  let line(runs, tag, colour, wash) = table.cell(
    fill: wash,
    grid(
      columns: (1fr, tag-width),
      align: (left + horizon, right + horizon),
      written(runs, column - 2 * pad - tag-width),
      text(size: 0.78em, weight: "bold", fill: colour, tag),
    ),
  )
  let row(step) = (
    text(fill: pencil, [#step.number]),
    if step.is_pointed { line(step.work, "Look here", red, red-wash) } else { line(step.work, "", red, none) },
    ..if not part.is_mended { () } else if step.change in ("Fixed", "Added") {
      (line(step.mended, step.change, green, green-wash),)
    } else {
      (line(step.mended, step.change, pen, none),)
    },
  )
  set table.cell(breakable: part.steps.any(step => (step.work + step.mended).any(run => run.text.len() > 400)))
  table(
    columns: (number-width, column, ..if part.is_mended { (column,) }),
    align: (x, _) => horizon + if x == 0 { right } else { left },
    inset: (x: pad, y: if data.as_slips { 4pt } else { 6pt }),
    stroke: (x, _) => (bottom: 0.5pt + rule, left: (none, 1pt + margin-line, 0.5pt + rule).at(x)),
    table.header([], quiet[Your work], ..if part.is_mended { (quiet[Mended],) }),
    ..part.steps.map(row).flatten(),
  )
}

// In one piece, unless that would leave much of a page empty.
#let together(most, body) = context block(
  width: 100%,
  spacing: gap,
  breakable: measure(body, width: width).height > most,
  body,
)

#let ruled(heading, count) = block(breakable: false, width: 100%, {
  heading
  for _ in range(count) { block(width: 100%, height: 8mm, spacing: 0pt, stroke: (bottom: 0.5pt + pencil.lighten(35%))) }
})

#let problem(part) = together(height / 2, {
  block(sticky: true, grid(
    columns: (1fr, auto),
    gutter: 1em,
    [#strong[Problem #part.label] #h(0.6em) #part.verdict],
    strong[#part.mark],
  ))
  if not data.as_slips {
    for line in part.statement { par(written(line, width)) }
    for picture in part.pictures {
      block(image(picture.file, alt: picture.alt, width: calc.min(110mm, 40mm * picture.shape)))
    }
  }
  if part.handwriting != none {
    let shown(..size) = image(part.handwriting, alt: "Your handwriting", ..size)
    let (across, most) = if data.as_slips { (120mm, 60mm) } else { (150mm, 110mm) }
    context block(if measure(shown(width: across)).height > most { shown(height: most) } else { shown(width: across) })
  }
  if part.steps.len() > 0 { working(part) }
  for note in part.notes { par(written(note, width)) }
  if part.another_way.len() > 0 {
    block(sticky: true, quiet[One way to do it])
    for line in part.another_way { block(inset: (left: number-width + pad), written(line, width - 2cm)) }
  }
  if part.named_points != "" { par(quiet(part.named_points)) }
  if part.points.len() > 0 {
    let row(point) = (
      text(size: 0.85em, weight: "bold", fill: if point.is_lost { red } else { green }, point.word),
      [#point.code #written(point.wording, width - 3cm)],
    )
    grid(columns: (17mm, 1fr), row-gutter: 0.6em, align: horizon, ..part.points.map(row).flatten())
  }
  if part.comment != "" {
    block(stroke: (left: 2pt + pen), inset: (left: 8pt, y: 3pt))[#strong[Your teacher says:] #part.comment]
  }
  if part.room > 0 { ruled(quiet[Put it right here], part.room) }
  if part.fresh.len() > 0 {
    let question = part.fresh.map(line => written(line, width - 3cm)).join(linebreak())
    ruled([#strong[Now try this.] #question], if part.room > 0 { 3 } else { 0 })
  }
})

#let sheet(student) = {
  block(width: 100%, sticky: true, below: gap, inset: (bottom: 7pt), stroke: (bottom: 1.2pt), {
    [#metadata(student.name)<name>]
    grid(
      columns: (1fr, auto),
      gutter: 1em,
      align: bottom,
      [#text(size: if data.as_slips { 1.3em } else { 1.8em }, strong(student.name)) \ #text(fill: pencil, data.title)],
      text(size: 1.3em, strong[#student.total]),
    )
  })
  let between = if data.as_slips { none } else { block(spacing: gap, line(length: 100%, stroke: 0.5pt + rule)) }
  student.parts.map(problem).join(between)
  [#metadata(none)<name>]
}

#for student in data.students {
  if data.as_slips {
    let cut = (bottom: (thickness: 0.5pt, dash: "dashed"))
    together(height - 1cm, block(width: 100%, inset: (top: 3pt, bottom: 14pt), stroke: cut, sheet(student)))
  } else {
    pagebreak(weak: true)
    sheet(student)
  }
}
