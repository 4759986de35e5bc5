// A report's first screen: the verdict, what matters most, and every case at a glance.

const GRAVITY = ["error", "fail", "waived", "measured", "pass"];
const isBad = (entry) => entry.verdict === "fail" || entry.verdict === "error";
const distinct = (items, key) => [...new Set(items.map(key))].filter(Boolean);
const numberOf = (count) => (count === undefined ? undefined : Number(count));

function listed(names, noun) {
  return names.length <= 4 && names.join().length < 80 ? names.join(", ") : counted(names.length, noun);
}

function headline() {
  const count = (verdict) => ENTRIES.filter((entry) => entry.verdict === verdict).length;
  const some = (part) => (ENTRIES.length === 1 ? "The case" : `${grouped(part)} of ${counted(ENTRIES.length, "case")}`);
  if (!ENTRIES.length) return "No case was run";
  if (count("fail")) return `${some(count("fail"))} failed${count("error") ? `, and ${grouped(count("error"))} could not be judged` : ""}`;
  if (count("error")) return `${some(count("error"))} could not be judged`;
  if (count("measured") === ENTRIES.length) return `${counted(ENTRIES.length, "case")} measured, nothing checked`;
  if (count("pass") === ENTRIES.length && ENTRIES.length > 1) return `All ${grouped(ENTRIES.length)} cases passed`;
  const waived = count("waived") ? `, ${grouped(count("waived"))} with waivers` : "";
  return `${some(count("pass") + count("waived"))} passed${waived}`;
}

function runBanner() {
  const names = (key, noun) => listed(distinct(ENTRIES, key), noun);
  return h(`section.banner.${HEAD.verdict}`,
    h("h1.verdict", headline()),
    ENTRIES.length > 0 && h("p",
      h("strong", names((entry) => entry.name, "function")), " in ", h("strong", names((entry) => entry.dtype, "dtype")),
      " on ", h("strong", names(subjectOf, "subject")), `: ${counted(HEAD.points, "input")} judged in ${brief(HEAD.seconds)} s.`),
    HEAD.caveats.length > 0 && h("div.small", sentences(HEAD.caveats)),
    terms("facts", HEAD.facts));
}

function remarks() {
  const weight = (entry) => GRAVITY.indexOf(entry.verdict) - (Number(entry.mismatches) ? 0.5 : 0);
  const remarked = ENTRIES.filter((entry) => entry.remark || isBad(entry)).sort((a, b) => weight(a) - weight(b));
  const figures = (entry) => entry.verdict === "fail" && [
    entry.rank > 0 && `${maximumText(entry, 4)} ULP${entry.limit && ` against ${entry.limit}`}`,
    Number(entry.mismatches) > 0 && `${grouped(entry.mismatches)} special`,
  ].filter(Boolean).join(", ");
  const item = (entry) => h("li", badge(entry.verdict),
    h("div", h("a", { href: linkTo(entry) }, `${entry.name} ${entry.dtype}`), " ", h("code.quiet", shortened(subjectOf(entry), 28)), " ",
      entry.remark, figures(entry) && h("span.quiet", ` (${figures(entry)})`)));
  return remarked.length > 0 && card("What matters most", folded(remarked, remarked.length > 5 ? 4 : 5, (some) => h("ul.remarks", some.map(item))));
}

// A passing case is shaded by how much of its limit it uses, an unchecked one by its error.
function shadeOf(entry) {
  if (entry.verdict === "pass") return Number(entry.steps) > 0 ? 1 + [0.5, 0.85].filter((edge) => entry.share > edge).length : 0;
  return [0.5, 1, 4].filter((edge) => rankLog2(entry.rank ?? 0) > Math.log2(edge)).length;
}

function chip(entry, ...labels) {
  const special = Number(entry.mismatches) > 0;
  const figure = entry.rank !== undefined ? maximumText(entry, 3) : entry.change === "vanished" ? "vanished" : special ? "" : entry.verdict;
  const title = [`${entry.name} ${entry.dtype} ${subjectOf(entry)} ${entry.variant}`.trim(), entry.verdict, entry.limit && `limit ${entry.limit}`, entry.remark];
  return h(`a.chip.${entry.verdict}.shade-${shadeOf(entry)}`, { href: linkTo(entry), title: title.filter(Boolean).join("\n") },
    labels[0],
    h("span", entry.verdict !== "measured" && h("span.sign", SIGNS[entry.verdict]), figure, special && " †"),
    labels[1]);
}

// The subject of more than half of the cases, which need not be named beside each.
function usualSubject() {
  const middle = ENTRIES.map(subjectOf).sort()[ENTRIES.length >> 1];
  return 2 * ENTRIES.filter((entry) => subjectOf(entry) === middle).length > ENTRIES.length ? middle : undefined;
}

function matrixLegend(entries, usual) {
  const used = new Set(entries.map((entry) => entry.verdict));
  const keys = (verdict, names) => used.has(verdict) && names.map((name, i) => h("span", h(`span.swatch.${verdict}.shade-${i}`), name));
  return h("div.legend",
    keys("pass", ["✓ correctly rounded", "within half its limit", "up to 85% of it", "near or at its limit"]),
    keys("waived", ["~ waived"]), keys("fail", ["✕ failed"]), keys("error", ["! error"]),
    keys("measured", ["no limit: ≤ 0.5", "≤ 1", "≤ 4", "> 4 ULP"]),
    entries.some((entry) => entry.coverage && entry.coverage !== "exhaustive") && h("span", "≳ not every input was tried"),
    entries.some((entry) => Number(entry.mismatches)) && h("span", "† special mismatches"),
    usual && entries.some((entry) => subjectOf(entry) !== usual) && h("span", `subject: ${shortened(usual, 40)}, unless named`));
}

