// The ledger: filters, the chart, the list, and one decision opened.

import { api, latestOnly } from "./api.js";
import { chartView } from "./chart.js";
import { announce, byId, el, fill, nothing, seal, showError, table } from "./dom.js";
import { count, money, outcomeBadge, shortHash, when } from "./format.js";
import { resultView } from "./result.js";

const filters = byId("filters");
const dialog = byId("decision");
const report = (error) => showError(byId("ledger-error"), error);

let chart = null;
let query = null;

function readFilters() {
  const entries = [...new FormData(filters)].map(([name, value]) => [name, value.trim()]);
  return new URLSearchParams(entries.filter(([name, value]) => value !== "" && name !== "decision"));
}

function drawChart() {
  const node = byId("chart");
  if (!chart || node.clientWidth === 0) return;
  fill(node, chartView(chart, node.clientWidth - 2 * parseFloat(getComputedStyle(node).paddingLeft), (rule) => {
    filters.elements.rule.value = filters.elements.rule.value === rule ? "" : rule;
    filters.elements.rule.focus();
    loadDecisions();
  }));
}

function row(decision) {
  const open = (event) => {
    event.preventDefault();
    openDecision(decision.id);
  };
  return el("tr", { click: open },
    el("td", el("a", { href: `#decisions?${new URLSearchParams({ id: decision.id })}` }, when(decision.time))),
    el("td", outcomeBadge(decision.outcome), decision.code && el("small", decision.code)),
    el("td", decision.buyer || el("span.soft", "no id")),
    el("td", decision.brand),
    el("td", decision.task),
    el("td", decision.rules.map((rule) => el("code", rule)), decision.shadow_rules.map((rule) => el("code.soft", `${rule} (shadow)`))),
    el("td", decision.budget !== null && money(decision.budget)));
}

function moreButton(cursor) {
  return cursor && el("button", { id: "older", type: "button", click: () => loadPage(cursor) }, "Show older");
}

const loadPage = latestOnly(async (signal, cursor) => {
  const { decisions, next } = await api(`decisions?${query}&${new URLSearchParams({ cursor })}`, { signal });
  const rows = decisions.map(row);
  if (cursor) {
    byId("list").querySelector("tbody").append(...rows);
    byId("older").replaceWith(moreButton(next));
    rows[0]?.querySelector("a").focus();
    return;
  }
  fill(byId("list"),
    el("div.row", el("h2", "Decisions"), seal()),
    rows.length > 0 ? table(["Time", "Outcome", "Buyer", "Brand", "Task", "Rules", "Budget"], rows) : nothing("No decision matches."),
    moreButton(next));
  announce(`${count(rows.length, "decision")} shown.`);
}, report);

const loadChart = latestOnly(async (signal) => {
  chart = await api(`chart?${query}`, { signal });
  drawChart();
}, (error) => error && showError(byId("chart"), error));

export function loadDecisions() {
  query = readFilters();
  loadPage("");
  loadChart();
}

export const openDecision = latestOnly(async (signal, id) => {
  const decision = await api(`decision?${new URLSearchParams({ id })}`, { signal });
  const explain = decision.judged ?? [];
  const details = { Time: when(decision.time), Task: decision.task, Buyer: decision.buyer || "no id", Rulebook: shortHash(decision.rulebook_hash), Id: decision.id };
  fill(byId("decision-body"),
    el("dl.details", Object.entries(details).map(([name, value]) => el("div", el("dt", name), el("dd", value)))),
    resultView({ outcome: decision.outcome, ...decision.answer, explain }),
    el("p.soft", "The ledger keeps the facts, never the buyer's own words."));
  if (!dialog.open) dialog.showModal();
}, report);

export const closeDecision = () => dialog.close();

export function startDecisions(rulebook) {
  fill(byId("rule-ids"), (rulebook.rules ?? []).map((rule) => el("option", { value: rule })));
  filters.addEventListener("submit", (event) => {
    event.preventDefault();
    const id = filters.elements.decision.value.trim();
    if (id) openDecision(id);
    else loadDecisions();
  });
  filters.addEventListener("change", (event) => event.target.tagName === "SELECT" && loadDecisions());
  addEventListener("resize", drawChart);
}
