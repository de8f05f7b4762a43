// The build has drawn every position of a figure's slider. This shows one of them.
for (const figure of document.querySelectorAll("figure:has(.slider)")) {
  const input = figure.querySelector("input");

  const show = () => {
    for (const part of figure.querySelectorAll("[data-step]")) {
      part.classList.toggle("current", part.dataset.step === input.value);
    }
    input.setAttribute("aria-valuetext", figure.querySelector(".slider .current").textContent);
  };

  input.addEventListener("input", show);
  input.disabled = false;
}
