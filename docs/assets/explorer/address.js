// An example as the end of a link: #y=4,7,7,8,9&loss=tilted&tau=0.2&theta=6
// Published links depend on this format. Add to it if need be, but never change it.
import { quoted } from "./format.js";
import { LOSSES } from "./losses.js";
import { readNumber } from "./reading.js";
import { checkDomain, checkProblem, InputError } from "./state.js";

/** @import { Problem } from "./state.js" */

/**
 * Tells an example from an anchor such as #thm-median.
 * @param {string} address
 */
export const isExample = (address) => /=|%3D/i.test(address);

/**
 * The data come first, so a link cut short among them lacks its loss and is seen to be damaged.
 * @param {Problem} problem
 * @param {number} θ
 */
export function writeAddress({ loss, parameter, y }, θ) {
  const key = LOSSES[loss].parameter?.key;
  const setting = key ? `&${key}=${parameter}` : "";
  return `y=${y.join(",")}&loss=${loss}${setting}&theta=${θ}`.replaceAll("+", "");
}

/**
 * @param {string} address
 * @returns {{ problem: Problem, θ: number | undefined }}
 */
export function readAddress(address) {
  const parts = new URLSearchParams(address.replaceAll("+", "%2B"));

  /** @param {string} key */
  function take(key) {
    const values = parts.getAll(key);
    if (values.length === 0) throw new InputError(`It has no ${quoted(key)}.`);
    if (values.length > 1) throw new InputError(`It has more than one ${quoted(key)}.`);
    parts.delete(key);
    return values[0];
  }

  const y = take("y").split(",").map(readNumber);
  const loss = take("loss");
  if (!Object.hasOwn(LOSSES, loss)) throw new InputError(`No loss is called ${quoted(loss)}.`);
  const key = LOSSES[loss].parameter?.key;
  const problem = { loss, y, parameter: key ? readNumber(take(key)) : 0 };
  const θ = parts.has("theta") ? readNumber(take("theta")) : undefined;

  const [extra] = parts.keys();
  if (extra !== undefined) throw new InputError(`${quoted(extra)} does not belong in it.`);
  checkProblem(problem);
  if (θ !== undefined) checkDomain(loss, "theta", θ);
  return { problem, θ };
}
