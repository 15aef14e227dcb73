import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { test } from 'node:test';
import type { CanonicalProposal } from '@adcp/sdk/server';
import { createSeller } from './agent.js';
import { HOLD_LIFETIME, MOST_HOLDS } from './ledger.js';

interface Result {
  outcome: string;
  reason_code?: string;
  unsatisfied_constraints?: string[];
  proposals: [CanonicalProposal, ...CanonicalProposal[]];
  proposal: CanonicalProposal;
}

interface Answer {
  proposals: [CanonicalProposal];
  results: [Result, ...Result[]];
  adcp_error?: { code: string };
  revision?: number;
  media_buy_status?: string;
}

const account = { brand: { domain: 'acme.example' }, operator: 'agency.example' };

function setUp() {
  const clock = { now: Date.now() };
  const agent = createSeller({ now: () => clock.now, checkResponses: true })();
  const call = async (toolName: string, args: object, clientId = 'buyer') => {
    const envelope = { idempotency_key: randomUUID(), adcp_version: '3.2-beta.5', adcp_major_version: 3 };
    const authInfo = { token: clientId, clientId, scopes: [] };
    const { structuredContent } = await agent.invoke({ toolName, args: { ...envelope, ...args }, authInfo });
    return structuredContent as unknown as Answer;
  };
  const draft = async () => (await call('request_proposals', { account, brief: 'Premium video.' })).proposals[0];
  const revise = async ({ proposal_id }: CanonicalProposal, change: object, buyer?: string) =>
    (await call('refine_proposals', { refinements: [{ proposal_id, action: 'revise', ...change }] }, buyer)).results[0];
  const finalize = async (...drafts: CanonicalProposal[]) => {
    const refinements = drafts.map(({ proposal_id }) => ({ proposal_id, action: 'finalize' }));
    return (await call('refine_proposals', { refinements })).results;
  };
  const accept = ({ proposal_id, terms_digest }: CanonicalProposal) =>
    call('accept_proposal', { account, proposal_id, proposal_terms_digest: terms_digest });
  return { clock, draft, revise, finalize, accept };
}

test('a price is met within the discount, and reported as missed beyond it', async () => {
  const { draft, revise } = setUp();
  const source = await draft();
  const met = await revise(source, { constraints: { cpm: { max: 30, currency: 'USD' } } });
  assert.equal(met.outcome, 'revised');
  assert.equal(met.proposals[0].commercial_terms.purchases[0]?.pricing.fixed_price, 30);
  const missed = await revise(source, { constraints: { cpm: { max: 10, currency: 'USD' } } });
  assert.deepEqual([missed.outcome, missed.unsatisfied_constraints], ['partial', ['cpm']]);
});

test('alternatives differ, and too few make the result partial', async () => {
  const { draft, revise } = setUp();
  const source = await draft();
  const three = await revise(source, { alternatives: { count: 3 } });
  assert.equal(new Set(three.proposals.map(proposal => proposal.terms_digest)).size, 3);
  assert.equal((await revise(source, { alternatives: { count: 5 } })).reason_code, 'alternatives_unavailable');
});

test("another buyer's proposal is not available", async () => {
  const { draft, revise } = setUp();
  assert.equal((await revise(await draft(), { ask: 'Add display.' }, 'rival')).reason_code, 'source_unavailable');
});

test('holds are capped, taken all or none, and expire', async () => {
  const { clock, draft, finalize, accept } = setUp();
  const drafts = await Promise.all(Array.from({ length: MOST_HOLDS + 1 }, draft));
  const codes = (await finalize(...drafts)).map(result => result.reason_code);
  assert.deepEqual(codes, [...Array<string>(MOST_HOLDS).fill('batch_aborted'), 'hold_unavailable']);

  const [held] = await finalize(...drafts.slice(1));
  assert.equal((await finalize(await draft()))[0].reason_code, 'hold_unavailable');
  clock.now += HOLD_LIFETIME;
  assert.equal((await accept(held.proposal)).adcp_error?.code, 'PROPOSAL_EXPIRED');
  assert.equal((await finalize(await draft()))[0].outcome, 'finalized');
});

test('a buy is accepted, amended and canceled', async () => {
  const { draft, revise, finalize, accept } = setUp();
  const source = await draft();
  assert.equal((await accept(source)).adcp_error?.code, 'PROPOSAL_NOT_COMMITTED');
  const [{ proposal: first }] = await finalize(source);
  assert.equal((await accept(first)).revision, 1);

  const amendment = await revise(first, { change_kind: 'amendment', ask: 'Extend by two weeks.' });
  const [{ proposal: second }] = await finalize(amendment.proposals[0]);
  assert.ok(second.commercial_terms.end_time > first.commercial_terms.end_time);
  assert.equal((await accept(second)).revision, 2);

  const cancellation = await revise(second, { change_kind: 'cancellation' });
  const [{ proposal: last }] = await finalize(cancellation.proposals[0]);
  assert.equal((await accept(last)).media_buy_status, 'canceled');
});
