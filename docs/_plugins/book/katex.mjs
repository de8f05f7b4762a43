// Reads a list of formulas a line, as JSON, and answers with the HTML or the error of each.
// Its argument is the address of KaTeX.
import { createInterface } from "node:readline";

const { default: katex } = await import(process.argv[2]);

function typeset([tex, displayMode]) {
  try {
    return { html: katex.renderToString(tex, { displayMode, strict: "error" }) };
  } catch (error) {
    return { error: String(error) };
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(JSON.parse(line).map(typeset)));
}
