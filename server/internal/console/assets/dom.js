// Builds the page from nodes. A string is always text, never markup.

export const byId = (id) => document.getElementById(id);

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function build(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== undefined && value !== false) node.setAttribute(name, value);
  }
  node.append(...present(children));
  return node;
}

/** el("p.soft", {title, click: handler}, ...children). The attributes may be left out. */
export function el(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  if (classes.length > 0) node.className = classes.join(" ");
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  return build(node, attributes, rest);
}

export function svg(tag, attributes, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function fill(node, ...children) {
  node.replaceChildren(...present(children));
}

export function table(headings, rows) {
  const head = el("tr", headings.map((heading) => el("th", { scope: "col" }, heading)));
  return el("div.scrolls", el("table", el("thead", head), el("tbody", rows)));
}

export const seal = () => el("span.seal", "Confidential");

export const nothing = (text) => el("p.nothing", text);

export function showError(node, error) {
  fill(node, error && el("p.notice.bad", error.message));
}

export function announce(text) {
  byId("announcer").textContent = text;
}
