"""Our style sheets. A layer gives way to all of the book's own rules, except where it is important."""

from fixed_pages import Size

# This many pixels of each side margin belong to the page. Chromium would cut off what hangs out into a real margin.
GUTTER = 24
FLOWING_STYLES = f"html {{ padding-inline: {GUTTER}px !important; box-sizing: border-box !important }}"
FLOWING_STYLES += """@layer {
  html { overflow-wrap: break-word }
  html, body { overflow: visible !important; columns: auto !important }
  body { display: flow-root; margin: 0; margin-block: 0 !important }
  body + body { clear: both !important; break-before: page !important }
  h1, h2, h3, h4, h5, h6 { break-after: avoid; break-inside: avoid }
  figure, tr { break-inside: avoid }
  audio { display: none }
  pre { white-space: pre-wrap }
  img, svg:not(svg *), video { max-inline-size: 100%; object-fit: contain }
  img[width][height] { block-size: auto }
  math { font-family: "Latin Modern Math", "STIX Two Math", "DejaVu Math TeX Gyre", math }
  math[display="block"] { margin-block: 0.7em }
  /* A reading that sticks out of a page's first line would be printed on the page before. */
  ruby { line-height: 2.1 !important }
}"""
VERTICAL_STYLES = "@layer { html { writing-mode: vertical-rl } }"
FIXED_STYLES = "@layer { body { margin: 0 } body > svg:only-child { display: block; width: 100vw; height: 100vh } }"


def page_rule(paper: Size, top: int = 0, side: int = 0) -> str:
    return f"@page {{ size: {paper[0]:.2f}px {paper[1]:.2f}px !important; margin: {top}px {side}px !important }}"
