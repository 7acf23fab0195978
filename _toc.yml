format: jb-book
root: book/index
parts:
  - caption: Chapters
    chapters:
      - glob: notebooks/*
