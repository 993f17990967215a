"""The web edition: the lessons and the docs as a static site.

`build` is the way in. It turns each notebook into an `article`, finds its live parts (`lesson`,
`live`), puts the `theme` around the pages, and adds Python (`runtime`) and JupyterLite (`lite`).
In the reader's browser, the scripts in `page/` call `session` and `calculator`.
"""
