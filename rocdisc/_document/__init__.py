"""One parser and one model of a page, which the site, notebooks, slides, sheets and PDF all read.

A new kind of block takes a class in nodes.py, the lines of parsing.py that recognise it, and a
method of the same name in each output's visitor.
"""
