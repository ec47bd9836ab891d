// Text from a log enters the page only through these, as text nodes.

// Control characters, and the marks that reverse the writing direction, are spelled out.
function visible(text) {
  const spelled = (letter) => "\\u" + letter.charCodeAt(0).toString(16).padStart(4, "0");
  return String(text).replace(/[\0-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g, spelled);
}

// Children may be nested in lists. Those that are null or false are left out.
function fill(parent, children) {
  for (const child of children.flat(Infinity)) {
    if (child !== null && child !== undefined && child !== false) {
      parent.append(child instanceof Node ? child : visible(child));
    }
  }
  return parent;
}

// html("p.hint", ...) is a paragraph of the class hint.
function html(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  return fill(element, children);
}

function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return fill(element, children);
}

function option(value, label) {
  return Object.assign(html("option", label), { value });
}

function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : noun.endsWith("s") ? "es" : "s"}`;
}

function baseName(path) {
  return path.slice(path.lastIndexOf("/") + 1);
}

function positionOf(frame) {
  if (frame.file) return `${baseName(frame.file)}:${frame.line}`;
  if (frame.device) return "an unknown line";
  return frame.object ? `${baseName(frame.object)}+${frame.offset}` : "";
}

function sideOf(frame) {
  return frame.device ? ", on the GPU" : "";
}

function placeOf(frame) {
  const place = frame && [positionOf(frame), frame.function].filter(Boolean).join(" in ");
  return place ? place + sideOf(frame) : "an unknown place";
}

function processName({ rank, pid, host }) {
  return `${rank === null ? "" : `rank ${rank}, `}pid ${pid}${host ? ` on ${host}` : ""}`;
}
