// Code as the end of a link: #code=cHJpbnQoMSk&v=1, which is its UTF-8 in base64url.
// Published links depend on this format. For another, add a version, and keep reading this one.
export const LONGEST = 8000;

export class LinkError extends Error {}

/**
 * Tells code from an anchor such as #limits.
 * @param {string} address
 */
export const isCode = (address) => /=|%3D/i.test(address);

/**
 * The version comes last, so a link that is cut short lacks it and is seen to be damaged.
 * @param {string} code
 */
export function writeLink(code) {
  const bytes = Array.from(new TextEncoder().encode(code), (byte) => String.fromCharCode(byte));
  const text = btoa(bytes.join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return checkLength(`code=${text}&v=1`, "This code is too long for a link");
}

/** @param {string} address */
export function readLink(address) {
  checkLength(address, "This link is too long");
  const damaged = new LinkError("This link is damaged, or was cut short.");
  const version = address.match(/(?:^|&)v=(\d{1,9})$/)?.[1];
  if (version && version !== "1") {
    throw new LinkError(`This link is of version ${version}, and this site reads only version 1.`);
  }
  const text = address.match(/^code=([\w-]*)&v=1$/)?.[1];
  if (text === undefined) throw damaged;
  try {
    const bytes = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
    const utf8 = new TextDecoder("utf-8", { fatal: true });
    return utf8.decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)));
  } catch {
    throw damaged;
  }
}

/**
 * @param {string} address
 * @param {string} refusal
 */
function checkLength(address, refusal) {
  if (address.length <= LONGEST) return address;
  const [length, limit] = [address.length, LONGEST].map((count) => count.toLocaleString("en"));
  throw new LinkError(`${refusal}: ${length} characters, where the limit is ${limit}.`);
}
