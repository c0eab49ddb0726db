site_name: Praetor
theme:
  name: material
  font: false
  features: [content.code.copy]
validation:
  anchors: warn
  omitted_files: warn
markdown_extensions:
  - pymdownx.superfences
  - toc: { permalink: true }
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          options:
            show_root_heading: true
            show_root_full_path: false
            show_source: false
            show_bases: false
            heading_level: 3
            members_order: source
            inherited_members: true
            filters: ["!^_"]
            docstring_options: { warn_missing_types: false }
nav:
  - index.md
  - tutorial.md
  - Using it: [playing.md, settings.md, strategies.md, debugging.md, tournaments.md, results.md]
  - The lab: [ladder.md, drills.md, tuning.md]
  - Your own bot: [extending.md, reference.md, glossary.md]
  - How it works:
      [architecture.md, races.md, economy.md, assessment.md, tactics.md, micro.md, combat.md, terrain.md, bridge.md, arena.md]
  - contributing.md
