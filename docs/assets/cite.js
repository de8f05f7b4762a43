// A site built without SITE_URL cites the address at which the reader found it.
const root = new URL("..", import.meta.url).href;
const inTex = root.replace(/[&%$#_]/g, "\\$&").replaceAll("~", "\\textasciitilde{}");

for (const address of document.querySelectorAll("[data-cited-root]")) {
  address.textContent = address.getAttribute("data-cited-root") === "tex" ? inTex : root;
}