// A column is the first argument's dtype. What else tells cases apart goes beside the function.
function matrix(entries, usual) {
  const columnOf = (entry) => entry.dtype.split(/[^\w]/)[0];
  const qualifier = (entry) => [
    entry.dtype.slice(columnOf(entry).length).replace(/^:/, "with "), subjectOf(entry) !== usual && subjectOf(entry), entry.variant,
  ].filter(Boolean).join(" ");
  const order = Object.keys(FORMATS);
  const columns = distinct(entries, (entry) => columnOf(entry) || "?").sort((a, b) => order.indexOf(a) - order.indexOf(b));
  if (columns.length === 1) {
    const tile = (entry) => chip(entry, h("strong", entry.name), h("span.small", qualifier(entry) || (entry.limit ? `limit ${entry.limit}` : columns[0])));
    return folded(entries, 120, (some) => h("div.tiles", some.map(tile)));
  }
  const rows = new Map();
  for (const entry of entries) {
    const key = `${entry.name}\n${qualifier(entry)}`;
    if (!rows.has(key)) rows.set(key, []);
    rows.get(key).push(entry);
  }
  const row = (members) => h("tr",
    h("th", { scope: "row" }, h("div", members[0].name, " ", h("span.quiet.small", shortened(qualifier(members[0]), 48)))),
    columns.map((column) => h("td", members.filter((entry) => (columnOf(entry) || "?") === column).map((entry) => chip(entry)))));
  // Narrow matrices wrap into several blocks, so that a wide screen shows more of them.
  const blocks = (some) => {
    const room = Math.floor(document.getElementById("view").clientWidth / (190 + 88 * columns.length));
    const size = Math.ceil(some.length / Math.max(1, Math.min(room, Math.floor(some.length / 4))));
    const starts = some.map((_, i) => i).filter((i) => i % size === 0);
    return h("div.blocks", starts.map((start) => table([h("td"), ...columns], some.slice(start, start + size).map(row), "matrix")));
  };
  return folded([...rows.values()], 120, blocks);
}

const CASE_ORDERS = new Map([
  ["name", ["Function", (entry) => entry.name, true]],
  ["dtype", ["Dtype", (entry) => entry.dtype, true]],
  ["subject", ["Subject", subjectOf, true]],
  ["verdict", ["Verdict", (entry) => GRAVITY.indexOf(entry.verdict), true]],
  ["error", ["Max ULP", (entry) => entry.rank]],
  ["steps", ["Steps", (entry) => numberOf(entry.steps)]],
  ["share", ["Limit used", (entry) => entry.share]],
  ["misrounded", ["Misrounded", (entry) => numberOf(entry.misrounded) / numberOf(entry.points)]],
  ["special", ["Special", (entry) => numberOf(entry.mismatches)]],
  ["points", ["Inputs", (entry) => numberOf(entry.points)]],
  ["cost", ["Time each", (entry) => entry.nanoseconds, true]],
]);

const changeBadge = (change) =>
  change && h(`span.badge.${{ worse: "fail", vanished: "fail", better: "pass", changed: "waived" }[change] ?? "measured"}`, change);

function caseList(entries, heading) {
  const timed = ENTRIES.some((entry) => entry.cost);
  const row = (entry) => h("tr",
    h("th.words", { scope: "row" }, h("a", { href: linkTo(entry) }, entry.name)),
    h("td.tight", entry.dtype),
    h("td.words.wide", shortened(subjectOf(entry), 60), " ", h("span.quiet.small", shortened(entry.variant, 60))),
    h("td.tight", badge(entry.verdict), " ", changeBadge(entry.change)),
    h("td.number", maximumText(entry, 7)),
    h("td.number", entry.steps !== undefined && compact(entry.steps)),
    h("td.words", entry.limit),
    h("td.number", entry.coverage && percent(entry.misrounded, entry.points)),
    h(Number(entry.mismatches) ? "td.number.bad" : "td.number", entry.coverage && compact(entry.mismatches)),
    h("td.number", entry.coverage && inputsText(entry)),
    timed && h("td.number", entry.cost));
  const headings = () => [
    ...["name", "dtype", "subject", "verdict"].map((name) => heading(name)),
    heading("error", ".number"), heading("steps", ".number"), heading("share", "", "Limit"),
    ...["misrounded", "special", "points", ...(timed ? ["cost"] : [])].map((name) => heading(name, ".number")),
  ];
  return card("Cases", folded(entries, 100, (some) => table(headings(), some.map(row), "cases")),
    note("ULP error is the distance from the exact value, rounded up. Steps count representable values from the correctly rounded one. ",
      "Special mismatches are wrong NaNs, infinities and signs of zero; they stay out of the maximum. ",
      entries.some((entry) => entry.limit.endsWith("*")) && "A limit marked * varies with the input or covers only some inputs."));
}

function reportOverview() {
  const groups = new Map([
    ...GRAVITY.map((verdict) => [verdict, [`${SIGNS[verdict]} ${verdict}`, (entry) => entry.verdict === verdict]]),
    ["changed", ["changed since baseline", (entry) => entry.change && entry.change !== "identical"]],
    ["checks", ["with checks", (entry) => entry.checks > 0]],
  ]);
  const usual = usualSubject();
  return [runBanner(), remarks(), ENTRIES.length > 0 && browser({
    orders: CASE_ORDERS,
    groups,
    textOf: (entry) => [entry.name, entry.dtype, subjectOf(entry), entry.variant, entry.verdict, entry.change],
    draw: (entries, heading) => [card("Largest error in ULP, coloured against its limit", matrixLegend(entries, usual), matrix(entries, usual)), caseList(entries, heading)],
  })];
}
