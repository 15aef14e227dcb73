import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";

import { CallError, Demur, DemurError, type JsonObject, merge, parse, remaining, stringify, type Task, UnreachableError } from "demur-client";
import ts from "typescript";

import { relay, root, serve } from "./service.js";

const service = await serve();
after(service.stop);
const demur = new Demur({ ...service, onUnreachable: "throw" });

const brief = (text: unknown, more: object = {}): object => ({ buying_mode: "brief", brief: text, ...more });
const context = { n: 12345678901234567890n, s: "Zoë" };
const small = brief("$8k for display.", { context });

test("the manual's example compiles and runs", async (t) => {
  const { url } = await relay(t, service);
  const example = /```ts\n(.*?)```/s.exec(readFileSync(join(root, "docs", "clients.md"), "utf8"))?.[1] ?? "";
  const seller = `const askAPerson = (_: object) => ({ status: "submitted" });
    const findProducts = (_: object, exclude?: { channels?: string[] }) => ({ exclude });`;
  const file = fileURLToPath(new URL("manual.ts", import.meta.url));
  writeFileSync(file, example.replace("http://127.0.0.1:8080", url) + seller);
  const program = ts.createProgram([file], { strict: true, module: ts.ModuleKind.NodeNext, types: [], skipLibCheck: true });
  assert.deepEqual(ts.getPreEmitDiagnostics(program).map((one) => one.messageText), []);
  program.emit();

  const { getProducts } = (await import(new URL("manual.js", import.meta.url).href)) as {
    getProducts: (request: object, buyerId: string) => Promise<JsonObject>;
  };
  assert.equal((await getProducts(small, "b")).status, "rejected");
  assert.deepEqual(await getProducts(brief("$90,000 on connected TV and display at a $20 CPM."), "b"), { exclude: { channels: ["ctv"] } });
  assert.equal((await getProducts(brief("$90,000 of display for a prescription drug."), "b")).status, "submitted");
  assert.ok((await getProducts(brief(7), "b")).adcp_error);
});

test("the context comes back unchanged", async () => {
  for (const sent of [context, { n: 2 ** 64, small: -7 }]) {
    const answer = await demur.decide("get_products", brief("$8k for display.", { context: sent }));
    assert.deepEqual(answer.response?.context, sent);
  }
});

test("parse and stringify keep big integers and nothing else changes", () => {
  const text = String.raw`{"a":[-9007199254740993,1e+21,0.12345678901234568],"b":"12345678901234567891\"\\","12345678901234567891":1}`;
  assert.equal(stringify(parse(text)), text);
  assert.throws(() => parse("{12345678901234567891:1}"), SyntaxError);
  assert.throws(() => stringify({ budget: NaN }), /budget/);
});

test("a mixed batch is merged in order", async () => {
  const asks = Object.entries({ p1: "More reach.", p2: "We want exclusivity.", p3: "More hikers." });
  const request = { idempotency_key: "typescript-mixed-1", refinements: asks.map(([id, ask]) => ({ action: "revise", proposal_id: id, ask })) };
  const answer = await demur.decide("refine_proposals", request);
  const results = remaining(answer, request).refinements.map((one) => ({ source_proposal_id: one.proposal_id, outcome: "revised" }));
  const merged = merge(answer, { results, products: [] });
  assert.deepEqual(merged.results.map((one) => `${one.source_proposal_id} ${one.outcome}`), ["p1 revised", "p2 unable", "p3 revised"]);
  assert.deepEqual(merge(answer, { status: "submitted" }), { status: "submitted" });
  assert.throws(() => merge(answer, { results: results.slice(1) }), /2 refinements/);
  const declined = await demur.decide("get_products", small);
  assert.throws(() => remaining(declined, request), /declined/);
});

test("screen and release", async () => {
  const screened = await demur.screen("Ask Zephyrine.", { confidential: ["Zephyrine"] });
  assert.deepEqual([screened.text, screened.dropped.map((finding) => finding.sentence)], ["", [undefined]]);
  const key = { idempotency_key: "typescript-release-1" };
  await demur.release((await demur.decide("get_products", brief("$90,000 for display.", key))).decision_id ?? "");
  assert.equal((await demur.decide("get_products", brief("$95,000 for display.", key))).outcome, "proceed");
});

test("mistakes never fall back", async (t) => {
  for (const [status, key, task, request] of [
    [401, "demur_WRONG", "get_products", small],
    [400, service.key, "dance" as Task, small],
    [413, service.key, "get_products", brief("x".repeat(3_000_000))],
  ] as const) {
    const lenient = new Demur({ url: service.url, key, onUnreachable: "proceed" });
    await assert.rejects(lenient.decide(task, request), (error) => error instanceof CallError && error.status === status);
  }
  for (const act of [307, '{"outcome": "perhaps"}', "{not JSON"]) {
    const { url } = await relay(t, service, act);
    await assert.rejects(new Demur({ url, onUnreachable: "proceed" }).decide("get_products", small), DemurError);
  }
  assert.throws(() => new Demur({ url: service.url } as never), /onUnreachable/);
  assert.throws(() => new Demur({ url: "localhost:8080", onUnreachable: "proceed" }), /url/);
});

test("a lost answer is replayed, not decided again", async (t) => {
  const { url, bodies } = await relay(t, service, "cut", 503);
  const answer = await new Demur({ url, onUnreachable: "throw" }).decide("get_products", { ...small, idempotency_key: "typescript-retry-1" });
  assert.deepEqual([answer.outcome, answer.replayed, bodies.length, new Set(bodies).size], ["declined", true, 3, 1]);
});

test("it gives up in time", async (t) => {
  for (const [timeoutMs, ...script] of [[500, "hang"], [30_000, 429], [30_000, 502, 502, 502]] as const) {
    const { url, bodies } = await relay(t, service, ...script);
    await assert.rejects(new Demur({ url, timeoutMs, onUnreachable: "throw" }).decide("get_products", small), UnreachableError);
    assert.equal(bodies.length, script.length);
  }
});

test("each choice for an outage", async (t) => {
  const { url } = await relay(t, service, "cut", "cut", "cut", "hang");
  const refused = await new Demur({ url, retries: 0, onUnreachable: "refuse" }).decide("get_products", small);
  assert.ok(refused.outcome === "error" && refused.unreachable);
  assert.match(stringify(refused.response), /"recovery":"transient".*"n":12345678901234567890/);
  const lenient = new Demur({ url, retries: 0, onUnreachable: "proceed" });
  assert.equal((await lenient.decide("get_products", small)).outcome, "proceed");
  await assert.rejects(lenient.screen("Hello."), UnreachableError);
  await assert.rejects(lenient.decide("get_products", small, { signal: AbortSignal.timeout(50) }), { name: "TimeoutError" });
});
