const XML_ESCAPES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };

export function sitemap(urls: string[]): string {
  const escaped = urls.map((url) => url.replace(/[&<>]/g, (character) => XML_ESCAPES[character] ?? character));
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">',
    ...escaped.map((url) => `  <url><loc>${url}</loc></url>`),
    "</urlset>\n",
  ].join("\n");
}

/** Crawlers that render a page need the three routes that describe the installation. */
export function robots(origin: string): string {
  return [
    "User-agent: *",
    ...["config", "formats", "stats"].map((route) => `Allow: /api/${route}`),
    ...["api", "auth", "rest", "storybook"].map((folder) => `Disallow: /${folder}/`),
    `Sitemap: ${origin}/sitemap.xml\n`,
  ].join("\n");
}
