// The commercial side of refine_proposals. The SDK's handler checks each batch before and after.
import {
  classifyProposalRefinementFailure,
  createProposalSuccessor,
  type CanonicalProposal,
  type ProposalEvaluationContext,
  type ProposalRefinementResult as Result,
} from '@adcp/sdk/server';
import { HOLD_LIFETIME, type Ledger } from './ledger.js';
import { DAY, nameOf, newId, planOf, termsOf, type Terms } from './plan.js';
import { alternativesTo, closestPlan, followAsk, unmet, type Revision } from './revise.js';

export type ProposalRefinement = ProposalEvaluationContext['refinement'];

const REASONS = {
  constraint_unsatisfiable: 'This is as close as we can come to what you asked for.',
  alternatives_unavailable: 'We have no more distinct plans that fit.',
  uninterpreted: 'We could not act on the ask. Name a product to add, or the weeks to extend by.',
  source_unavailable: 'That proposal is not available.',
  hold_unavailable: 'You hold as many proposals as we allow. Accept one, or let one expire.',
  batch_aborted: 'Another proposal in this batch could not be held.',
} as const;

type Reason = keyof typeof REASONS;

export function evaluate(ledger: Ledger, { refinement, source, index, request }: ProposalEvaluationContext): Result {
  if (!source || !isOpen(ledger, source)) return unable(refinement, 'source_unavailable');
  if (refinement.action === 'revise') return revise(ledger, source, refinement);

  if (index >= ledger.freeHolds()) return unable(refinement, 'hold_unavailable');
  const sources = request.refinements.map(({ proposal_id }) => ledger.get(proposal_id)?.proposal);
  if (sources.length > ledger.freeHolds() || !sources.every(other => other && isOpen(ledger, other))) {
    return unable(refinement, 'batch_aborted');
  }
  const proposal = createProposalSuccessor(source, {
    ...source,
    proposal_id: newId('hold'),
    proposal_status: 'committed',
    expires_at: new Date(ledger.now() + HOLD_LIFETIME).toISOString(),
  });
  return { source_proposal_id: source.proposal_id, outcome: 'finalized', proposal };
}

function isOpen(ledger: Ledger, proposal: CanonicalProposal): boolean {
  if (ledger.buy(proposal.media_buy_id)?.canceled) return false;
  return proposal.proposal_status === 'accepted' || !ledger.expired(proposal);
}

function revise(ledger: Ledger, source: CanonicalProposal, revision: Revision): Result {
  const source_proposal_id = source.proposal_id;
  if (revision.change_kind === 'cancellation') {
    const terms = { ...source.commercial_terms, cancellation_terms: { effective_at: tomorrow(ledger) } };
    const draft = successor(ledger, source, `Cancel ${source.name}`, terms);
    return { source_proposal_id, outcome: 'revised', proposals: [{ ...draft, proposal_kind: 'media_buy_cancellation' }] };
  }

  const before = planOf(source.commercial_terms);
  const asked = followAsk(before, revision.ask ?? '');
  // Beside typed fields an ask is only a hint, so one that is not understood is no failure.
  const typed = revision.constraints ?? revision.product_changes ?? revision.alternatives;
  if (!asked && !typed) return unable(revision, 'uninterpreted');

  const plan = closestPlan(asked ?? before, revision);
  const count = revision.alternatives?.count ?? 1;
  const proposals = alternativesTo(plan, revision)
    .slice(0, count)
    .map(each => successor(ledger, source, nameOf(each.rates), termsOf(each)));
  const missed = unmet(plan, revision);
  if (Object.keys(missed).length === 0 && proposals.length === count) {
    return { source_proposal_id, outcome: 'revised', proposals };
  }
  const reason_code = classifyProposalRefinementFailure({ ...missed, alternatives_unavailable: true }) as Reason;
  return { source_proposal_id, outcome: 'partial', proposals, reason_code, reason: REASONS[reason_code], ...missed };
}

/** A new draft. One that descends from an accepted proposal amends that media buy. */
function successor(ledger: Ledger, source: CanonicalProposal, name: string, terms: Terms): CanonicalProposal {
  const buy = ledger.buy(source.media_buy_id);
  return createProposalSuccessor(source, {
    proposal_id: newId('draft'),
    proposal_kind: buy ? 'media_buy_update' : 'new_media_buy',
    ...(buy && { media_buy_id: buy.id, base_media_buy_revision: buy.revision }),
    proposal_status: 'draft',
    name,
    expires_at: new Date(ledger.now() + 7 * DAY).toISOString(),
    commercial_terms: terms,
  });
}

function unable({ proposal_id }: ProposalRefinement, reason_code: Reason): Result {
  return { source_proposal_id: proposal_id, outcome: 'unable', reason_code, reason: REASONS[reason_code] };
}

function tomorrow(ledger: Ledger): string {
  return new Date((Math.floor(ledger.now() / DAY) + 1) * DAY).toISOString();
}
