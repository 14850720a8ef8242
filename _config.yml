title: ROC Curves and Discriminant Analysis
author: the rocdisc developers
copyright: "2026"

only_build_toc_files: true
exclude_patterns: [_build, build, ".*", "**/.*", "*.egg-info", benchmarks, binder, docs, homework, node_modules, rocdisc, slides, tests]

# `rocdisc book` runs the notebooks itself, and keeps their outputs for the next build.
execute:
  execute_notebooks: "off"

parse:
  myst_enable_extensions: [dollarmath]

# Its extension would force a serial build.
latex:
  use_jupyterbook_latex: false

# For a Binder button, fill in both addresses. Jupyter Book would assume the branch "master".
repository:
  url: ""
  branch: main

launch_buttons:
  notebook_interface: jupyterlab
  binderhub_url: ""

sphinx:
  extra_extensions: [sphinx.ext.autodoc, sphinx.ext.napoleon, sphinx.ext.linkcode, rocdisc._course.site.extension]
  recursive_update: true
  config:
    language: en
    html_static_path: [book/_static]
    html_css_files: [book.css]
    html_js_files: [book.js, download.js]
    html_favicon: book/_static/favicon.svg
    # Without a default mode the theme logs an error on every page.
    html_context: { default_mode: auto }
    html_theme_options:
      # Otherwise there are two search boxes.
      navbar_persistent: []
    # MathJax's menu offers renderers that the site does not ship.
    mathjax3_config: { options: { enableMenu: false } }
    myst_dmath_double_inline: true
    # So "$5 and $10" is no formula.
    myst_dmath_allow_space: false
    myst_heading_anchors: 3
    default_role: py:obj
    autodoc_typehints: none
    autodoc_member_order: bysource
    # Members come from our own base classes too, but not from scikit-learn's or Python's.
    autodoc_default_options:
      members: true
      imported-members: true
      special-members: __call__
      inherited-members: BaseEstimator, ClassifierMixin, TransformerMixin, ClassNamePrefixFeaturesOutMixin, _SetOutputMixin, MetaEstimatorMixin, _MetadataRequester, tuple, BaseException, object
      exclude-members: set_fit_request, set_score_request, set_predict_request
    # With these, "fp, tp : ndarray" stays one entry, and "coef_" keeps its underscore.
    napoleon_custom_sections: [[Attributes, params_style]]
    napoleon_use_param: false
    # What is returned goes on one line, after a link to its type.
    napoleon_use_rtype: false
    napoleon_preprocess_types: true
    strip_signature_backslash: true
    add_module_names: false
    toc_object_entries_show_parents: hide
    # Explorers replay without ipywidgets' scripts, which would come from another host.
    nb_ipywidgets_js: {}
