// The histogram, results by shift count, and accuracy beside cost.

const LAST_BIN = 63;
const binEdge = (bin) => 2 ** (Math.floor(bin / 2) - 4) * (bin % 2 ? 1.5 : 1);

function percentiles(counts, entry) {
  const total = counts.reduce((sum, count) => sum + count, 0);
  return [50, 90, 99, 99.9, 99.99].map((share) => {
    let seen = 0;
    const bin = counts.findIndex((count) => (seen += count) >= (total * share) / 100);
    const capped = bin === LAST_BIN || Math.log2(binEdge(bin)) > rankLog2(entry.rank);
    return [`${share}%`, `≤ ${capped ? rankText(entry.rank, 4) : binEdge(bin)}`];
  });
}

// Counts are drawn logarithmically: the few worst inputs matter most.
function histogram(stored, entry) {
  const counts = stored.map(Number);
  if (!counts.length) return note("No input had an error to measure.");
  while (counts.length < 9) counts.push(0);
  const total = counts.reduce((sum, count) => sum + count, 0);
  const top = Math.log10(Math.max(...counts)) + 0.8;
  const height = (count) => (Math.log10(count) + 0.4) / top;
  const draw = (width) => {
    const frame = new Frame(width, 230);
    const powers = Array.from({ length: Math.floor(top - 0.4) + 1 }, (_, power) => power);
    frame.down(powers.map((power) => ({ place: height(10 ** power), text: power < 4 ? String(10 ** power) : `1e${power}` })), "inputs (logarithmic)");
    const edges = counts.slice(0, LAST_BIN).map((_, bin) => ({ bin, place: (bin + 1) / counts.length, text: bin ? brief(binEdge(bin), binEdge(bin) < 1e6 ? 6 : 2) : "1/16" }));
    const preferred = [6, 8].map((bin) => edges[bin]).concat(edges.filter(({ bin }) => bin % 2 === 0), edges.filter(({ bin }) => bin > 6 && bin < 22));
    frame.across([{ place: 0, text: "0" }, ...preferred], "error, ULP", false);
    counts.forEach((count, bin) => {
      if (!count) return;
      const [left, y] = [frame.x(bin / counts.length), frame.y(height(count))];
      const range = bin === LAST_BIN ? `over ${binEdge(bin - 1)}` : `${bin ? binEdge(bin - 1) : 0} to ${binEdge(bin)}`;
      frame.add(svg("path.patch",
        { d: box(left + 0.5, y, frame.x((bin + 1) / counts.length) - left - 1, frame.bottom - y), style: `--wash: var(--${heatColour(Math.log2(binEdge(bin)))})` },
        svg("title", `${range} ULP: ${counted(stored[bin], "input")} (${percent(count, total)})`)));
    });
    return frame.element;
  };
  return h("figure", chart("Histogram of errors", draw), terms("facts", [["Percentiles, ULP", " "], ...percentiles(counts, entry)]));
}

function countTable(plot) {
  const format = plot.inputs[1];
  const tiles = byValue(plot.axes[1]).map((span) => {
    const wrong = span.misrounded + span.mismatches;
    const [kind, text] = wrong ? ["fail", `${percent(wrong, span.points)} wrong`] : span.points ? ["pass", "right"] : ["measured", "unjudged"];
    const label = format.stretch(span.first, span.last, (code) => brief(format.value(code), 5));
    const title = `${spanText(format, span, "count")}: ${grouped(wrong)} wrong of ${grouped(span.points)} judged`;
    return h(`div.chip.${kind}`, { title, style: span.first !== span.last && "grid-column: span 2" }, h("strong", label), h("span.small", text));
  });
  return h("div.tiles.counts", tiles);
}

// Subjects are {name, colour, entry}, each with a time and a maximum.
function costChart(subjects) {
  const times = subjects.map(({ entry }) => entry.nanoseconds);
  const [unit, name] = Math.max(...times) < 0.1 ? [1000, "ps"] : [1, "ns"];
  const [least, most] = [Math.min(...times) * unit, Math.max(...times) * unit];
  const across = most > 30 * least ? magnitudeScale(least / 2, most * 2, least / 2) : linearScale(0, most * 1.15);
  const up = errorScale(Math.max(...subjects.map(({ entry }) => rankLog2(entry.rank))));
  return chart("Largest error against time per element", (width) => {
    const frame = new Frame(width, 280);
    frame.down(ticksOf(up, 5), `largest error, ULP${up.logarithmic ? " (logarithmic)" : ""}`);
    frame.across(ticksOf(across, 7), `time per element, ${name}${across.logarithmic ? " (logarithmic)" : ""}`);
    const labels = [];
    for (const { entry, colour, name: label } of subjects) {
      const [cx, cy] = [frame.x(across.at(entry.nanoseconds * unit)), frame.y(up.at(rankLog2(entry.rank)))];
      const reach = Math.min(label.length, 32) * LETTER_WIDTH;
      let y = cy;
      while (labels.some((other) => Math.abs(other.y - y) < 13 && Math.abs(other.cx - cx) < Math.max(reach, other.reach) + 18)) y -= 13;
      labels.push({ cx, y, reach });
      frame.add(svg("circle.dot", { cx, cy, r: 6, style: `--wash: var(--${colour})` }, svg("title", `${label}: ${maximumText(entry, 4)} ULP, ${entry.cost}`)));
      frame.label(cx, y, shortened(label, 32));
    }
    return frame.element;
  });
}
