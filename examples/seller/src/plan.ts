// A plan is the few choices behind a proposal. Its commercial terms follow from the rate card.
import { randomUUID } from 'node:crypto';
import { proposalTermsDigest } from '@adcp/sdk';
import type { CanonicalProposal } from '@adcp/sdk/server';
import { CURRENCY, MINIMUM_SPEND, RATES, priceUnder, pricing, ratesNamedIn, type Rate } from './ratecard.js';

export const DAY = 86_400_000;
const USUAL_BUDGET = 50_000;

export type Terms = CanonicalProposal['commercial_terms'];

export interface Plan {
  brand: Record<string, unknown>;
  rates: readonly Rate[];
  budget: number;
  cpmCeiling?: number;
  start: number;
  end: number;
}

/** Splits the budget evenly over the plan's products. */
export function termsOf(plan: Plan): Terms {
  const flight = { start_time: new Date(plan.start).toISOString(), end_time: new Date(plan.end).toISOString() };
  const share = Math.floor((plan.budget / plan.rates.length) * 100) / 100;
  const purchases = plan.rates.map(rate => {
    const price = pricing(rate, priceUnder(rate, plan.cpmCeiling));
    return {
      product_id: rate.id,
      pricing_option_id: price.pricing_option_id,
      pricing: price,
      budget: share,
      impressions: Math.floor((share / price.fixed_price) * 1000),
      ...flight,
    };
  });
  return { brand: plan.brand, purchases, ...flight, total_budget: { amount: plan.budget, currency: CURRENCY } };
}

export function planOf(terms: Terms): Plan {
  return {
    brand: terms.brand,
    rates: RATES.filter(rate => terms.purchases.some(purchase => purchase.product_id === rate.id)),
    budget: terms.total_budget?.amount ?? USUAL_BUDGET,
    cpmCeiling: Math.max(...terms.purchases.map(purchase => purchase.pricing.fixed_price ?? 0)),
    start: Date.parse(terms.start_time),
    end: Date.parse(terms.end_time),
  };
}

export function leastBudget(rates: readonly Rate[]): number {
  return MINIMUM_SPEND * rates.length;
}

/** The products that a brief names, or all of them. */
export function ratesFor(brief: string): readonly Rate[] {
  const named = ratesNamedIn(brief);
  return named.length > 0 ? named : RATES;
}

/** The opening offer for a brief: four weeks, starting in two. */
export function firstDraft(brief: string, domain: string, now: number): CanonicalProposal & { expires_at: string } {
  const start = (Math.floor(now / DAY) + 14) * DAY;
  const rates = ratesFor(brief);
  const terms = termsOf({ brand: { domain }, rates, budget: USUAL_BUDGET, start, end: start + 28 * DAY });
  return {
    proposal_id: newId('draft'),
    proposal_kind: 'new_media_buy',
    proposal_status: 'draft',
    name: nameOf(rates),
    expires_at: new Date(now + 7 * DAY).toISOString(),
    commercial_terms: terms,
    terms_digest: proposalTermsDigest(terms),
  };
}

export function nameOf(rates: readonly Rate[]): string {
  return rates.map(rate => rate.name).join(' + ');
}

export function newId(kind: string): string {
  return `${kind}_${randomUUID()}`;
}
