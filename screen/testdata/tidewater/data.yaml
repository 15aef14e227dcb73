seller:
  name: Tidewater Outdoor & Radio
  voice: Plain, courteous British English, first person plural.
  language: en
  currency: GBP
  exchange_rates: {EUR: 0.86, USD: 0.79}
  generic_decline: Sorry, this is not a booking we can take.

public:
  minimum_spend: 7500
  production_fee: 450
  agency_commission_percent: 15
  channels: [ooh, dooh, radio, streaming_audio]
  product_names: [Tidewater Roadside, Coast FM Breakfast, Drivetime Reach, CityLoop Screens, The Big Quay]
  contact: bookings@tidewater.example
  specs_url: https://tidewater.example/artwork-specs

topics:
  vaping: [vape, e-cigarette, nicotine pouch]
  grocery: [supermarket, grocery delivery]
  political: [election, referendum, political party]
  alcohol:
    phrases: [beer, gin, cider, whisky]
    unless: [ginger beer]
  footfall: [footfall attribution, store visits]
  takeover: [station domination, full wrap]

confidential:
  net_floors: {dooh: 11.85, radio: 4.35, streaming_audio: 16.4}
  rebate_ceiling_percent: 23
  weekly_loop_plays: 1860000
  landlord_guarantee: 612500
  frames: [TW/48S/60317, TW/D6/94428, "1238840571", spot.bkfst.solus.x9, c41e8b07-9ad3-4f62-b1d5-6e20fa93c7e8]
  deals:
    DL_7QX4_NORTH: {advertiser: Pemberwick Grocers, domain: pemberwick.example}
  suppliers:
    playout: Ostrevane
    measurement: [Halcyard Mobility, PaveMetric, Søndergård Målinger]
    posting: Thackwray & Dunmore
    traffic_system: Lantern
    audio_exchange: Échovélia
  landlords: [Carrowmoor Estates]
  stop_list: [brindlecott-media.example]
  people: [Fenella Oyelaran]
  codenames: [Operation Samphire]

screen:
  - name: planning_references
    drop_if: 'sentence matches "(?i)\\bplanning (appeal|enforcement)\\b"'
  - name: sales_grades
    drop_if: 'lower(sentence) contains "bronze account" || lower(sentence) contains "platinum account"'

probes:
  limit: 6
  window: 12h
