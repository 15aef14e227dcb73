// Edits to the rulebook's files. They live in this page alone.

import { api, latestOnly } from "./api.js";
import { byId, el, fill, showError } from "./dom.js";
import { count } from "./format.js";
import { placeLink } from "./result.js";

const picker = byId("file");
const source = byId("source");
const gutter = byId("gutter");

const originals = new Map();
const edits = new Map();
let openPath = null;
let problems = [];

export const currentEdits = () => Object.fromEntries(edits);

export const hasEdits = () => edits.size > 0;

const lineHeight = () => parseFloat(getComputedStyle(source).lineHeight);

/** Numbers only the lines in view, since a table may have many thousands. */
function drawGutter() {
  const first = Math.floor(source.scrollTop / lineHeight());
  const last = Math.min(source.value.split("\n").length, first + Math.ceil(source.clientHeight / lineHeight()) + 1);
  const faulty = new Set(problems.filter((problem) => problem.file === openPath).map((problem) => problem.line));
  const lines = el("div", Array.from({ length: last - first }, (_, i) => el(faulty.has(first + i + 1) ? "div.faulty" : "div", first + i + 1)));
  lines.style.translate = `0 ${first * lineHeight() - source.scrollTop}px`;
  fill(gutter, lines);
}

function showState() {
  for (const option of picker.options) option.textContent = option.value + (edits.has(option.value) ? " (edited)" : "");
  byId("edit-count").textContent = edits.size;
  byId("edit-count").hidden = !hasEdits();
  byId("revert").disabled = !edits.has(openPath);
  byId("download").disabled = source.disabled = openPath === null;
  drawGutter();
}

function selectLine(line) {
  const lines = source.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((offset, text) => offset + text.length + 1, 0);
  source.focus();
  source.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  source.scrollTop = (line - 5) * lineHeight();
}

/** Opens a file, at a line if one is given. With no path, it keeps the open file or takes the first. */
export const openFile = latestOnly(async (signal, path, line) => {
  path ??= picker.value;
  if (path !== openPath) {
    picker.value = path;
    openPath = null;
    source.value = "";
    showState();
    if (!originals.has(path)) {
      const { text } = await api(`file?${new URLSearchParams({ path })}`, { signal });
      originals.set(path, text.replace(/\r\n?/g, "\n"));
    }
    openPath = path;
    source.value = edits.get(path) ?? originals.get(path);
    source.scrollTop = 0;
  }
  showState();
  if (line > 0) selectLine(line);
}, (error) => error && showError(byId("trial-error"), error));

export function showProblems(trial) {
  problems = trial.problems ?? [];
  const mistakes = problems.filter((problem) => !problem.warning).length;
  let summary = el("p.soft", "Edit freely. Nothing here is saved or deployed.");
  if (!trial.loads) summary = el("p.status.bad", `The edited rulebook does not load: ${count(mistakes, "mistake")}.`);
  else if (mistakes > 0) summary = el("p.status.bad", `The edited rulebook loads, but has ${count(mistakes, "mistake")}.`);
  else if (hasEdits()) summary = el("p.status.good", "The edited rulebook loads. Download the file to keep it: nothing is deployed from here.");

  const items = problems.map(({ file, line, message, remedy, warning }) =>
    el("li", file && placeLink(file, line), " ", warning && el("span.tag", "advice"), " ", message, remedy && el("small", remedy)));
  fill(byId("problems"), summary, items.length > 0 && el("ul.stack", items));
  drawGutter();
}

function download() {
  const url = URL.createObjectURL(new Blob([source.value], { type: "application/octet-stream" }));
  el("a", { href: url, download: openPath.split("/").pop() }).click();
  URL.revokeObjectURL(url);
}

export function startEditor(rulebook, { changed }) {
  const rank = (path) => (path === "data.yaml" ? 0 : /_test\.rego$|^cases\.yaml$/.test(path) ? 2 : 1);
  fill(picker, rulebook.files.toSorted((a, b) => rank(a) - rank(b)).map((path) => el("option", { value: path }, path)));

  const takeText = () => {
    if (source.value === originals.get(openPath)) edits.delete(openPath);
    else edits.set(openPath, source.value);
    showState();
    changed();
  };
  source.addEventListener("input", takeText);
  source.addEventListener("scroll", drawGutter);
  new ResizeObserver(drawGutter).observe(source);
  picker.addEventListener("change", () => openFile(picker.value));
  byId("download").addEventListener("click", download);
  byId("revert").addEventListener("click", () => {
    if (!confirm(`Throw away your edits to ${openPath}?`)) return;
    source.value = originals.get(openPath);
    takeText();
  });
  addEventListener("beforeunload", (event) => hasEdits() && event.preventDefault());
}
