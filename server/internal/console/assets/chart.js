// Declined budget by rule over time, as stacked bars.

import { el, nothing, seal, svg } from "./dom.js";
import { count, money, shortMoney, when } from "./format.js";

const colours = 6;
const height = 230;
const margin = { top: 10, right: 6, bottom: 26, left: 56 };

const sum = (values) => values.reduce((a, b) => a + b, 0);

/** Gives the largest rules a colour each, and the rest one between them. */
function layers({ series, bars }) {
  const rest = series.slice(colours);
  const shown = series.slice(0, colours).map((one, i) => ({ ...one, name: one.rule, colour: i }));
  if (rest.length === 0) return shown;
  const byBar = Array.from({ length: bars }, (_, bar) => sum(rest.map((one) => one.by_bar[bar])));
  return [...shown, { name: count(rest.length, "other rule"), colour: "rest", budget: sum(byBar), by_bar: byBar }];
}

function roundStep(rough) {
  const power = 10 ** Math.floor(Math.log10(rough));
  return power * [1, 2, 5, 10].find((multiple) => multiple * power >= rough);
}

function timeLabel(chart, bar) {
  const day = { month: "short", day: "numeric" };
  const parts = chart.step_seconds >= 86400 ? { ...day, timeZone: "UTC" } : chart.step_seconds > 3600 ? { ...day, hour: "numeric" } : { hour: "numeric", minute: "2-digit" };
  return when(Date.parse(chart.start) + bar * chart.step_seconds * 1000, parts);
}

function plot(chart, stack, width) {
  const bars = Array.from({ length: chart.bars }, (_, bar) => bar);
  const tallest = Math.max(1, ...bars.map((bar) => sum(stack.map((layer) => layer.by_bar[bar]))));
  const step = roundStep(tallest / 4);
  const lines = Math.ceil(tallest / step);
  const slot = (width - margin.left - margin.right) / chart.bars;
  const x = (bar) => margin.left + bar * slot;
  const y = (amount) => height - margin.bottom - (amount / (step * lines)) * (height - margin.top - margin.bottom);

  const grid = Array.from({ length: lines + 1 }, (_, i) => [
    svg("line", { x1: margin.left, x2: width - margin.right, y1: y(i * step), y2: y(i * step) }),
    svg("text", { x: margin.left - 8, y: y(i * step) + 4, "text-anchor": "end" }, shortMoney(i * step)),
  ]);
  const times = bars
    .filter((bar) => bar % Math.ceil(100 / slot) === 0 && x(bar) + 70 < width)
    .map((bar) => svg("text", { x: x(bar), y: height - 6 }, timeLabel(chart, bar)));
  const blocks = bars.map((bar) => {
    let top = 0;
    return stack.filter((layer) => layer.by_bar[bar] > 0).map((layer) => {
      const amount = layer.by_bar[bar];
      top += amount;
      return svg("rect", { "data-colour": layer.colour, x: x(bar) + slot * 0.12, width: slot * 0.76, y: y(top), height: y(top - amount) - y(top), rx: 2 },
        svg("title", {}, `${layer.name}: ${money(amount)}, from ${timeLabel(chart, bar)}`));
    });
  });
  return svg("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": "Declined budget by rule over time. The totals follow." }, grid, times, blocks);
}

function legend(stack, pickRule) {
  return el("ul.legend", stack.map((layer) => {
    const content = [el("i", { "data-colour": layer.colour }), el("code", layer.name), el("b", shortMoney(layer.budget))];
    if (!layer.rule) return el("li", el("span", content));
    return el("li", el("button", { type: "button", title: `Show its ${count(layer.decisions, "decision")}`, click: () => pickRule(layer.rule) }, content));
  }));
}

/** width is that of the whole view. The legend goes beside the plot if there is room. */
export function chartView(chart, width, pickRule) {
  const heading = el("div.row", el("h2", "Declined budget by rule"), seal());
  if (chart.decisions === 0) return [heading, nothing("Nothing was declined in this period.")];
  const stack = layers(chart);
  const beside = width > 860;
  return [
    heading,
    el("p.total", el("b", money(chart.budget)), ` in ${count(chart.decisions, "decline")}`),
    el(beside ? "div.plot.beside" : "div.plot", plot(chart, stack, beside ? width - 300 : width), legend(stack, pickRule)),
    el("p.soft", "A budget is shared evenly among the rules that fired. A request that states none adds nothing, and each new try adds its budget again."),
  ];
}
