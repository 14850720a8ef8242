format: 1
title: "Diagnostic tests: a term"
chapters: [3-6, 8, 14]
solutions: [3, 4]
pages: [syllabus.md]
install: rocdisc @ git+https://example.org/our/fork
