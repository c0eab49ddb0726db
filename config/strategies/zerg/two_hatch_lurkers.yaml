version: 1
race: zerg
about: Lurkers and fast zerglings against marines.
against: [terran]
prior: 0.48
opening: |
  9 - Overlord
  12 - Hatchery
  11 - Pool (scout)
  11 - Extractor
  @100% Pool - Lair, 4 Zerglings
  @50% Lair - Den
  @100% Lair - Lurker Aspect
  22 - 4 Hydralisks
later: |
  24 - Extractor at natural
  26 - Zergling Speed
  @100% Lurker Aspect - 4 Lurkers
  32 - Hatchery at third
army: { lurker: 3, hydralisk: 1, zergling: 2 }
attack: { lurker: 3 }
switch: { rush: hold_the_rush }
