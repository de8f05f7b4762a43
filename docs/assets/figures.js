// Saves a figure as a file that needs nothing from the site: on white, in the light theme's colours.
import { save } from "./save.js";

const MARGIN = 8;
const PIXELS_PER_UNIT = 4;
const XLINK = "http://www.w3.org/1999/xlink";

function standalone(figure) {
  const svg = figure.querySelector("svg").cloneNode(true);
  // The steps of a slider share their markers, which the first to use them defines.
  for (const step of svg.querySelectorAll("[data-step]:not(.current)")) {
    step.replaceWith(...step.querySelectorAll("defs"));
  }
  // Older drawing programs know only this spelling.
  for (const use of svg.querySelectorAll("[href]")) {
    use.setAttributeNS(XLINK, "xlink:href", use.getAttribute("href"));
  }
  const [width, height] = ["width", "height"].map((side) => svg.viewBox.baseVal[side] + 2 * MARGIN);
  const frame = { x: -MARGIN, y: -MARGIN, width, height };
  const paper = document.createElementNS(svg.namespaceURI, "rect");
  setAll(paper, { ...frame, fill: "white" });
  svg.prepend(paper);
  setAll(svg, {
    width,
    height,
    viewBox: Object.values(frame).join(" "),
    style: "font-family:Georgia,'Times New Roman',serif;font-size:12px;stroke-linejoin:round",
  });

  const light = getComputedStyle(document.documentElement);
  const markup = new XMLSerializer()
    .serializeToString(svg)
    .replace(/currentColor/gi, "var(--ink)")
    .replace(/var\((--[\w-]+)\)/g, (_, name) => light.getPropertyValue(name).trim());
  return new Blob([markup], { type: "image/svg+xml" });
}

function setAll(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
}

async function asPng(drawing) {
  const image = new Image();
  image.src = URL.createObjectURL(drawing);
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * PIXELS_PER_UNIT, image.height * PIXELS_PER_UNIT);
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}

for (const button of document.querySelectorAll("figure [data-format]")) {
  button.addEventListener("click", async () => {
    const { format } = button.dataset;
    const figure = button.closest("figure");
    const drawing = standalone(figure);
    save(format === "png" ? await asPng(drawing) : drawing, `${figure.id}.${format}`);
  });
}
