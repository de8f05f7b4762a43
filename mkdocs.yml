site_name: Risk Minimizers
site_description: Which prediction does a loss function ask for? Derivations, checked by machine.
site_author: The Risk Minimizers contributors
site_url: !ENV SITE_URL
strict: true

# In reading order: no proof uses a theorem from a later page.
nav:
  - Home: index.md
  - The best constant:
      - Foundations: foundations.md
      - Mean: mean.md
      - Median: median.md
      - Quantile: quantile.md
      - Fractional middle: fractional-middle.md
      - Outliers: outliers.md
  - Chance and inputs:
      - True risk: true-risk.md
      - Conditional mean: conditional-mean.md
      - Conditional median: conditional-median.md
  - Further losses:
      - Percentage error: percentage.md
      - Expectile: expectile.md
      - Huber: huber.md
      - Bregman losses: bregman.md
      - Transformed targets: transformed.md
      - Any distribution: distributions.md
  - Classification:
      - Four losses at a glance: classification.md
      - Mode and costs: mode.md
      - Probabilities: probabilities.md
      - Margin losses: margins.md
      - Surrogate losses: surrogates.md
  - Learning a model:
      - Likelihood and boosting: likelihood.md
      - A model’s error: model-error.md
  - What a loss can ask for:
      - Variance: variance.md
      - Losses for a statistic: elicitation.md
      - Weights and intercepts: weights-and-intercepts.md
  - Judging forecasts:
      - Forecasting a distribution: distribution-forecasts.md
      - Where a forecast goes wrong: recalibration.md
      - Which forecast is better: comparing.md
  - Guides:
      - Every loss on one sheet: summary.md
      - Choosing a loss: choosing.md
      - Common mistakes: mistakes.md
      - Scoring predictions: scoring.md
      - Bring your own loss: own-loss.md
      - Reading real tables: tables.md
      - What the libraries return: libraries.md
      - Names in the libraries: loss-names.md
      - Checking your own code: checking.md
  - Tools:
      - Explorer: explorer.md
      - Scratchpad: scratchpad.md
      - Problem sheets: sheets.md
  - Reference:
      - Notation and sources: notation.md
      - Bibliography: bibliography.md
      - API: api.md
      - Accuracy and speed: numerics.md
      - Verifying the claims: verifying.md
      - Evidence: evidence.md
      - Citing: citing.md
      - Printing and publishing: publishing.md
      - Contributing: contributing.md

exclude_docs: /_plugins/
watch: [reference_impl, tests, proofs.lock.yml, pyproject.toml, LICENSE]
hooks: [docs/_plugins/hooks.py]

extra:
  # Not `repo_url`, with which the theme asks GitHub for the number of stars on every visit.
  repository: !ENV REPO_URL
  # The parts whose pages have letters, where the others have numbers.
  appendices: [Guides, Reference]
  # The parts that need a screen. They have no numbers, and the PDF leaves them out.
  tools: [Tools]
  # The pages that a first `mkdocs serve` shows while it builds the others.
  first_pages: [index, foundations, mean, median, quantile, fractional-middle, outliers]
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
  - assets/site.css

extra_javascript:
  - { path: assets/cite.js, type: module }
  - { path: assets/figures.js, type: module }
  - { path: assets/search/enter.js, type: module }
  - { path: assets/search/same-page.js, type: module }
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
