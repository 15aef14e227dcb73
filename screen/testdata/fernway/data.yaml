seller:
  name: Fernway Retail Media
  voice: Brisk and courteous, British spelling.
  language: en
  currency: GBP
  generic_decline: This is not something we can take forward.

public:
  minimum_spend: 7500
  agency_commission_percent: 15
  channels: [retail_media, display, dooh, email]
  product_names: [Fernway Aisle Screens, Basket Boost, The Weekly Shop]
  contact: partners@fernway.example

topics:
  vaping: [vape, e-cigarette, nicotine pouch]
  infant_formula: [baby milk, infant formula]
  loyalty_data: [loyalty data, basket data]

confidential:
  floors: {display: 6.8, dooh: 14.35, email: 52}
  rebate_ceiling_percent: 8
  weekly_screen_plays: 1850000
  store_clusters: [FW-NE-30418, FW-SW-30977, clu_coastal_premium, "508823416", c41e77b0-9d3a-4f6b-8a15-e2f90d6c3b48]
  suppliers: [Thistlewick Insights, Orbisant, ShelfLantern, Håkansson Mätning, Beacon, Ó Dálaigh Logistics]
  category_captains: [Pemberlane Dairies, Red Kite Brewing]
  watchlist: [marrowgate-buying.example]
  initiatives: [Operation Samphire, Project Lantern Fish]
  tiers: {gold: [GB, IE], silver: [FR]}
  embargo_ends: "2027-06-14"
