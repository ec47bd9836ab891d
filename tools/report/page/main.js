// Reads the data, and shows the faults that pass the filters.

const SEVERITIES = ["error", "warning", "note"];
const CARDS_AT_A_TIME = 100;
const CARDS_OPEN = 10;

const byId = (id) => document.getElementById(id);

// Bytes that are not UTF-8 are spelled as in the text report.
function spelled(bytes) {
  return bytes.replace(/%(..)/g, (_, digits) => (digits === "25" ? "%" : `\\x${digits.toLowerCase()}`));
}

function exactly(key, value, context) {
  const bytes = this[`${key}_bytes`];
  if (typeof bytes === "string") return spelled(bytes);
  if (Array.isArray(bytes)) return bytes.map(spelled);
  // A wrapped size is too large for a JavaScript number, so it is kept as its digits.
  return typeof value === "number" && value > Number.MAX_SAFE_INTEGER ? (context?.source ?? value) : value;
}

// "3, 8-11" as pairs of first and last, or null if it is no such list.
function parseRanks(text) {
  const parts = text.split(",").filter((part) => part.trim());
  const matches = parts.map((part) => /^\s*(\d+)\s*(?:-\s*(\d+)\s*)?$/.exec(part));
  return matches.includes(null) ? null : matches.map(([, first, last]) => [Number(first), Number(last ?? first)]);
}

function wordsOf(value) {
  if (value?.file) return [positionOf(value), ...Object.values(value).map(wordsOf)].join("\n");
  if (value && typeof value === "object") return Object.values(value).map(wordsOf).join("\n");
  return typeof value === "string" ? value : "";
}

class FaultList {
  constructor(faults) {
    this.faults = faults;
    this.words = faults.map((fault) => wordsOf({ ...fault, fingerprint: null }).toLowerCase());
    this.knownRanks = faults.reduce((most, fault) => Math.max(most, Number(fault.ranks.at(-1) ?? 0) + 1), 0);
    this.passing = [];
  }

  filter() {
    const severities = [...byId("severities").querySelectorAll(":checked")].map((box) => box.value);
    const rule = byId("rule").value;
    const ranks = parseRanks(byId("rank").value);
    const words = byId("search").value.toLowerCase().split(/\s+/);
    const isWanted = (rank) => ranks.some(([first, last]) => first <= rank && rank <= last);
    this.passing = this.faults.filter(
      (fault, index) =>
        severities.includes(fault.severity) &&
        (!rule || fault.rule === rule) &&
        (!ranks?.length || fault.ranks.some(isWanted)) &&
        words.every((word) => this.words[index].includes(word)),
    );
    const mistake = ranks ? "" : "Write ranks as numbers or ranges, such as 0-7,63.";
    byId("rank").setCustomValidity(mistake);
    byId("shown").textContent = `${this.passing.length} of ${counted(this.faults.length, "fault")}. ${mistake}`.trim();
    byId("faults").replaceChildren();
    this.showMore();
  }

  showMore() {
    const list = byId("faults");
    const first = list.children.length;
    const card = (fault, index) => faultCard(fault, this.knownRanks, first + index < CARDS_OPEN);
    list.append(...this.passing.slice(first, first + CARDS_AT_A_TIME).map(card));
    byId("more").hidden = list.children.length === this.passing.length;
  }
}

function showFaults({ faults, summary }) {
  if (faults.length === 0) {
    byId("filters").hidden = true;
    byId("shown").append(html("p.clean", summary.complete ? "No findings." : "No findings in what could be read."));
    return;
  }
  for (const severity of SEVERITIES) {
    const box = Object.assign(html("input"), { type: "checkbox", value: severity, defaultChecked: true });
    byId("severities").append(html(`label.${severity}`, box, counted(summary[`${severity}s`], severity)));
  }
  for (const rule of [...new Set(faults.map((fault) => fault.rule))].sort()) byId("rule").append(option(rule, rule));
  byId("rank").hidden = faults.every((fault) => fault.ranks.length === 0);

  const list = new FaultList(faults);
  byId("filters").addEventListener("input", () => list.filter());
  byId("filters").addEventListener("submit", (event) => event.preventDefault());
  // The fields are cleared only after this event.
  byId("filters").addEventListener("reset", () => setTimeout(() => list.filter()));
  byId("more").addEventListener("click", () => list.showMore());
  list.filter();
}

function showSkipped({ skipped, summary }) {
  const box = byId("skipped");
  const item = ({ file, line, text }) => html("li", html("code", file, line && `:${line}`), `: ${text}`);
  const verdict = summary.complete ? "Some input was skipped or missing" : "This report is incomplete: findings may be missing";
  box.hidden = skipped.length === 0;
  box.open = !summary.complete && skipped.length <= 10;
  box.className = summary.complete ? "note" : "error";
  box.querySelector("summary").textContent = `${verdict} (${counted(skipped.length, "note")})`;
  fill(box.querySelector("ul"), skipped.map(item));
}

function showSuppressions({ suppressions = [], summary }) {
  const box = byId("suppressions");
  const told = suppressions.filter(({ faults, unused }) => faults > 0 || unused);
  const deed = ({ faults, unused }) => (unused ? "matched nothing" : `suppressed ${counted(faults, "fault")}`);
  const item = (use) => html("li", html("code", use.place), ` ${deed(use)}: `, html("code", use.entry));
  box.hidden = told.length === 0;
  box.querySelector("summary").textContent = `${counted(summary.suppressed ?? 0, "fault")} suppressed`;
  fill(box.querySelector("ul"), told.map(item));
}

function showReport(report) {
  const { errors, warnings, logs, processes } = report.summary;
  document.title = `cusleuth: ${counted(errors, "error")}, ${counted(warnings, "warning")}`;
  byId("scope").textContent = `${counted(logs, "log")} from ${counted(processes, "process")}`;
  byId("to-memory").hidden = report.memory.length === 0;
  document.querySelector("footer").textContent = `Written by cusleuth ${report.release}. For a rule's cause and an example, run: cusleuth explain RULE`;
  showLastStates(byId("states"), report);
  showSkipped(report);
  showSuppressions(report);
  showFaults(report);
  showMemory(byId("memory"), report);
  byId("plain").remove();
  byId("page").hidden = false;
}

showReport(JSON.parse(byId("data").textContent, exactly));
