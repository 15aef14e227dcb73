// Works out new plans from a buyer's refinement, and says what they leave unmet.
import type { ProposalRefinement } from './negotiate.js';
import { DAY, leastBudget, termsOf, type Plan } from './plan.js';
import { CURRENCY, RATES, ratesNamedIn } from './ratecard.js';

export type Revision = Extract<ProposalRefinement, { action: 'revise' }>;

const WEEKS = ['one', 'two', 'three', 'four'];

/** The asks this seller understands: to extend the flight, and to add or keep to named products. */
export function followAsk(plan: Plan, ask: string): Plan | undefined {
  const weeks = /\bextend\b.*\b(one|two|three|four|[1-4]) weeks?\b/i.exec(ask)?.[1]?.toLowerCase();
  if (weeks) return { ...plan, end: plan.end + (Number(weeks) || WEEKS.indexOf(weeks) + 1) * 7 * DAY };
  const named = ratesNamedIn(ask);
  if (named.length === 0 || /\b(no|not|without|drop|remove)\b/i.test(ask)) return undefined;
  if (/\badd\b/i.test(ask)) return { ...plan, rates: RATES.filter(r => named.includes(r) || plan.rates.includes(r)) };
  return /\b(only|maximi[sz]e)\b/i.test(ask) ? { ...plan, rates: named } : undefined;
}

/** The plan that comes closest to the refinement's typed fields. */
export function closestPlan(plan: Plan, { constraints = {}, product_changes = {} }: Revision): Plan {
  const changed = RATES.filter(rate =>
    rate.id in product_changes ? product_changes[rate.id] === 'include' : plan.rates.includes(rate)
  );
  const rates = changed.length > 0 ? changed : plan.rates;
  const cpmCeiling = constraints.cpm?.currency === CURRENCY ? constraints.cpm.max : plan.cpmCeiling;
  const range = constraints.total_budget?.currency === CURRENCY ? constraints.total_budget : undefined;
  const wanted = Math.min(Math.max(plan.budget, range?.min ?? 0), range?.max ?? Infinity);
  return { ...plan, rates, cpmCeiling, budget: Math.max(wanted, leastBudget(rates)) };
}

/** What a plan misses of the refinement's typed fields. */
export function unmet(plan: Plan, { constraints = {}, product_changes = {} }: Revision) {
  const { total_budget: range, cpm } = constraints;
  const missed: string[] = [];
  if (range && (range.currency !== CURRENCY || plan.budget > (range.max ?? Infinity))) missed.push('total_budget');
  const prices = termsOf(plan).purchases.map(purchase => purchase.pricing.fixed_price ?? Infinity);
  if (cpm && (cpm.currency !== CURRENCY || Math.max(...prices) > cpm.max)) missed.push('cpm');
  const changes = Object.entries(product_changes).filter(
    ([id, change]) => plan.rates.some(rate => rate.id === id) !== (change === 'include')
  );
  return {
    ...(missed.length > 0 && { unsatisfied_constraints: missed }),
    ...(changes.length > 0 && { unsatisfied_product_changes: Object.fromEntries(changes) }),
  };
}

/** The plan, then the mixes that differ from it by one product and miss just what it misses. */
export function alternativesTo(plan: Plan, revision: Revision): Plan[] {
  const missed = JSON.stringify(unmet(plan, revision));
  const neighbours = RATES.map(toggled => ({
    ...plan,
    rates: RATES.filter(rate => plan.rates.includes(rate) !== (rate === toggled)),
  }));
  const sound = neighbours.filter(
    other =>
      other.rates.length > 0 &&
      other.budget >= leastBudget(other.rates) &&
      JSON.stringify(unmet(other, revision)) === missed
  );
  return [plan, ...sound];
}
