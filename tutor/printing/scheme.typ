// A mark scheme, with a row for each problem.

#import "formulas.typ": written

#let data = json(bytes(sys.inputs.data))
#let (pencil, rule) = ("5b6570", "c9d3dc").map(rgb)

#set document(title: data.title + ": mark scheme")
// What is printed also fits on US Letter.
#set page("a4", margin: (x: 18mm, top: 21mm, bottom: 32mm), numbering: "1 of 1")
#set text(font: ("Libertinus Serif", "New Computer Modern"), size: 11pt, ligatures: false)
#set par(spacing: 0.75em)
#show math.equation: set text(top-edge: "bounds", bottom-edge: "bounds")
// A run with no spaces must wrap, or its end would fall off the page.
#show regex("[^\s\u{200b}]{20}"): it => it + sym.zws

#let quiet = text.with(size: 0.85em, fill: pencil)

#let row(it) = {
  let lines = it.key + it.working + it.points.map(point => point.wording)
  let is-long = lines.len() > 15 or lines.flatten().map(run => run.text.len()).sum(default: 0) > 800
  (
    strong(it.label),
    {
      for line in it.key { par(written(line, 56mm)) }
      if it.working.len() > 0 { par(quiet[Working]) }
      for line in it.working { par(written(line, 56mm)) }
    },
    {
      for each in it.points {
        par(if each.code != "" { strong(each.code) + h(0.5em) } + written(each.wording, 64mm))
      }
      for note in it.notes { par(quiet(note)) }
    },
    [#it.marks],
  ).map(table.cell.with(breakable: is-long))
}

#text(size: 1.7em, strong(data.title)) #h(0.6em) #text(size: 1.2em, fill: pencil)[Mark scheme]

#table(
  columns: (auto, 62mm, 1fr, 15mm),
  align: (left, left, left, right),
  inset: (x: 5pt, y: 8pt),
  stroke: (_, y) => (bottom: if y == 0 { 1.2pt } else { 0.5pt + rule }),
  table.header(..("Problem", "Answer", "Mark scheme", "Marks").map(quiet)),
  ..data.problems.map(row).flatten(),
  [], [], align(right, strong[Total]), strong[#data.total],
)
