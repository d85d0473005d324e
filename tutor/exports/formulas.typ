// Draws the runs that lettering.py makes. A string is only ever shown, never evaluated.

#let changed-wash = rgb("ffe680")
#let changed-edge = 0.5pt + rgb("8a6d00")

#let drawn(node, is-small: false) = {
  if node == none { return none }
  let (kind, ..parts) = node
  let large = drawn.with(is-small: is-small)
  let small = drawn.with(is-small: true)
  let boxed(inner, ..style) = box(
    inset: (x: 1.5pt),
    outset: (y: 2pt),
    radius: 1.5pt,
    ..style,
    // Its edge must stay clear of a minus, or the two would read as an equals sign.
    box(height: if is-small { 0.45em } else { 0.65em })
      + math.equation((if is-small { math.script } else { math.display })(large(inner))),
  )
  if kind == "symbol" { [#symbol(parts.at(0))] }
  else if kind == "text" { math.upright(parts.at(0)) }
  else if kind == "name" { math.op(parts.at(0), limits: parts.at(0) == "lim") }
  else if kind == "space" { h(parts.at(0) * 1em) }
  else if kind == "row" { parts.map(large).join() + [] }
  else if kind == "fenced" { math.lr(parts.map(large).join()) }
  else if kind == "fraction" { math.frac(..parts.map(large)) }
  else if kind == "stack" { math.vec(delim: none, ..parts.map(large)) }
  else if kind == "table" { math.mat(delim: none, ..parts.map(row => row.slice(1).map(large))) }
  else if kind == "root" { math.root(small(parts.at(1)), large(parts.at(0))) }
  else if kind == "scripts" { math.attach(large(parts.at(0)), b: small(parts.at(1)), t: small(parts.at(2))) }
  else if kind == "accent" { math.accent(large(parts.at(0)), parts.at(1)) }
  else if kind == "overline" { math.overline(large(parts.at(0))) }
  else if kind == "cancel" { math.cancel(large(parts.at(0))) }
  else if kind == "box" { boxed(parts.at(0), stroke: 0.5pt) }
  else if kind == "changed" {
    math.class(parts.at(0), boxed(parts.at(1), fill: changed-wash, stroke: changed-edge))
  } else { panic("No such kind of node", kind) }
}

#let set-out(node) = math.equation(math.display(drawn(node)))

// A formula breaks only between its terms. One with a term wider than the room is shown as typed.
#let fits(node, room) = {
  let terms = ((),)
  for each in if node.first() == "row" { node.slice(1) } else { (node,) } {
    terms.last().push(each)
    if each.first() == "symbol" and each.last() in "=<>≤≥≈+−×" { terms.push(()) }
  }
  terms.all(term => {
    let size = measure(set-out(("row", ..term)))
    size.width <= room and size.height <= 8cm
  })
}

#let written(runs, room) = context for run in runs {
  if run.formula != none and (run.text.len() < 16 or fits(run.formula, room)) {
    sym.lrm + set-out(run.formula) // After Arabic or Hebrew, its terms would run backwards.
  } else if run.is_changed {
    h(1.5pt) + highlight(fill: changed-wash, stroke: changed-edge, extent: 1.5pt, radius: 1.5pt, run.text) + h(1.5pt)
  } else {
    run.text
  }
}
