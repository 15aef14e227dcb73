seller:
  name: Doorstep Media
  currency: USD
  exchange_rates: {EUR: 1.10}
  generic_decline: We will pass on this one.
  proposal_refinement:
    supported_dimensions: [total_budget, cpm, flight, product_changes, alternatives, criteria]
    max_alternatives: 3

public:
  minimum_budget: 10000
  maximum_budget: 900000
  lead_days: 7

topics:
  tobacco: [cigarette]
  automotive: [dealership]
  pharma: [prescription drug]

confidential:
  floors: {ctv: 38.5, display: 4.75}
  sold_out: [finale_spot]
  held: [late-payer.example]
