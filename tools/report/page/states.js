// The last state of each job that hung or was killed.

function stateGroup(group) {
  const place = group.stack[group.site];
  const verb = { kernel: "launched", call: "called" }[group.in] ?? "stopped";
  return html(
    "li",
    html("p", group.text),
    place && stackList(`${verb} at ${placeOf(place)}`, group),
    group.source && html("pre.source", html("span.faint", place?.line), group.source),
  );
}

function stateCard({ title, text, groups }) {
  const heading = html("h2", title[0].toUpperCase(), title.slice(1));
  const rest = groups.filter(({ shown }) => !shown);
  const summary = html("summary", counted(rest.length, "other place"));
  const more = html("details.rest", summary);
  // Thousands of them are drawn only when asked for.
  summary.addEventListener("click", () => more.append(html("ul", rest.map(stateGroup))), { once: true });
  const list = html("ul", groups.filter(({ shown }) => shown).map(stateGroup));
  return html("section.state", heading, html("p.message", text), list, rest.length > 0 && more);
}

function showLastStates(parent, { last_states: states = [] }) {
  fill(parent, states.map(stateCard));
}
