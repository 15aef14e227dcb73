// Starts the console, switches between its views and runs trials.

import { api, forgetKey, hasKey, latestOnly } from "./api.js";
import { resetReplay, showComparison, startComparison } from "./comparison.js";
import { closeDecision, loadDecisions, openDecision, startDecisions } from "./decisions.js";
import { announce, byId, el, fill, showError } from "./dom.js";
import { currentEdits, hasEdits, openFile, showProblems, startEditor } from "./editor.js";
import { readCall, startForm, textsOf, usesModel } from "./form.js";
import { outcomeName, setCurrency, shortHash } from "./format.js";
import { resultView } from "./result.js";

const views = ["try", "edit", "decisions"];
const typingPause = 350;

let typingTimer;

function showTrial(trial, call) {
  const reminder = hasEdits() && el("p.notice", "This is the rulebook in service. ", el("a", { href: "#edit" }, "Compare it with your edits"), ".");
  fill(byId("result"), reminder, resultView(trial.before, call && textsOf(call)));
  showComparison(trial);
  showProblems(trial);
  if (trial.before) announce(outcomeName((trial.after ?? trial.before).outcome));
}

/** Dims the results while they do not belong to what is in the form. */
const markStale = (stale) => document.body.classList.toggle("stale", stale);

const runTrial = latestOnly(async (signal) => {
  clearTimeout(typingTimer);
  markStale(true);
  const call = readCall();
  const body = { call, edits: currentEdits(), use_model: usesModel() };
  showTrial(call || hasEdits() ? await api("trial", { body, signal }) : { loads: true }, call);
  markStale(false);
}, (error) => showError(byId("trial-error"), error));

/** Tries again after a pause in typing, unless each try would be a call to the model. */
function changed() {
  clearTimeout(typingTimer);
  markStale(true);
  if (!usesModel()) typingTimer = setTimeout(runTrial, typingPause);
}

function route() {
  const [name, query] = location.hash.slice(1).split("?");
  const view = views.includes(name) ? name : views[0];
  const parameters = new URLSearchParams(query);
  document.body.dataset.showing = view;
  for (const node of document.querySelectorAll("[data-view]")) node.hidden = !node.dataset.view.split(" ").includes(view);
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.hash === `#${view}` ? "page" : null;

  closeDecision();
  if (view === "edit") openFile(parameters.get("file"), Number(parameters.get("line")));
  if (view === "decisions") loadDecisions();
  if (view === "decisions" && parameters.has("id")) openDecision(parameters.get("id"));
  // So that a second click on the same file and line is a change again.
  if (view === "edit" && query) history.replaceState(null, "", "#edit");
}

async function start() {
  const rulebook = await api("rulebook");
  setCurrency(rulebook.currency);
  byId("seller").textContent = rulebook.seller || rulebook.tenant;
  byId("hash").textContent = `rulebook ${shortHash(rulebook.hash)}`;
  byId("forget-key").hidden = !hasKey();
  byId("forget-key").addEventListener("click", () => {
    forgetKey();
    location.reload();
  });

  startForm(rulebook, { run: runTrial, changed });
  startEditor(rulebook, {
    changed() {
      resetReplay();
      changed();
    },
  });
  startComparison();
  startDecisions(rulebook);
  addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && !byId("trial").hidden) runTrial();
  });
  addEventListener("hashchange", route);
  route();
  runTrial();
  if (document.body.dataset.showing === "try") byId("trial").elements.text.focus();
}

start().catch((error) => showError(byId("start-error"), error));
