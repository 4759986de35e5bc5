// Tables of single inputs: the worst, the special values, and where special mismatches lie.

const valueCell = (format, code, withHex) => h("td.code", format.decimal(code), withHex && h("div.quiet", format.hex(code)));
const inputCells = (plot, point, withHex) => plot.inputs.map((format, a) => valueCell(format, point.input[a], withHex));
const inputHeadings = (plot) => ARGUMENTS.slice(0, plot.inputs.length);
const isMismatch = (point) => point.outcome < MEASURED;

// A code's bits, with those that differ from another's marked.
function bitsBeside(format, code, other) {
  const theirs = format.fields(other);
  return h("div.bits", format.fields(code).map((field, f) =>
    h("span", [...field].map((bit, i) => (bit === theirs[f][i] ? bit : h("mark", bit))))));
}

function worstTable(plot, points) {
  const { output } = plot;
  const result = (name, code, other) => [
    h("td.which.quiet.small", name), h("td.code", output.decimal(code)), h("td.code.quiet", output.hex(code)), h("td.code", bitsBeside(output, code, other)),
  ];
  const tall = (cell, argument) => fill(cell, { rowspan: 2, "data-name": ARGUMENTS[argument] }, []);
  const rows = points.map((point) => [
    h("tr", inputCells(plot, point, true).map(tall),
      tall(point.outcome === MEASURED ? h("td.number", h("strong", rankText(point.rank, 7)), h("div.quiet.small", counted(point.steps, "step")))
        : h(isMismatch(point) ? "td.bad.number" : "td.number", HEAD.outcomes[point.outcome])),
      result("got", point.got, point.expected)),
    h("tr.second", result("expected", point.expected, point.got)),
  ]);
  return table([...inputHeadings(plot), ">Error, ULP", h("td"), "Decimal", "Hex", "Bits"], rows, "worst");
}

function outcomeCell(point) {
  if (isMismatch(point)) return h("td.bad.tight", `✕ ${HEAD.outcomes[point.outcome]}`);
  if (point.outcome > MATCHED) return h("td.quiet.tight", HEAD.outcomes[point.outcome]);
  if (!point.steps) return h("td.quiet.tight", point.rank ? "✓ correctly rounded" : "✓ as due");
  return h("td.tight", `${counted(point.steps, "step")} off, ${rankText(point.rank, 4)} ULP`);
}

const expectedCell = (format, point) => (point.outcome === UNJUDGED ? h("td.quiet", "any") : valueCell(format, point.expected));

// Mismatches come first, then the named values by rising input, then their neighbours.
function specialValues(plot, detail) {
  const tier = (point) => (isMismatch(point) ? 0 : point.steps > 1n ? 1 : point.neighbour ? 3 : 2);
  const points = specialValuesOf(detail).sort((a, b) => tier(a) - tier(b));
  if (!points.length) return null;
  const labelled = points.some((point) => point.label);
  const row = (point) => h(isMismatch(point) ? "tr.fail" : "tr",
    labelled && h("td.tight", point.label), inputCells(plot, point), valueCell(plot.output, point.got), expectedCell(plot.output, point), outcomeCell(point));
  const headings = [...(labelled ? ["Input"] : []), ...inputHeadings(plot), "Got", "Expected", "Result"];
  return card("Special values", folded(points, 16, (some) => table(headings, some.map(row))),
    points.length < detail.tableSize && note(`These are ${points.length} of ${grouped(detail.tableSize)}, mismatches first. All are in special_values.csv.`));
}

function mismatches(plot, detail) {
  const kinds = detail.kinds.map((count, kind) => [HEAD.outcomes[kind], Number(count) > 0 && counted(count, "input")]);
  const intervals = intervalsOf(detail.intervals);
  const row = ({ count, first, last }) => h("tr",
    h("td.tight", HEAD.outcomes[first.outcome]),
    plot.inputs.map((format, a) => h("td.code", format.stretch(first.input[a], last.input[a]))),
    h("td.number", grouped(count)), valueCell(plot.output, first.got), valueCell(plot.output, first.expected));
  const shown = intervals.reduce((sum, { count }) => sum + count, 0n);
  const total = detail.kinds.reduce((sum, count) => sum + BigInt(count), 0n);
  return total > 0n && card("Special mismatches", terms("terms", kinds),
    folded(intervals, 8, (some) => table(["Kind", ...inputHeadings(plot), ">Inputs", "First got", "Expected"], some.map(row))),
    shown < total && note("These are the first places of each kind."));
}
