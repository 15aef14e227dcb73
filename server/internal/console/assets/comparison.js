// An edit's effect: on the brief in the form, and on recent decisions.

import { buyerPanel, sent } from "./answer.js";
import { api, latestOnly } from "./api.js";
import { byId, el, fill, nothing, seal, showError, table } from "./dom.js";
import { currentEdits, hasEdits } from "./editor.js";
import { count, money, number, outcomeBadge, outcomeName } from "./format.js";
import { rulesPanel, screenPanel } from "./result.js";

function side(name, title, answer, placeholder) {
  const explanations = answer?.explain ?? [];
  return el("section.card.side", { "data-side": name }, el("h3", title), !answer ? nothing(placeholder) : [
    buyerPanel(answer),
    el("div.aside", seal(), explanations.map((explanation) => [rulesPanel(explanation), explanation.dropped?.length > 0 && screenPanel(explanation)])),
  ]);
}

function verdict({ before, after }) {
  if (!before || !after) return null;
  if (before.outcome !== after.outcome) {
    return el("p.notice.changed", `The outcome flips: ${outcomeName(before.outcome)} → ${outcomeName(after.outcome)}.`);
  }
  if (sent(before) === sent(after)) return el("p.notice", "This buyer would notice no difference.");
  return el("p.notice.changed", "The outcome stays, but the buyer gets a different answer.");
}

export function showComparison(trial) {
  const noBrief = "Paste a brief above to see its answer.";
  const noAfter = !hasEdits() ? "Change a file to compare." : trial.loads ? noBrief : "Put the mistakes right to compare.";
  fill(byId("comparison"), verdict(trial), el("div.sides",
    side("before", "Before: in service", trial.before, noBrief),
    side("after", "After: with your edits", trial.after, noAfter)));
}

function changesTable(changes) {
  return table(["Rule", "Outcome", "Calls", "Budget"], changes.map((change) => el("tr",
    el("td", el("code", change.rule || "no rule"), el("small", change.change)),
    el("td", change.from === change.to ? el("span.soft", "stays ") : [outcomeBadge(change.from), " → "], outcomeBadge(change.to)),
    el("td", number(change.calls)),
    el("td", money(change.budget)))));
}

function reportView(report) {
  if (report.calls === 0) return nothing("The ledger has no decision to replay yet.");
  return [
    el("p", seal(), ` ${number(report.flipped)} of the latest ${count(report.calls, "decision")} would flip, with `, el("b", money(report.budget_at_stake)), " at stake."),
    report.rules.length > 0 && changesTable(report.rules),
    report.shadow_rules.length > 0 && [el("h4", "Shadow rules, if they were live"), changesTable(report.shadow_rules)],
    report.failed > 0 && el("p.notice.bad", `${count(report.failed, "decision")} could not be judged: ${report.failures[0].error}`),
    report.notes.map((note) => el("p.soft", note)),
  ];
}

const replay = latestOnly(async (signal, edits) => {
  const node = byId("replay-report");
  fill(node, nothing(edits ? "Replaying…" : "See which of the latest decisions your edits would flip, and the budget at stake."));
  if (edits) fill(node, reportView(await api("replay", { body: { edits }, signal })));
}, (error) => error && showError(byId("replay-report"), error));

/** Clears the report, and calls off one under way: it is about other edits. */
export const resetReplay = () => replay(null);

export function startComparison() {
  byId("replay").addEventListener("click", () => replay(currentEdits()));
  resetReplay();
}
