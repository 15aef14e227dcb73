// What the buyer gets.

import { el } from "./dom.js";
import { count, outcomeBadge } from "./format.js";

function message({ reason, suggestions, code, cite, retryAfter }) {
  return el("div.message",
    el("p.reason", reason),
    suggestions?.length > 0 && el("ul", suggestions.map((suggestion) => el("li", suggestion))),
    cite && el("p.soft", `Cites ${[cite.title, cite.url].filter(Boolean).join(", ")}`),
    code && el("p.soft", el("code", code), retryAfter && ` · retry after ${count(retryAfter, "second")}`));
}

const refinement = (result) =>
  result ? message({ ...result, code: result.reason_code }) : el("p.soft", "The seller agent answers this refinement itself.");

function body({ outcome, response, results, exclude }) {
  if (outcome === "review") return el("p", "The buyer hears that the request was submitted, and a person decides.");
  if (outcome === "proceed") {
    const excluded = [...(exclude?.channels ?? []), ...(exclude?.products ?? [])];
    return el("p", "The seller agent answers as usual", excluded.length > 0 && [", but without ", el("b", excluded.join(", "))], ".");
  }
  const error = response?.adcp_error;
  if (error) {
    return message({ reason: error.message, suggestions: error.suggestion && [error.suggestion], code: error.code, retryAfter: error.retry_after });
  }
  const refinements = results ?? response?.results;
  if (refinements) return refinements.map(refinement);
  return [
    message({ ...response, cite: response?.ext?.demur?.cite }),
    el("p.soft", response?.suggestions ? "Fixable: the buyer is invited to try again." : "Final: there is nothing to try instead."),
  ];
}

/** What of an answer is sent on: the same for two answers that the buyer could not tell apart. */
export const sent = ({ outcome, response, results, exclude }) => JSON.stringify({ outcome, response, results, exclude }, null, 2);

export function buyerPanel(answer) {
  return [
    el("p", outcomeBadge(answer.outcome)),
    body(answer),
    el("details", el("summary", "As JSON"), el("pre", { tabindex: 0 }, sent(answer))),
  ];
}
