// One answer, step by step: facts, rules and screen, which are confidential, beside what the buyer gets.

import { buyerPanel } from "./answer.js";
import { el, nothing, seal } from "./dom.js";
import { factsPanel } from "./facts.js";
import { count } from "./format.js";

const disclosures = { none: "says nothing", reason: "gives a reason", figures: "gives figures" };

const writers = {
  model: "Worded by the model.",
  rule: "Worded by the rule.",
  phrasebook: "Worded from the built-in phrasebook.",
  generic: "The generic decline was used.",
};

const checks = {
  terms: "It names something that must not be said.",
  quotes: "It repeats a note or a comment.",
  shapes: "It holds what looks like an id, an address or a credential.",
  figures: "It states a figure that this buyer may not learn.",
  machinery: "It tells how the decision was made.",
  instruction: "It gives orders to the buyer's agent.",
  promise: "It promises a deal.",
};

export function placeLink(file, line) {
  return el("a.place", { href: `#edit?${new URLSearchParams({ file, line })}` }, line ? `${file}:${line}` : file);
}

function firedRule(fired, isReview) {
  const only = [...(fired.only?.channels ?? []), ...(fired.only?.products ?? [])];
  const tags = [
    fired.shadow && "shadow: no effect",
    isReview && "review",
    fired.category,
    fired.retry_after ? `temporary: ${count(fired.retry_after, "second")}` : disclosures[fired.disclose],
    only.length > 0 && `only ${only.join(", ")}`,
  ];
  return el(fired.shadow ? "li.rule.shadow" : "li.rule",
    el("code", fired.rule),
    el("p.tags", tags.filter(Boolean).map((tag) => el("span.tag", tag))),
    fired.note && el("p", fired.note),
    fired.file && placeLink(fired.file, fired.line));
}

export function rulesPanel({ declines, reviews, failure }) {
  const items = [...(declines ?? []).map((fired) => firedRule(fired, false)), ...(reviews ?? []).map((fired) => firedRule(fired, true))];
  return [failure && el("p.notice.bad", failure), items.length > 0 ? el("ul.stack", items) : nothing("No rule fired.")];
}

export function screenPanel({ dropped, notes, writer }) {
  const items = (dropped ?? []).map(({ sentence, check, place }) =>
    el("li.struck",
      el("del", sentence),
      el("p", Object.hasOwn(checks, check) ? checks[check] : "One of the rulebook's own checks objects."),
      el("p.tags", el("span.tag", check), place && el("span.soft", place))));
  return [
    items.length > 0 ? el("ul.stack", items) : nothing("Nothing was struck out."),
    [...(notes ?? []), writers[writer]].map((note) => note && el("p.soft", note)),
  ];
}

const step = (number, title, name, content) => el("section.step", { "data-step": name }, el("h3", el("span.number", number), title), content);

/** Lays out an answer. texts holds the buyer's words for each explanation, where they are known. */
export function resultView(answer, texts = []) {
  const explanations = answer?.explain ?? [];
  const each = (panel, placeholder) => {
    if (explanations.length === 0) return nothing(answer ? "The request was not judged." : placeholder);
    return explanations.map((explanation, i) => [explanations.length > 1 && el("h4", `Refinement ${i + 1}`), panel(explanation, texts[i])]);
  };
  return el("div.result",
    el("div.zone.inside",
      el("h2", seal(), "For your own people only"),
      el("div.steps",
        step(1, "What demur read", "facts", each(factsPanel, "The facts, and the words that each came from.")),
        step(2, "Rules that fired", "rules", each(rulesPanel, "Each rule that objects, and how much it may say.")),
        step(3, "What the screen struck out", "screen", each(screenPanel, "Any sentence that would have given a secret away.")))),
    el("div.zone.outside",
      el("h2", el("span.seal.open", "Safe to send"), "Leaves the building"),
      step(4, "What the buyer gets", "buyer", answer ? buyerPanel(answer) : nothing("Paste a brief above. Nothing that you try here is recorded or sent."))));
}
