// What demur read: the buyer's text with its source words marked, and the facts that came of them.

import { el, nothing } from "./dom.js";
import { count, money, number, when } from "./format.js";

const list = (items) => items.join(", ");

const date = (day) => when(day, { dateStyle: "medium", timeZone: "UTC" });

function flight({ start, end, days }) {
  const dates = [start && (end ? date(start) : `from ${date(start)}`), end && `to ${date(end)}`].filter(Boolean).join(" ");
  return list([dates, days && count(days, "day")].filter(Boolean));
}

// Each fact's label, highlight and format, in the order shown.
const shown = {
  budget: ["Budget", "money", money],
  previous_budget: ["Budget before", "money", money],
  cpm: ["CPM", "price", money],
  discount_percent: ["Discount", "price", (value) => `${number(value)}%`],
  currency: ["Buyer's currency", "money", String],
  impressions: ["Impressions", "volume", number],
  channels: ["Channels", "channel", list],
  products: ["Products", "channel", list],
  packages: ["Packages", "channel", (packages) => number(packages.length)],
  countries: ["Countries", "place", list],
  regions: ["Regions", "place", list],
  min_age: ["Youngest age", "volume", number],
  flight: ["Flight", "time", flight],
  topics: ["Topics", "topic", list],
  industries: ["Industries", "topic", list],
  brand: ["Brand", "", String],
};

const factOf = (source) => source.fact.split(".")[0];

const isEmpty = (value) => value === undefined || value === null || (typeof value === "object" && Object.keys(value).length === 0);

/** Finds words in text whatever their case and spacing, as whole words if it can. */
function locate(text, words) {
  const pattern = words.trim().replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/\s+/g, "\\s+");
  const match = new RegExp(`(?<![\\p{L}\\p{N}])${pattern}(?![\\p{L}\\p{N}])`, "iu").exec(text) ?? new RegExp(pattern, "iu").exec(text);
  return match && { start: match.index, end: match.index + match[0].length };
}

function marked(text, sources) {
  const spans = sources
    .filter((source) => source.words?.trim())
    .map((source) => ({ fact: factOf(source), ...locate(text, source.words) }))
    .filter((span) => span.end)
    .sort((a, b) => a.start - b.start || a.end - b.end);
  const parts = [];
  let done = 0;
  for (const { fact, start, end } of spans) {
    if (end <= done) continue;
    const [label, tint] = shown[fact] ?? [fact, ""];
    const from = Math.max(start, done);
    parts.push(text.slice(done, from), el("mark", { "data-fact": fact, "data-tint": tint, title: label }, text.slice(from, end)));
    done = end;
  }
  return el("blockquote.brief", { tabindex: 0 }, parts, text.slice(done));
}

function origin(sources) {
  const origins = sources.map((source) => (source.words ? `“${source.words}”` : (source.field ?? "")) + (source.model ? " (read by the model)" : ""));
  return list([...new Set(origins.filter(Boolean))]);
}

export function factsPanel(explanation, text) {
  const facts = explanation.facts ?? {};
  const sources = explanation.sources ?? [];
  const rows = Object.entries(shown)
    .filter(([name]) => !isEmpty(facts[name]))
    .map(([name, [label, tint, format]]) => {
      const from = origin(sources.filter((source) => factOf(source) === name));
      return el("div", { "data-fact": name }, el("dt", { "data-tint": tint }, label), el("dd", el("b", format(facts[name])), from && el("small", from)));
    });
  return [
    text && marked(text, sources),
    rows.length > 0 ? el("dl.facts", rows) : nothing("No fact is stated beyond doubt."),
    el("details", el("summary", "The rules' whole input"), el("pre", { tabindex: 0 }, JSON.stringify(facts, null, 2))),
  ];
}
