// One buyer's proposals, holds and media buys, in memory.
import {
  AdcpError,
  type CanonicalProposal,
  type ProposalRefinementTransaction,
  type ProposalSourceExpectation,
  type ProposalSourceSnapshot,
} from '@adcp/sdk/server';
import { newId } from './plan.js';

export const HOLD_LIFETIME = 15 * 60_000;
export const MOST_HOLDS = 3;

interface Entry {
  proposal: CanonicalProposal;
  version: number;
  hold?: ProposalSourceSnapshot['active_hold'];
}

export interface MediaBuy {
  id: string;
  revision: number;
  canceled: boolean;
}

export class Ledger {
  readonly #entries = new Map<string, Entry>();
  readonly #buys = new Map<string, MediaBuy>();

  constructor(readonly now: () => number) {}

  add(proposal: CanonicalProposal): void {
    this.#entries.set(proposal.proposal_id, { proposal, version: 1 });
  }

  get(id: string): ProposalSourceSnapshot | null {
    const entry = this.#entries.get(id);
    if (!entry) return null;
    const hold = entry.hold && !this.expired(entry.hold) ? entry.hold : undefined;
    return { proposal: entry.proposal, version: String(entry.version), active_hold: hold };
  }

  buy(id: string | undefined): MediaBuy | undefined {
    return id === undefined ? undefined : this.#buys.get(id);
  }

  expired({ expires_at }: { expires_at?: string }): boolean {
    return expires_at !== undefined && Date.parse(expires_at) <= this.now();
  }

  /** How many more holds this buyer may take. One that expires or is accepted frees its place. */
  freeHolds(): number {
    const held = [...this.#entries.values()].filter(
      ({ proposal }) => proposal.proposal_status === 'committed' && !this.expired(proposal)
    );
    return MOST_HOLDS - held.length;
  }

  /** Stores a whole batch of successors, or none if a source changed or a hold was taken meanwhile. */
  begin(sources: readonly ProposalSourceExpectation[]): ProposalRefinementTransaction {
    let staged: readonly CanonicalProposal[] = [];
    return {
      stage: proposals => {
        staged = proposals;
      },
      rollback: () => {
        staged = [];
      },
      commit: () => {
        const holds = staged.filter(proposal => proposal.proposal_status === 'committed');
        const stale = sources.some(source => (this.get(source.proposal_id)?.version ?? null) !== source.version);
        if (stale || holds.length > this.freeHolds()) {
          throw new AdcpError('CONFLICT', { message: 'Another request changed these proposals. Try again.' });
        }
        staged.forEach(proposal => this.add(proposal));
        for (const { parent_proposal_id = '', proposal_id, expires_at = '' } of holds) {
          const source = this.#entries.get(parent_proposal_id);
          if (!source) continue;
          source.version++;
          source.hold = { proposal_id, expires_at };
        }
      },
    };
  }

  /** Turns a live hold into a media buy, or into the next revision of one. */
  accept(id: string, digest: string): { proposal: CanonicalProposal; buy: MediaBuy } {
    const entry = this.#entries.get(id);
    if (!entry) throw new AdcpError('PROPOSAL_NOT_FOUND', { message: 'There is no such proposal.' });
    const held = entry.proposal;
    if (held.proposal_status === 'accepted') {
      throw new AdcpError('INVALID_STATE', { message: 'This proposal has been accepted already.' });
    }
    if (held.proposal_status !== 'committed') {
      throw new AdcpError('PROPOSAL_NOT_COMMITTED', { message: 'Finalize the proposal first.' });
    }
    if (this.expired(held)) throw new AdcpError('PROPOSAL_EXPIRED', { message: 'The hold has expired.' });
    if (held.terms_digest !== digest) {
      throw new AdcpError('INVALID_REQUEST', { message: 'The terms differ.', field: 'proposal_terms_digest' });
    }
    const before = this.buy(held.media_buy_id);
    if (before && before.revision !== held.base_media_buy_revision) {
      throw new AdcpError('CONFLICT', { message: 'The media buy has changed since this proposal was drafted.' });
    }

    const buy = {
      id: before?.id ?? newId('buy'),
      revision: (before?.revision ?? 0) + 1,
      canceled: held.proposal_kind === 'media_buy_cancellation',
    };
    this.#buys.set(buy.id, buy);
    entry.version++;
    entry.proposal = {
      ...held,
      proposal_status: 'accepted',
      media_buy_id: buy.id,
      accepted_at: new Date(this.now()).toISOString(),
    };
    return { proposal: entry.proposal, buy };
  }
}
