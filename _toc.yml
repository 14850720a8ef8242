format: jb-book
root: book/preface
parts:
  - caption: The ROC curve
    chapters:
      - file: notebooks/03-thresholds
      - file: notebooks/04-properties
      - file: notebooks/05-estimation
      - file: notebooks/06-binormal
  - caption: Reference
    chapters:
      - file: book/notation
      - file: book/bibliography
