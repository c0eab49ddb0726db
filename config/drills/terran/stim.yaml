version: 1
about: Marines stim as hydralisks come in range.
frames: 480
skill: stim
fires: attack

ours:
  research: [stim_packs, u_238_shells]
  units:
    marines: { count: 16, at: [22, 16] }
    medics: { count: 3, at: [20, 16], energy: 150 }
  orders:
    - { do: attack_area, to: [50, 16], boldness: 2 }

theirs:
  units:
    hydralisks: { count: 13, at: [40, 16] }
  orders:
    - { do: attack_move }
