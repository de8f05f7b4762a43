// The theme's search, except that the name of a loss or a statistic puts its own page first.
// Ranking by words cannot: "mean absolute error" is all inside "mean absolute percentage error".

const [SETUP, QUERY] = [0, 2]; // The theme's types of message.
const TOP_SCORE = 1e12; // Enter opens the result with the highest score.
const FILLER = /( (the|loss|losses|error|errors|function|penalty|risk|criterion|metric))+ *$/i;

const places = new Map();
const entries = new Map();
const unanswered = [];

const american = (text) => text.replace(/(?<=[a-z]{2}[lmr])is(?=e|ing|ation)/gi, "iz");

/** The same for "L2-Loss", "ℓ₂" and "the l2 error". */
function key(name) {
  const words = american(name)
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}|['’]s\b/gu, "");
  const spaced = words.replace(/[^\p{L}\p{N}]+/gu, " ").trim();
  return spaced.replace(/^the /, "").replace(FILLER, "").replace(/ |s$/g, "");
}

function result(location) {
  const { title, text } = entries.get(location);
  return { location, title, text: text.split("</p>")[0], score: TOP_SCORE, terms: {} };
}

function withNamedFirst(groups, place) {
  const [page] = place.split("#");
  const first = [result(place), ...(place === page ? [] : [{ ...result(page), score: 0 }])];
  return [first, ...groups.filter((group) => !group.some((item) => item.location === page))];
}

addEventListener("message", ({ data: message }) => {
  if (message.type === SETUP) {
    for (const entry of message.data.docs) entries.set(entry.location, entry);
    for (const [name, place] of message.data.config.names) places.set(key(name), place);
  }
  let place;
  if (message.type === QUERY) {
    place = places.get(key(message.data));
    // Every page says "loss", and would be listed.
    message.data = american(place ? message.data.replace(FILLER, "") : message.data);
  }
  unanswered.push(place);
});

const send = postMessage.bind(self);
self.postMessage = (answer) => {
  const place = unanswered.shift();
  if (place) answer.data.items = withNamedFirst(answer.data.items, place);
  send(answer);
};

importScripts(`../javascripts/workers/${new URLSearchParams(location.search).get("theme")}`);
