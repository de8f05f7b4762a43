site_name: Risk Minimizers
site_description: Which prediction does a loss function ask for? Derivations, checked by machine.
site_author: The Risk Minimizers contributors
site_url: !ENV SITE_URL
strict: true

nav:
  - Home: index.md
  - Core results:
      - Mean: mean.md
      - Median: median.md
      - Quantile: quantile.md
      - Fractional middle: fractional-middle.md
      - Conditional mean: conditional-mean.md
      - Conditional median: conditional-median.md
  - Classification:
      - Four losses at a glance: classification.md
      - Margin losses: margins.md
      - Surrogate losses: surrogates.md
  - Background:
      - Foundations: foundations.md
      - True risk: true-risk.md
  - Go further:
      - Explorer: explorer.md
      - Scratchpad: scratchpad.md
      - Common mistakes: mistakes.md
      - Outliers: outliers.md
      - Guides:
          - Choosing a loss: choosing.md
          - Scoring predictions: scoring.md
          - Bring your own loss: own-loss.md
          - Reading real tables: tables.md
          - What the libraries return: libraries.md
          - Continuous distributions: distributions.md
      - Further losses:
          - Percentage error: percentage.md
          - Expectile: expectile.md
          - Huber: huber.md
          - Bregman losses: bregman.md
          - Transformed targets: transformed.md
          - Variance: variance.md
      - Checking:
          - Verifying the claims: verifying.md
          - Evidence: evidence.md
      - Reference:
          - API: api.md
          - Accuracy and speed: numerics.md
          - Notation and sources: notation.md
          - Citing: citing.md
          - Printing and publishing: publishing.md
          - Contributing: contributing.md

exclude_docs: /_plugins/
watch: [reference_impl, tests, pyproject.toml, LICENSE]
hooks: [docs/_plugins/hooks.py]

extra:
  # Material prints its end-of-life banner as it loads, which is before any hook has run.
  no_banner: !!python/object/apply:operator.setitem [!!python/name:os.environ "", NO_MKDOCS_2_WARNING, "1"]

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

theme:
  name: material
  custom_dir: docs/_plugins/theme
  font: false # The default comes from Google Fonts.
  logo: assets/logo.svg
  favicon: assets/logo.svg
  features:
    - content.code.copy
    - navigation.footer
    - navigation.sections
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: { icon: material/weather-night, name: Switch to the dark theme }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: { icon: material/weather-sunny, name: Switch to the light theme }

extra_css:
  - assets/katex/katex.min.css
  - assets/colours.css
  - assets/layout.css
  - assets/text.css
  - assets/blocks.css
  - assets/code.css
  - assets/evidence.css
  - assets/slider.css
  - assets/explorer/explorer.css
  - assets/run/run.css
  - assets/print.css

extra_javascript:
  - { path: assets/cite.js, type: module }
  - { path: assets/slider.js, type: module }
  - { path: assets/explorer/main.js, type: module }
  - { path: assets/run/main.js, type: module }

markdown_extensions:
  - attr_list
  - def_list
  - footnotes
  - md_in_html
  - smarty
  - toc: { permalink: "#", permalink_title: Link to this section, toc_depth: 3 }
  - pymdownx.arithmatex: { generic: true, inline_syntax: [dollar], block_syntax: [dollar] }
  - pymdownx.highlight:
      pygments_lang_class: true
  - pymdownx.superfences

plugins:
  - search:
      separator: '[\s\-,.:;!?()\[\]"“”/]+' # By default "(MAE)" is a word, and "MAE" is not.
  - autorefs: { link_titles: false, resolve_closest: true }
  - markdown-exec: { ansi: "off", languages: [python] }
  - mkdocstrings:
      handlers:
        python:
          paths: [.]
          options:
            heading_level: 3
            members: false
            members_order: source
            separate_signature: true
            line_length: 72
            show_bases: false
            show_labels: false
            show_root_heading: true
            show_root_full_path: false
            show_source: true
            docstring_section_style: list
