// Words and numbers as the page shows them.

import { el } from "./dom.js";

let currency = "USD";

export function setCurrency(code) {
  if (/^[A-Z]{3}$/.test(code)) currency = code;
}

export const number = (value) => value.toLocaleString(undefined, { maximumFractionDigits: 4 });

export function money(amount) {
  const whole = Number.isInteger(amount) || amount >= 1000;
  return amount.toLocaleString(undefined, { style: "currency", currency, minimumFractionDigits: whole ? 0 : 2, maximumFractionDigits: whole ? 0 : 4 });
}

export function shortMoney(amount) {
  return amount.toLocaleString(undefined, { style: "currency", currency, notation: "compact", minimumFractionDigits: 0, maximumFractionDigits: 1 });
}

export const count = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;

export function when(time, parts = { month: "short", day: "numeric", hour: "2-digit", minute: "2-digit", second: "2-digit" }) {
  return new Date(time).toLocaleString(undefined, parts);
}

export const shortHash = (hash) => hash.replace(/^sha256:/, "").slice(0, 8);

const outcomes = { proceed: "Goes ahead", review: "Needs review", declined: "Declined", error: "Error", mixed: "Partly declined" };

export const outcomeName = (outcome) => outcomes[outcome] ?? outcome;

export const outcomeBadge = (outcome) => el("span.outcome", { "data-outcome": outcome }, outcomeName(outcome));
