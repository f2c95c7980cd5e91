// Reads lists a page at a time.

import { get } from "./api.js";
import { withQuery } from "./links.js";

/** @import { Listing } from "./types.js" */

/** The server ends a page early when a filter rejects many rows. This many are followed at once. */
const MAX_HOPS = 5;

/**
 * @template T
 * @param {string} path
 * @param {{ limit: number, cursor: string | null } & Record<string, string | number | null>} query
 * @param {AbortSignal} signal
 * @returns {Promise<Listing<T>>}
 */
export async function readPage(path, query, signal) {
  /** @type {T[]} */
  const items = [];
  let { cursor } = query;
  for (let hop = 0; hop < MAX_HOPS; hop++) {
    const limit = query.limit - items.length;
    /** @type {Listing<T>} */
    const page = await get(withQuery(path, { ...query, limit, cursor }), signal);
    items.push(...page.items);
    cursor = page.next;
    if (cursor === null || items.length >= query.limit) break;
  }
  return { items, next: cursor };
}
