site_name: cliquenet
site_dir: build/site
use_directory_urls: false
strict: true
validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

theme:
  name: readthedocs
extra_css: [site.css]

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [python]
          options:
            docstring_style: numpy
            docstring_section_style: list
            extensions: [.ci/parameter_types.py]
            filters: ["!^_"]
            heading_level: 3
            inherited_members: true
            members_order: source
            separate_signature: true
            show_bases: false
            show_root_heading: true
            show_source: false

nav:
  - index.md
  - tutorial.md
  - Guides:
      - Test a network: null-models.md
      - reports.md
      - groups.md
      - directed.md
      - collections.md
      - motifs.md
      - A worked study: study.md
      - cliques.md
      - test-graphs.md
      - lookalikes.md
      - ensembles.md
      - cluster.md
  - Methods:
      - model.md
      - rewiring.md
      - measures.md
      - reproduction.md
  - Reference:
      - api.md
      - files.md
      - writing.md
      - attributes.md
      - performance.md
      - architecture.md
