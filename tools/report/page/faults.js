// The card of one fault.

// A bar that is 100 wide, whatever its size on the page.
function strip(attributes, ...children) {
  return svg("svg", { viewBox: "0 0 100 1", preserveAspectRatio: "none", role: "img", ...attributes }, children);
}

function rankStrip(fault, knownRanks) {
  const world = Number(fault.world_size ?? knownRanks);
  if (fault.ranks.length === 0 || world < 2) return null;
  const runs = [];
  for (const rank of fault.ranks.map(Number)) {
    if (runs.at(-1)?.end !== rank) runs.push({ start: rank });
    runs.at(-1).end = rank + 1;
  }
  const bars = runs.map(({ start, end }) => {
    const width = Math.max((100 * (end - start)) / world, 1);
    return svg("rect", { x: Math.min((100 * start) / world, 100 - width), width, height: 1 });
  });
  return strip({ class: "ranks", "aria-label": fault.spread }, bars);
}

function diagram(bounds) {
  const [allocation, offset, bytes] = [bounds.allocation, bounds.offset, bounds.bytes].map(Number);
  // Each part stays wide enough to see, even one byte past a gigabyte.
  const least = 1.5;
  const edge = Math.min(Math.max((100 * allocation) / (offset + bytes), least), 100 - least);
  const start = Math.min((100 * offset) / (offset + bytes), (offset < allocation ? edge : 100) - least);
  const bar = (name, from, to) => to > from && svg("rect", { class: name, x: from, width: to - from, height: 1 });
  const access = [bar("inside", start, edge), bar("outside", Math.max(start, edge), 100)];
  return html(
    "div.diagram",
    html("span.faint", "allocation"),
    strip({ "aria-label": "the allocation" }, bar("allocation", 0, edge)),
    html("span", counted(bounds.allocation, "byte")),
    html("span.faint", bounds.access),
    strip({ "aria-label": "the access, which ends past the allocation" }, access),
    html(
      "span",
      `${counted(bounds.bytes, "byte")}${offset ? ` from byte ${bounds.offset}` : ""}, `,
      html("b", `${bounds.past_end} past the end`),
    ),
  );
}

function argumentTable(fault) {
  const row = ({ name, position, value, note }) =>
    html(
      fault.culprits.includes(name) ? "tr.culprit" : "tr",
      [html("td.number", position), html("td", name), html("td", value), html("td", note)],
    );
  return html("table.arguments", fault.arguments.map(row));
}

function stackList(title, { stack, site }) {
  const row = (frame, index) => {
    const position = html("td", positionOf(frame), sideOf(frame), frame.inlined && " (inlined)");
    position.title = visible(frame.file ?? frame.object);
    const cells = [html("td.faint", `#${index}`), html("td", frame.function || "?"), position];
    return html(index === site ? "tr.own" : "tr", cells);
  };
  return html("details.stack", html("summary", title), html("table", stack.map(row)));
}

function variableLine({ role, declaration, file, line, scope }) {
  const declared = file && `, declared at ${baseName(file)}:${line}`;
  return html("p.variable", `${role} is `, html("code", declaration), declared, scope && ` in ${scope}`);
}

function fixBlock(fix) {
  const [advice, ...code] = fix.split("\n");
  return html("div.fix", html("p", html("b", "Fix: "), advice), code.length > 0 && html("pre", code.join("\n")));
}

function originLine({ example, processes, hosts }) {
  const program = example.program ? `${baseName(example.program)}, ` : "";
  const time = example.time ? `, at ${new Date(example.time * 1000).toLocaleString()}` : "";
  const elsewhere = hosts.length > 1 && ` Seen on ${hosts.length} hosts.`;
  const from = processes > 1 ? "Values from" : "From";
  return html("p.faint", `${from} ${program}${processName(example)}${time}.`, elsewhere);
}

function faultBody(fault) {
  const siteStack = (site) => stackList(`${site.label} at ${placeOf(site.stack[site.site])}`, site);
  const callerStack = (caller) =>
    stackList(`also called from ${caller.new_frames.map((i) => placeOf(caller.stack[i])).join(", from ")}`, caller);
  return html(
    "div.body",
    fault.source && html("pre.source", html("span.faint", fault.stack[fault.site]?.line), fault.source),
    fault.arguments.length > 0 && argumentTable(fault),
    fault.bounds && diagram(fault.bounds),
    html(
      "div",
      fault.variables.filter(({ declaration }) => declaration).map(variableLine),
      fault.details.map((detail) => html("p", detail)),
      fault.sites.map(siteStack),
      fault.stack.length > 0 && stackList(`stack of the call, ${counted(fault.stack.length, "frame")}`, fault),
      fault.callers.map(callerStack),
      fault.hints.map((hint) => html("p.hint", html("b", "Hint: "), hint)),
    ),
    fault.fix && fixBlock(fault.fix),
    fault.suppression && html("p.faint", "To suppress it: ", html("code.suppression", fault.suppression)),
    originLine(fault),
  );
}

function faultCard(fault, knownRanks, isOpen) {
  const leaked = fault.bytes !== undefined && `, ${counted(fault.bytes, "byte")} in all`;
  const summary = html(
    "summary",
    html(
      "div",
      html("code.rule", `${fault.severity}[${fault.rule}]`),
      fault.stack.length > 0 && html("code.faint", placeOf(fault.stack[fault.site])),
      html("p.message", fault.message),
    ),
    html(
      "div.extent",
      html("span.spread", fault.spread),
      rankStrip(fault, knownRanks),
      html("p.faint", fault.count === 1 ? "once" : `${fault.count} times`, leaked),
    ),
  );
  const card = html(`details.fault.${fault.severity}`, summary, faultBody(fault));
  card.classList.toggle("stands-out", fault.stands_out);
  card.open = isOpen;
  return card;
}
