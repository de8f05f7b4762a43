// A problem sheet as a LaTeX document. The build has already written each exercise in LaTeX.

const SPELLED = {
  "\\": "backslash",
  "~": "asciitilde",
  "^": "asciicircum",
  "<": "less",
  ">": "greater",
  "|": "bar",
};

/** A title as it was typed. Letters beyond ASCII are left to LaTeX, which reads UTF-8. */
const escaped = (text) =>
  text.replace(/[\\~^<>|&%$#_{}]/g, (sign) =>
    sign in SPELLED ? `\\text${SPELLED[sign]}{}` : `\\${sign}`,
  );

function written({ title, source, question, solution }, place, withSolutions) {
  const parts = [`\\subsection*{${place + 1}. ${title}}`, `{\\small ${source}}\\medskip`, question];
  if (withSolutions) parts.push(`\\paragraph{Solution.} ${solution}`);
  return parts.join("\n\n");
}

export const asLatex = (title, exercises, withSolutions) => `\\documentclass[11pt]{article}
\\usepackage[margin=25mm]{geometry}
\\usepackage{amsmath, amssymb}
\\setlength{\\parindent}{0pt}
\\setlength{\\parskip}{0.6em}

\\begin{document}
\\section*{${escaped(title)}}

${exercises.map((exercise, place) => written(exercise, place, withSolutions)).join("\n\n")}
\\end{document}
`;
