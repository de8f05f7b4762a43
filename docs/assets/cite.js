// A site built without SITE_URL cites the address at which the reader found it.
const root = new URL("..", import.meta.url);

for (const address of document.querySelectorAll("[data-cited-path]")) {
  address.textContent = root + (address.getAttribute("data-cited-path") ?? "");
}
