title: The Answer and the Route
author: ""
copyright: ""
only_build_toc_files: true
exclude_patterns: [".*", README.md, CHANGELOG.md, docs, "bookbuild/**/*.md", tests, benchmarks, helpers, "**/__pycache__", "*.py", dist, node_modules]

execute:
  execute_notebooks: "off"  # bookbuild executes them, and hands over their outputs

parse:
  myst_enable_extensions: [dollarmath, colon_fence]

latex:
  use_jupyterbook_latex: false

sphinx:
  local_extensions:
    bookbuild: .
  config:
    # Jupyter Book's usual list, less the extensions whose scripts no page needs.
    extensions:
      - myst_nb
      - jupyter_book
      - sphinx_book_theme
      - sphinx_external_toc
      - sphinx_comments
      - sphinx_copybutton
      - sphinx.ext.autodoc
      - sphinx.ext.mathjax  # only to write the TeX, which bookbuild typesets
      - bookbuild
    language: en
    templates_path: [bookbuild/templates]
    html_static_path: [bookbuild/static, helpers/widgets/_figure/assets, helpers/widgets/_practice/assets]
    html_extra_path: [bookbuild/root]
    html_favicon: bookbuild/static/favicon.svg
    html_show_copyright: false
    html_copy_source: false  # a notebook is no use without helpers: there is one download
    html_use_index: false
    html_domain_indices: false
    html_context: {default_mode: auto}
    html_sidebars: {"**": [navbar-logo.html, search-button-field.html, contents.html]}
    html_theme_options:
      secondary_sidebar_items: []
      use_fullscreen_button: false
      footer_content_items: []
      search_bar_text: Search this book
      pygments_light_style: a11y-high-contrast-light
      pygments_dark_style: a11y-high-contrast-dark
    default_role: py:obj  # a name links to its entry, if it has one
    nitpick_ignore_regex: [["py:obj", ".*"]]
    autodoc_typehints: none
    autodoc_member_order: bysource
    toc_object_entries: false
    myst_heading_anchors: 3
    nb_merge_streams: true
    nb_code_prompt_show: Show the code
    nb_code_prompt_hide: Hide the code
