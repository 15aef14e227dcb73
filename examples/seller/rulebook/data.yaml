seller:
  name: Example seller
  voice: Plain and brief, first person plural.
  language: en
  currency: USD
  generic_decline: We are not able to take this one on.

public:
  minimum_budget: 5000

topics:
  gambling: [casino, sportsbook, sports betting]

confidential:
  cpm_floors: {ctv: 41.5, olv: 29.25}
