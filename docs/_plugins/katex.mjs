// Reads one formula a line, as JSON, and answers each with its HTML or its error.
import { createInterface } from "node:readline";
import katex from "katex";

for await (const line of createInterface({ input: process.stdin })) {
  const { tex, displayMode } = JSON.parse(line);
  try {
    const html = katex.renderToString(tex, { displayMode, strict: "error" });
    console.log(JSON.stringify({ html }));
  } catch (error) {
    console.log(JSON.stringify({ error: String(error) }));
  }
}
