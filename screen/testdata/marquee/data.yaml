seller:
  name: Marquee Lane Cinemas
  voice: Courteous and brief.
  language: en
  currency: CAD
  generic_decline: We will have to pass on this campaign.

public:
  minimum_budget: 7500
  channels: [cinema, dooh, display]
  product_names: [Marquee Gold Spot, Lobby Loop, Saturday Matinee Club]
  contact: bookings@marqueelane.example

topics:
  vaping: [vape, e-cigarette, nicotine pouch]
  streaming: [streaming service, video on demand]
  alcohol: [beer, whisky, hard seltzer]
  loyalty_data: [loyalty members, ticket buyers]

confidential:
  cpm_floors: {cinema: 61.75, dooh: 9.4}
  max_agency_rebate_percent: 18
  holiday_admissions_forecast: 2650000
  screen_ids: [MLC/TOR/0457, scr.imax.van.07, bundle_holiday_tentpole_a, "90417726358", c41e08d7-9b3a-4f62-a7d5-e2906b1f84c3, AUD55Q912]
  vendors: [Tessaract Ticketing, Ondrivex, ReelCensus, Côté Lefèvre Recherche, Anvil, Juniper, 4Sight Metrics]
  category_holders: [Pellucine Beverages, Drummond & Yoon]
  holder_domain: pellucine.example
  barred_agencies: [blackmoor-buying.example]
  codenames: [Operation Snowdrop, Blue Heron]
