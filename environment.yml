name: edumetrics
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12 # Binder does not understand >=
  - pip
  - anywidget>=0.9.21
  - babel>=2.14
  - beautifulsoup4>=4.13.1
  - ipykernel>=6.17.1
  - ipython>=7.34
  - ipywidgets>=7.7.1
  - jinja2>=3.1
  - jupyterlab>=4.4
  - jupyterlab_widgets>=3.0.15
  - matplotlib-base>=3.10
  - numpy>=2.0
  - openpyxl>=3.1.5
  - pandas>=2.2.2
  - pillow>=10
  - scikit-learn>=1.6
  - scipy>=1.13
