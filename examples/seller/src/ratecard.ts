// What the seller offers, and at what price.

export const CURRENCY = 'USD';

/** The least that one product can be bought for. */
export const MINIMUM_SPEND = 5_000;

/** The most that a buyer can talk off the list price. */
const DEEPEST_DISCOUNT = 0.15;

export interface Rate {
  id: string;
  name: string;
  channel: 'olv' | 'display' | 'ctv';
  /** Words of a brief or an ask that point to this product. */
  words: RegExp;
  listCpm: number;
}

export const RATES: readonly Rate[] = [
  { id: 'premium_video_q4', name: 'Premium video', channel: 'olv', words: /\bvideo\b/i, listCpm: 32 },
  { id: 'display_standard_q4', name: 'Standard display', channel: 'display', words: /\bdisplay\b/i, listCpm: 14 },
  { id: 'native_feed_q4', name: 'Native feed', channel: 'display', words: /\bnative\b/i, listCpm: 20 },
  { id: 'living_room', name: 'Living room', channel: 'ctv', words: /\b(ctv|connected tv)\b/i, listCpm: 45 },
];

export function ratesNamedIn(text: string): Rate[] {
  return RATES.filter(rate => rate.words.test(text));
}

/** The list price, or the buyer's ceiling if the discount reaches that far. */
export function priceUnder(rate: Rate, ceiling: number | undefined): number {
  const reachable = ceiling !== undefined && ceiling >= rate.listCpm * (1 - DEEPEST_DISCOUNT);
  return reachable ? Math.min(ceiling, rate.listCpm) : rate.listCpm;
}

export function pricing(rate: Rate, cpm: number) {
  return { pricing_option_id: `${rate.id}_cpm`, pricing_model: 'cpm' as const, currency: CURRENCY, fixed_price: cpm };
}

/** A product as the proposal tools list it. */
export function compactProduct(rate: Rate) {
  return {
    product_id: rate.id,
    name: rate.name,
    channels: [rate.channel],
    pricing_options: [pricing(rate, rate.listCpm)],
  };
}

/** A product as get_products lists it. */
export function fullProduct(rate: Rate) {
  return {
    ...compactProduct(rate),
    description: `${rate.name}, guaranteed, across the whole site.`,
    publisher_properties: [{ publisher_domain: 'seller.example', selection_type: 'all' }],
    delivery_type: 'guaranteed',
    format_options: [
      rate.channel === 'display'
        ? { format_kind: 'image', params: { width: 300, height: 250 } }
        : { format_kind: 'video_hosted', params: { duration_ms_exact: 30_000 } },
    ],
    reporting_capabilities: {
      available_reporting_frequencies: ['daily'],
      expected_delay_minutes: 240,
      timezone: 'UTC',
      supports_webhooks: false,
      available_metrics: ['impressions', 'spend'],
      date_range_support: 'date_range',
    },
  };
}
