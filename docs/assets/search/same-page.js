// On a phone the theme locks the page while the search is open. When it lets go, it scrolls back to
// where the reader was, which undoes a jump to a result on this very page. So jump again.
document.querySelector(".md-search")?.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (link?.pathname !== location.pathname) return;
  if (!document.body.hasAttribute("data-md-scrolllock")) return;

  const target = document.getElementById(decodeURIComponent(link.hash.slice(1))) ?? document.body;
  const unlocking = new MutationObserver(() => {
    unlocking.disconnect();
    target.scrollIntoView();
  });
  unlocking.observe(document.body, { attributeFilter: ["data-md-scrolllock"] });
});
