version: 1
about: What other openings switch to when their geyser is stolen. Zealots clear it, and dragoons and a reaver come before a nexus.
opening: |
  8 - Pylon
  10 - Gateway
  12 - Gateway
  13 - Zealot
  13 - Pylon
  15 - 2 Zealots
  20 - Cybernetics Core
  20 - Assimilator
  @100% Assimilator - 2 Dragoons
  @100% Dragoon - Range
  @100% Dragoon - 2 Dragoons
  42 - Robotics Facility
  @100% Robotics Facility - Support Bay
  @100% Support Bay - Reaver
army: { dragoon: 5, reaver: 3 }
attack: { reaver: 2 }
