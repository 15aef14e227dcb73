// The seller's AdCP tools.
import {
  InMemoryStateStore,
  createIdempotencyStore,
  createProposalRefinementHandler,
  defineProposalRefinementCapabilities,
  memoryBackend,
  proposalRefinementScopeFromContext,
  type CanonicalProposal,
} from '@adcp/sdk/server';
import { createAdcpServer, type AdcpServer, type AdcpToolMap, type HandlerContext } from '@adcp/sdk/server/legacy/v5';
import { Ledger } from './ledger.js';
import { evaluate } from './negotiate.js';
import { firstDraft, planOf, ratesFor } from './plan.js';
import { RATES, compactProduct, fullProduct } from './ratecard.js';

const capabilities = defineProposalRefinementCapabilities({
  supported_dimensions: ['total_budget', 'cpm', 'product_changes', 'alternatives'],
  max_alternatives: 5,
});

type Result<Tool extends keyof AdcpToolMap> = AdcpToolMap[Tool]['result'];

interface Options {
  now?: () => number;
  /** Holds each response to its schema. Compiling those schemas delays the first answers by seconds. */
  checkResponses?: boolean;
}

/** Returns a maker of agents that share one state, since an MCP server serves one connection. */
export function createSeller({ now = Date.now, checkResponses = false }: Options = {}): () => AdcpServer {
  const ledgers = new Map<string, Ledger>();
  const ledgerOf = (buyer: string): Ledger => {
    const ledger = ledgers.get(buyer) ?? new Ledger(now);
    ledgers.set(buyer, ledger);
    return ledger;
  };
  const draftFor = (context: HandlerContext, brief: string, domain: string) => {
    const draft = firstDraft(brief, domain, now());
    ledgerOf(buyerOf(context)).add(draft);
    return draft;
  };

  const stateStore = new InMemoryStateStore();
  const idempotency = createIdempotencyStore({ backend: memoryBackend(), ttlSeconds: 86_400 });
  const refine = createProposalRefinementHandler<CanonicalProposal, ReturnType<typeof compactProduct>, HandlerContext>({
    capabilities,
    now: () => new Date(now()),
    scope: proposalRefinementScopeFromContext,
    store: {
      get: (scope, id) => ledgerOf(scope.principal_id).get(id),
      begin: (scope, sources) => ledgerOf(scope.principal_id).begin(sources),
    },
    evaluate: evaluation => evaluate(ledgerOf(buyerOf(evaluation.context)), evaluation),
    products: results => {
      const drafts = results.flatMap(result => ('proposals' in result ? result.proposals : []));
      return [...new Set(drafts.flatMap(draft => planOf(draft.commercial_terms).rates))].map(compactProduct);
    },
  });

  return () =>
    createAdcpServer({
      name: 'Example seller',
      version: '1.0.0',
      mcpToolProfile: 'all',
      validation: { requests: 'strict', responses: checkResponses ? 'strict' : 'off' },
      stateStore,
      idempotency,
      resolveIdempotencyPrincipal: buyerOf,
      accounts: {
        syncAccounts: async ({ accounts }) => ({
          accounts: accounts.flatMap(account => {
            const { brand, operator } = account as { brand?: { domain: string }; operator?: string };
            if (!brand || !operator) return [];
            return [{ account_id: `${operator}/${brand.domain}`, brand, operator, action: 'updated', status: 'active' }];
          }),
        }),
      },
      mediaBuy: {
        getProducts: async (request, context) => {
          const rates = request.brief ? ratesFor(request.brief) : RATES;
          const domain = brandOf(request);
          const draft = request.brief && domain ? draftFor(context, request.brief, domain) : undefined;
          return {
            products: rates.map(fullProduct),
            ...(draft && { proposals: [withAllocations(draft)] }),
            cache_scope: draft ? 'account' : 'public',
          } as Result<'get_products'>;
        },
        requestProposals: async (request, context) =>
          ({
            outcome: 'proposed',
            proposals: [draftFor(context, request.brief, brandOf(request) ?? 'unknown.example')],
            products: ratesFor(request.brief).map(compactProduct),
          }) as Result<'request_proposals'>,
        acceptProposal: async ({ proposal_id, proposal_terms_digest }, context) => {
          const { proposal, buy } = ledgerOf(buyerOf(context)).accept(proposal_id, proposal_terms_digest);
          return {
            status: 'completed',
            media_buy_id: buy.id,
            revision: buy.revision,
            media_buy_status: buy.canceled ? 'canceled' : 'pending_creatives',
            accepted_proposal: proposal,
            purchase_bindings: proposal.commercial_terms.purchases.map(({ product_id }, purchase_index) => ({
              purchase_index,
              product_id,
              package_id: `${buy.id}_${product_id}`,
            })),
            available_actions: [],
          } as Result<'accept_proposal'>;
        },
      },
      proposalNegotiation: {
        capabilities,
        resolveScope: context => ({ tenant_id: 'example', principal_id: buyerOf(context) }),
        refineProposals: refine,
      },
    });
}

function buyerOf(context: HandlerContext): string {
  const buyer = context.authInfo?.clientId;
  if (!buyer) throw new Error('the HTTP layer let a request through without a buyer');
  return buyer;
}

function brandOf({ account, brand }: { account?: object; brand?: { domain: string } }): string | undefined {
  return ((account as { brand?: { domain: string } } | undefined)?.brand ?? brand)?.domain;
}

/** get_products describes a proposal by its shares of the budget. */
function withAllocations(draft: CanonicalProposal) {
  const { purchases } = draft.commercial_terms;
  const allocations = purchases.map(({ product_id, pricing_option_id }) => ({
    product_id,
    pricing_option_id,
    allocation_percentage: 100 / purchases.length,
  }));
  return { ...draft, allocations };
}
