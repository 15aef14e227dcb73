import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { harborlight, launchBrowser, startServer } from "./harness.js";

const markup = `<img src=x onerror="document.title='broken'"><b id="injected">bold</b>`;
const wide = { width: 1440, height: 900 };
const narrow = { width: 375, height: 740 };

let browser, server, marked;

const briefCall = (brief, id) => ({ request: { buying_mode: "brief", brief }, buyer: { id, tier: "standard" } });

before(async () => {
  [browser, server] = await Promise.all([launchBrowser(), startServer({ rulebook: harborlight })]);
  await Promise.all(Array.from({ length: 55 }, (_, i) => server.decide(briefCall("We have $1,000 for display.", `small-${i}`))));
  await server.decide(briefCall("We have $90,000 for display.", "large"));
  marked = await server.decide(briefCall("We have $70,000 for connected TV at a $20 CPM.", markup));
});

after(async () => {
  await browser?.close();
  await server?.stop();
});

/** Opens the console. The test fails on any script error, breach of the CSP, or request to another site. */
async function open(t, { hash = "", viewport = wide, at = server } = {}) {
  const page = await browser.newPage({ viewport, locale: "en-US" });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && !/status of 40[0134]/.test(message.text()) && faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith(at.url) || faults.push(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(`${at.url}/console/${hash}`);
  return page;
}

const sees = (page, selector, text) => page.locator(selector).filter({ hasText: text }).first().waitFor();
const type = (page, text) => page.getByLabel("The buyer's words").fill(text);

async function editFile(page, old, updated) {
  const source = page.getByLabel("The file's text");
  await page.waitForFunction((text) => document.getElementById("source").value.includes(text), old);
  await source.fill((await source.inputValue()).replace(old, updated));
}

test("a brief shows its facts, rules, struck sentences and answer side by side", async (t) => {
  const page = await open(t);
  await page.getByRole("button", { name: "More facts" }).click();
  await page.getByLabel("Seller's live facts").fill('{"shopper_signal_live": false, "explanation": "That targeting is not ready. Quillfeather Data let us down."}');
  await type(page, "We have $60,000 for connected TV at a $30 CPM, using shopper data.");

  await sees(page, "[data-step=screen] del", "Quillfeather Data let us down.");
  await sees(page, "mark[data-fact=budget]", "$60,000");
  await sees(page, "mark[data-fact=channels]", "connected TV");
  await sees(page, ".inside [data-step=rules]", "floor of 38.5");
  await sees(page, ".inside .seal", "Confidential");
  const sent = await page.locator(".outside").textContent();
  assert.match(sent, /Declined.*That targeting is not ready/s);
  assert.doesNotMatch(sent, /Quillfeather|38\.5|channel_rate_floor/);
  const tops = await page.locator("#result .step").evaluateAll((steps) => steps.map((step) => Math.round(step.getBoundingClientRect().top)));
  assert.deepEqual(tops, Array(4).fill(tops[0]));
  assert.equal(await page.locator("#key-dialog").isVisible(), false);
});

test("an ask and a JSON call can be tried from the keyboard", async (t) => {
  const page = await open(t);
  await page.locator("textarea[name=text]:focus").waitFor();
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Tab");
  await page.keyboard.insertText("Can we get 30% off?");
  await page.keyboard.press("Control+Enter");
  await sees(page, "[data-step=buyer]", "commercially_declined");

  await page.getByLabel("JSON call").check();
  await sees(page, "#trial-error", "The call is not valid JSON");
  await type(page, '{"buying_mode": "brief", "brief": "Ads for a prescription drug."}');
  await sees(page, "[data-step=buyer]", "Needs review");
  assert.equal(await page.locator("#trial-error").textContent(), "");
});

test("markup in a brief, a buyer's id and a rule's note stays text", async (t) => {
  const page = await open(t);
  const brief = `${markup} We have $500 for display. </blockquote><script>document.title='broken'</script>`;
  await type(page, brief);
  await sees(page, "mark", "$500");
  assert.equal(await page.locator(".brief").textContent(), brief);

  await page.locator("#result .place").click();
  await editFile(page, '"category": "budget",', `"category": "budget", "note": ${JSON.stringify(markup)},`);
  await sees(page, "[data-side=after] .rule", markup);

  await page.getByRole("link", { name: "Decisions" }).click();
  await page.getByRole("cell", { name: markup }).click();
  await sees(page, "#decision", markup);
  assert.equal(await page.locator("#injected, main img, dialog img, body script").count(), 0);
  assert.equal(await page.title(), "demur console");
});

test("an edit is compared, replayed and checked, and never deployed", async (t) => {
  const page = await open(t, { hash: "#edit" });
  await type(page, "We have $1,000 for display.");
  await editFile(page, "minimum_budget: 25000", "minimum_budget: 900");
  await sees(page, "#comparison", "The outcome flips: Declined → Goes ahead.");
  await page.getByRole("button", { name: "Replay recent decisions" }).click();
  await sees(page, "#replay-report", "55 of the latest 57 decisions would flip, with $55,000 at stake.");

  await page.getByLabel("File", { exact: true }).selectOption("rules.rego");
  await editFile(page, "input.budget <", "input.budgte <");
  await sees(page, "#problems", "does not load");
  await page.getByRole("link", { name: "rules.rego:14" }).click();
  await page.locator("#source:focus").waitFor();
  assert.match(await page.locator("#source").evaluate((source) => source.value.slice(source.selectionStart, source.selectionEnd)), /^\tinput\.budgte < .*budget$/);
  await sees(page, "#gutter .faulty", "14");

  page.once("dialog", (question) => question.accept());
  await page.getByRole("button", { name: "Revert file" }).click();
  await sees(page, "[data-side=after]", "Goes ahead");
  await sees(page, "[data-side=before]", "Declined");
});

test("decisions are charted, paged, filtered and opened", async (t) => {
  const page = await open(t, { hash: "#decisions" });
  const rows = page.locator("#list tbody tr");
  await sees(page, "#chart", "$125,000 in 56 declines");
  assert.ok((await page.locator("#chart rect").count()) >= 2);
  await page.getByRole("button", { name: "Show older" }).click();
  await rows.nth(56).waitFor();
  assert.equal(await rows.count(), 57);

  await page.getByRole("button", { name: /channel_rate_floor/ }).click();
  await sees(page, "#chart", "$70,000 in 1 decline");
  await rows.nth(1).waitFor({ state: "detached" });
  await rows.getByRole("link").press("Enter");
  await sees(page, "#decision", marked.decision_id);
  await sees(page, "#decision [data-step=facts]", "$70,000");
  await sees(page, "#decision [data-step=buyer]", marked.response.reason);
  await page.keyboard.press("Escape");

  await page.getByLabel("Decision id").fill("no-such-id");
  await page.keyboard.press("Enter");
  await sees(page, "#ledger-error", "There is no decision with that id");
});

test("every view fits a phone", async (t) => {
  const page = await open(t, { viewport: narrow });
  await type(page, `We have $500 for display. ${"x".repeat(300)}`);
  for (const [view, ready] of [["Try a brief", "mark"], ["Try an edit", "[data-side=before] .message"], ["Decisions", "#chart rect"]]) {
    await page.getByRole("link", { name: view }).click();
    await page.locator(ready).first().waitFor();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), narrow.width, view);
  }
});

test("a key is asked for when the server wants one, and must have the explain role", async (t) => {
  const locked = await startServer({ roles: ["decide", "explain"] });
  const page = await open(t, { at: locked });
  t.after(locked.stop);
  for (const [reason, key] of [["Paste a key", "wrong"], ["unknown or revoked", locked.keys.decide], ["needs a key with the explain role", locked.keys.explain]]) {
    await sees(page, "#key-dialog[open]", reason);
    assert.equal(await page.locator("#seller").textContent(), "");
    await page.getByLabel("Key", { exact: true }).fill(key);
    await page.keyboard.press("Enter");
  }
  await page.locator("#examples").selectOption({ index: 2 });
  await sees(page, "[data-step=buyer]", "Declined");

  await page.getByRole("button", { name: "Forget key" }).click();
  await sees(page, "#key-dialog[open]", "Paste a key");
});
