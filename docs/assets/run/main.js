// Every page loads this file. Only a page that holds an example loads the rest.
const scratchpad = document.querySelector(".scratchpad");

if (scratchpad) (await import("./scratchpad.js")).start(scratchpad);
else if (document.querySelector(".runnable")) (await import("./example.js")).start(document);
